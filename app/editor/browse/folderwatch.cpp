#include "editor/browse/folderwatch.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace pixkiln {
namespace {

constexpr qint64 shortestPauseMs = 1500;

struct Findings {
    QStringList pictures, changed;
    qint64 ms = 0;
};

} // namespace

FolderListing PhotoPlaces::list() const
{
    FolderListing all;
    for (const QString &path : paths) {
        if (QFileInfo(path).isDir()) {
            const FolderListing listing = listFolder(path, withSubfolders);
            all.pictures += listing.pictures;
            all.unreachable += listing.unreachable;
        } else if (QFileInfo::exists(path)) {
            all.pictures << path;
        }
    }
    all.pictures.removeDuplicates();
    return all;
}

FolderWatch::FolderWatch(PhotoIndex *index) : m_index(index)
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &FolderWatch::lookNow);
}

void FolderWatch::watch(const PhotoPlaces &places)
{
    m_tasks.cancel();
    m_places = places;
    places.paths.isEmpty() ? m_timer.stop() : m_timer.start(shortestPauseMs);
}

void FolderWatch::lookNow()
{
    m_tasks.cancel();
    m_timer.stop();
    m_tasks.run(
        [places = m_places, stamps = m_index->stamps()](const std::stop_token &stop) {
            QElapsedTimer clock;
            clock.start();
            Findings found{places.list().pictures};
            for (auto known = stamps.cbegin(); known != stamps.cend() && !stop.stop_requested(); ++known) {
                if (stampOfPhoto(known.key()) != *known)
                    found.changed << known.key();
            }
            found.ms = clock.elapsed();
            return found;
        },
        [this](const Findings &found) {
            // Looking takes at most a thirtieth of the time.
            m_timer.start(std::chrono::milliseconds(std::max(shortestPauseMs, 30 * found.ms)));
            Q_EMIT listed(found.pictures);
            m_index->reread(found.changed);
        });
}

} // namespace pixkiln
