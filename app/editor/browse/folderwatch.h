#pragma once

#include "editor/browse/photoindex.h"
#include "formats/picturefiles.h"

#include <QTimer>

namespace pixkiln {

/// Where the photos of a window come from.
struct PhotoPlaces {
    QStringList paths; ///< Absolute paths of folders and of pictures.
    bool withSubfolders = false;

    /// Blocks.
    FolderListing list() const;
};

/// Notices what other programs do to the photos. It looks every few seconds rather than asking the system for events,
/// which never come for network shares, nor for a sidecar that is rewritten in place.
class FolderWatch : public QObject
{
    Q_OBJECT

public:
    explicit FolderWatch(PhotoIndex *index);

    void watch(const PhotoPlaces &places);
    void lookNow();

Q_SIGNALS:
    /// All the pictures that are there now. Changed photos are read again by the index.
    void listed(const QStringList &pictures);

private:
    PhotoIndex *m_index;
    PhotoPlaces m_places;
    QTimer m_timer;
    TaskQueue m_tasks;
};

} // namespace pixkiln
