#pragma once

#include "plan/plan.h"

namespace pixkiln {

inline qint64 areaOf(const QRect &rect)
{
    return qint64(rect.width()) * rect.height();
}

/// The part of `input` that is read to make `output`. It lies within the picture unless that input is padded.
QRect inputRegion(const Graph &graph, const Input &input, const QRect &output);

/// Whether that part of a stage's picture is in a buffer already, and need not be made.
using IsCached = std::function<bool(StageId, const QRect &)>;

/// For each stage up to `target`, the part that `region` of the target needs; null if none.
std::vector<QRect> regionsFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached);

/// For each stage, whether it is best made once, rather than again for each tile of its readers. `fits` says whether
/// one buffer can hold it.
std::vector<bool> materializedStages(const Plan &plan, const std::function<bool(StageId)> &fits);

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
