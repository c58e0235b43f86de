#pragma once

#include "editor/browse/photoindex.h"

namespace pixkiln {

/// Which photos of a folder show, and in what order.
struct PhotoQuery {
    enum class Order { Name, Taken, Stars, Flag, Label, Edited, Type, Camera, Lens, Title };
    enum class Flagged { Any, Picked, Unflagged, NotRejected, Rejected };

    Order order = Order::Name;
    bool isReversed = false;
    bool joinsPairs = true; ///< A raw file and its JPEG are one photo.
    bool stacksBursts = false;

    int leastStars = 0;
    Flagged flagged = Flagged::Any;
    std::optional<Annotations::Label> label;
    std::optional<bool> isEdited;
    QString type, camera, lens; ///< Empty for any.
    /// Each word must be in the name, the title, the caption, a keyword, the copyright or the shooting data.
    QString text;

    PhotoQuery unfiltered() const { return {order, isReversed, joinsPairs, stacksBursts}; }
    bool filters() const { return *this != unfiltered(); }
    bool needsDetails() const { return filters() || order != Order::Name || stacksBursts; }
    bool operator==(const PhotoQuery &) const = default;
};

/// `paths` are in the order of their names. If the query needs details, photos whose details are missing are left out
/// by a filter, and sorted last.
QStringList runQuery(const PhotoQuery &query, const QStringList &paths, const PhotoIndex &index);

} // namespace pixkiln
