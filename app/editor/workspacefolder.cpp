// The workspace's folder: which photos the filmstrip and Browse list, and which of them are chosen.

#include "editor/workspace.h"

#include "formats/picturefiles.h"
#include "formats/recipefile.h"

#include <QDir>

namespace pixkiln {

namespace {

QString absolute(const QString &path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

} // namespace

void Workspace::open(const QStringList &paths)
{
    if (paths.isEmpty())
        return;
    // Opening a sidecar opens its picture.
    if (const QString ending = sidecarPath({}); paths.size() == 1 && paths.first().endsWith(ending))
        return open({paths.first().chopped(ending.size())});
    const QString first = absolute(paths.first());
    const bool startsWithFile = !QFileInfo(first).isDir();
    if (startsWithFile) {
        if (paths.size() == 1 && std::exchange(m_isBrowsing, false))
            Q_EMIT browsingChanged();
        show(first);
    }
    list(paths, startsWithFile && paths.size() == 1, [this, first, startsWithFile] {
        if (!startsWithFile && !m_isBrowsing && m_folder.rowCount() > 0)
            show(m_folder.paths().first());
    });
}

/// With `waitsForFirst`, the only path is a picture. Its folder is listed, and is shown only if that picture opens.
void Workspace::list(const QStringList &paths, bool waitsForFirst, const std::function<void()> &then)
{
    Listed wanted{absolute(paths.first()), {.withSubfolders = m_showsSubfolders && !waitsForFirst}};
    for (const QString &path : paths)
        wanted.places.paths << (waitsForFirst ? QFileInfo(wanted.first).path() : absolute(path));
    m_listing.cancel();
    m_nextListed.reset();
    m_listing.run(
        [wanted, waitsForFirst](auto &) mutable {
            // A picture may have a name that no listing takes.
            if (waitsForFirst
                && (QFileInfo(wanted.first).isHidden()
                    || !readableSuffixes().contains(QFileInfo(wanted.first).suffix(), Qt::CaseInsensitive)))
                wanted.places.paths << wanted.first;
            wanted.listing = wanted.places.list();
            return wanted;
        },
        [this, waitsForFirst, then](const Listed &listed) {
            if (waitsForFirst && path() != listed.first) {
                m_nextListed = listed;
            } else if (listed.listing.pictures.isEmpty() && !m_isBrowsing) {
                Q_EMIT message(
                    {Message::Level::Notice, "open",
                     listed.listing.unreachable.value(0, tr("There are no pictures in %1.").arg(listed.first))});
            } else {
                showListed(listed);
                if (then)
                    then();
            }
        });
}

void Workspace::showListed(const Listed &listed)
{
    const QStringList &unreachable = listed.listing.unreachable;
    if (unreachable.isEmpty())
        Q_EMIT withdrawn("folder");
    else
        Q_EMIT message({Message::Level::Warning, "folder",
                        tr("Some pictures are not shown. %1").arg(unreachable.first()), unreachable.join(u'\n')});
    if (!listed.listing.pictures.isEmpty())
        m_settings.addRecentFile(listed.first);
    m_folder.setPlaces(listed.places, listed.listing.pictures);
    if (m_isBrowsing && m_folder.currentPath().isEmpty())
        m_folder.select(m_folder.paths().mid(0, 1));
}

void Workspace::setBrowsing(bool browsing)
{
    if (std::exchange(m_isBrowsing, browsing) == browsing)
        return;
    save();
    if (const QString current = m_folder.currentPath();
        !browsing && !current.isEmpty() && m_folder.rowOf(wantedPath()) != m_folder.rowOf(current))
        show(current);
    Q_EMIT browsingChanged();
}

void Workspace::setShowsSubfolders(bool shown)
{
    m_showsSubfolders = shown;
    if (!m_folder.places().paths.isEmpty())
        list(m_folder.places().paths, false);
}

void Workspace::selectOpenPicture()
{
    if (!m_isBrowsing && std::exchange(m_selectedPicture, wantedPath()) != wantedPath() && !wantedPath().isEmpty())
        m_folder.select({wantedPath()});
}

QStringList Workspace::chosenPhotos() const
{
    const QStringList selected = m_folder.selectedPaths();
    if (m_isBrowsing || (selected.size() > 1 && m_folder.rowOf(wantedPath()) >= 0))
        return selected;
    return wantedPath().isEmpty() ? QStringList() : QStringList(currentPhoto());
}

QString Workspace::currentPhoto() const
{
    return m_isBrowsing ? m_folder.currentPath() : m_folder.paths().value(m_folder.rowOf(wantedPath()), wantedPath());
}

void Workspace::showNeighbor(int offset)
{
    const int current = m_folder.rowOf(m_folder.currentPath());
    if (m_isBrowsing) {
        if (current + offset >= 0 && current + offset < m_folder.rowCount())
            m_folder.select({m_folder.paths().at(current + offset)});
        return;
    }
    // If a filter hides the open picture, the current row is the one that came after it.
    const int shown = m_folder.rowOf(wantedPath()), failed = m_folder.rowOf(m_wantedPath);
    const int open = shown >= 0 ? shown : std::max(current, 0) - (offset > 0);
    // Skip past a picture that has just failed to open.
    const qsizetype index = (failed >= 0 && (failed - open) * offset > 0 ? failed : open) + offset;
    if (index >= 0 && index < m_folder.paths().size())
        show(m_folder.paths().at(index));
}

} // namespace pixkiln
