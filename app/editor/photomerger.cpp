#include "editor/photomerger.h"

#include "editor/storage/startingedit.h"
#include "editor/workspace.h"
#include "merge/merge.h"
#include "photos/photofiles.h"

#include <QFileInfo>

namespace pixkiln {
namespace {

constexpr char topic[] = "merge";

/// Such as IMG_12-HDR.tif beside IMG_12.jpg, or IMG_12-HDR-2.tif if that name is taken.
QString freePathBeside(const QString &photo, MergeKind kind)
{
    const QString stem = withoutSuffix(photo) + (kind == MergeKind::Hdr ? "-HDR" : "-Stack");
    QString path = stem + ".tif";
    for (int number = 2; QFileInfo::exists(path) || QFileInfo::exists(sidecarPath(path)); ++number)
        path = QStringLiteral("%1-%2.tif").arg(stem, QString::number(number));
    return path;
}

} // namespace

struct PhotoMerger::Outcome {
    QString path;
    qsizetype photos = 0;
    QStringList notices;
    PhotoPlaces places;   ///< What the window showed when the merge began.
    QStringList pictures; ///< What those places hold now.
};

void PhotoMerger::start(MergeKind kind, const QStringList &photos)
{
    if (isBusy())
        return;
    const QString folder = QFileInfo(photos.value(photos.size() - 1)).path();
    if (!QFileInfo(folder).isWritable())
        return reportFailure(
            {Error::Kind::File, tr("the result cannot be written to %1; copy the photos to a folder of "
                                   "your own first")
                                    .arg(folder)});
    Q_EMIT m_workspace->withdrawn(topic);
    m_stop = {};
    const MergeRequest request{.kind = kind, .paths = photos, .filters = m_workspace->plugins()->filters()};
    m_tasks.run(
        [this, request, stopSource = m_stop, device = m_workspace->device(), places = m_workspace->folder()->places(),
         writesSidecars = m_workspace->writesSidecars()](const std::stop_token &closing) mutable -> Result<Outcome> {
            const std::stop_callback stopOnClosing(closing, [&] { stopSource.request_stop(); });
            const std::stop_token stop = stopSource.get_token();
            const auto report = [&](double done) {
                m_tasks.post(stop, [this, done] { Q_EMIT progressed(0.9 * done); });
            };
            Renderer renderer({.device = device, .background = true});
            PK_TRY(merged, mergePhotos(request, renderer, stop, report));
            report(1);
            const QString path = freePathBeside(request.paths.last(), request.kind);
            PK_TRY(notices, writeMerged(merged, path, FileFormat::Tiff, request.filters, renderer, stop));
            const Result<QStringList> saved = saveStartingEdit(path, merged.edit, {request.filters, writesSidecars});
            notices += saved ? *saved : QStringList(saved.error().message);
            return Outcome{path, request.paths.size(), merged.notices + notices, places, places.list().pictures};
        },
        [this](const Result<Outcome> &outcome) {
            Q_EMIT busyChanged();
            outcome ? show(*outcome) : reportFailure(outcome.error());
        });
    Q_EMIT progressed(0);
    Q_EMIT busyChanged();
}

void PhotoMerger::show(const Outcome &outcome)
{
    FolderModel *folder = m_workspace->folder();
    if (PhotoPlaces places = outcome.places; folder->places().paths == places.paths) {
        QStringList pictures = outcome.pictures;
        if (!pictures.contains(outcome.path)) // The window shows single files rather than their folder.
            places.paths << outcome.path, pictures << outcome.path;
        folder->setPlaces(places, pictures);
        // Someone who has gone on to edit a picture is not taken away from it.
        if (m_workspace->isBrowsing()) {
            if (folder->query().filters())
                folder->setQuery(folder->query().unfiltered());
            folder->select({outcome.path});
        }
    }
    const auto edit = [workspace = m_workspace, path = outcome.path] {
        workspace->setBrowsing(false);
        workspace->folder()->rowOf(path) < 0 ? workspace->open({path}) : workspace->show(path);
    };
    const QString text = tr("Merged %1 photos into %2.").arg(outcome.photos).arg(QFileInfo(outcome.path).fileName());
    Q_EMIT m_workspace->message({outcome.notices.isEmpty() ? Message::Level::Success : Message::Level::Notice,
                                 topic,
                                 text,
                                 outcome.notices.join(u'\n'),
                                 {{"edit", tr("Edit"), edit}}});
}

void PhotoMerger::reportFailure(const Error &error)
{
    Q_EMIT m_workspace->message(error.kind == Error::Kind::Canceled
                                    ? Message{Message::Level::Notice, topic, tr("The merge was canceled.")}
                                    : Message::from(topic, error));
}

} // namespace pixkiln
