// The photos of Browse and of the filmstrip.

#include "testkit/driver_p.h"

#include "testkit/copying.h"
#include "ui/browse/loupe.h"

namespace pixkiln::testkit {

namespace {

QStringList namesOf(QStringList paths)
{
    std::ranges::transform(paths, paths.begin(), nameOfFile);
    return paths;
}

/// Photos in different subfolders may share a name, and can then be given as "day 2/IMG_1.jpg".
qsizetype indexOf(const QString &name, const QStringList &paths)
{
    const auto matches = [&](const QString &path) { return path == name || path.endsWith(u'/' + name); };
    const qsizetype count = std::ranges::count_if(paths, matches);
    require(count > 0, "there is no such photo among " + namesOf(paths.mid(0, 20)).join(", ")
                           + (paths.size() > 20 ? " and more" : ""));
    require(count == 1, "several photos have that name; put the name of its folder in front");
    return std::ranges::find_if(paths, matches) - paths.begin();
}

} // namespace

bool Driver::clickPhoto(const QString &name, Qt::KeyboardModifiers modifiers, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "clickPhoto", name, [&] {
        d.awaitPhotos();
        Workspace &workspace = d.editor().workspace;
        if (Loupe *loupe = d.loupe())
            return d.click(*loupe, loupe->paneAt(indexOf(name, loupe->shownPaths())).center(), modifiers);
        clickRow(workspace.isBrowsing() ? "browse.grid" : "filmstrip", int(indexOf(name, workspace.folder()->paths())),
                 modifiers);
    });
}

QStringList Driver::shownPhotos(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "shownPhotos", {}, [&] {
        d.awaitPhotos();
        return namesOf(d.loupe() ? d.loupe()->shownPaths() : d.editor().workspace.folder()->paths());
    });
}

QStringList Driver::selectedPhotos(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "selectedPhotos", {}, [&] {
        d.awaitPhotos();
        return namesOf(d.editor().workspace.folder()->selectedPaths());
    });
}

QJsonObject Driver::Private::annotationsOf(const QString &path) const
{
    const PhotoDetails *photo = editor().workspace.folder()->photos()->find(path);
    const QJsonObject stated = photo ? toJson(photo->annotations) : QJsonObject();
    const QJsonObject unset = toJson(Annotations{0, Annotations::Flag::None, Annotations::Label::None, QString(),
                                                 QString(), QString(), QStringList()});
    QJsonObject set;
    for (const QString &key : stated.keys()) {
        if (stated[key] != unset[key])
            set[key] = stated[key];
    }
    return set;
}

QJsonObject Driver::annotations(const QString &name, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "annotations", name, [&] {
        d.awaitPhotos();
        FolderModel &folder = *d.editor().workspace.folder();
        const QString path = folder.allPaths().at(indexOf(name, folder.allPaths()));
        d.waitUntil("the photo to be read", [&] { return folder.photos()->details(path) != nullptr; });
        return d.annotationsOf(path);
    });
}

} // namespace pixkiln::testkit
