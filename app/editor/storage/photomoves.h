#pragma once

#include "core/plugin/filter.h"

// Renames, moves and trashes photos, with their sidecars and all that the user's data folder holds for them. These
// functions block.

namespace pixkiln {

struct PhotoMove {
    QString from, to;
};

/// `moves` in an order in which each finds its new name free. It is an error if there is no such order, or if a picture
/// or sidecar would be overwritten.
Result<QList<PhotoMove>> orderMoves(QList<PhotoMove> moves);

/// The picture's sidecars are copied first, and the old ones are deleted last. So whenever the program is killed, the
/// picture is at one of its two paths, with all that belongs to it.
Result<> movePhoto(const PhotoMove &move, const Filters &filters);

/// The history stays in the data folder, for when the picture is restored.
Result<> trashPhoto(const QString &picture);

} // namespace pixkiln
