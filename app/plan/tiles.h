#pragma once

#include "plan/plan.h"

namespace pixkiln {

inline qint64 areaOf(const QRect &rect)
{
    return qint64(rect.width()) * rect.height();
}

/// The part of `input` that `node` reads to make `output`. It lies within the picture unless `input` is a Pad.
QRect inputRegion(const Node &node, const QRect &output, const Node &input);

/// Whether that part of a stage's picture is at hand, and need not be made.
using IsCached = std::function<bool(StageId, const QRect &)>;

/// For each stage up to `target`, the part that `region` of the target needs; null if none.
std::vector<QRect> regionsFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached);

/// For each stage, whether it is best made once, rather than again for each tile of its readers.
std::vector<bool> materializedStages(const Plan &plan);

struct TileLimits {
    qint64 workingBytes = 0;    ///< For all the buffers of one tile.
    qint64 allocationBytes = 0; ///< For each.
    int imageSide = 0;
    int forcedSide = 0; ///< Tuning::tileSide.
};

/// Cuts `region` of `target` into tiles: small enough for the cache and the limits, and large enough that their margins
/// are little extra work.
std::vector<QRect> tilesFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached,
                            const TileLimits &limits);

} // namespace pixkiln
