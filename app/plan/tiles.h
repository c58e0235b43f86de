#pragma once

#include "plan/plan.h"

namespace pixkiln {

inline qint64 areaOf(const QRect &rect)
{
    return qint64(rect.width()) * rect.height();
}

/// The region of `input` that is read to compute the region `output`. It lies within the picture unless the input is
/// padded.
QRect inputRegion(const Graph &graph, const Input &input, const QRect &output);

/// Whether a region of a stage's output is already in a buffer, and so need not be computed.
using IsCached = std::function<bool(StageId, const QRect &)>;

/// For each stage up to `target`, the region needed to compute `region` of the target; null if the stage is not needed.
std::vector<QRect> regionsFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached);

/// For each stage, whether to compute it once into a single buffer, rather than again for each tile of its readers.
/// `fits` says whether a single buffer can hold a stage.
std::vector<bool> materializedStages(const Plan &plan, const std::function<bool(StageId)> &fits);

struct TileLimits {
    qint64 workingBytes = 0;    ///< The limit for all the buffers of one tile together.
    qint64 allocationBytes = 0; ///< The limit for a single buffer.
    int imageSide = 0;
    int forcedSide = 0; ///< Tuning::tileSide.
};

/// Cuts `region` of `target` into tiles that are small enough for the CPU cache and the limits, yet large enough that
/// their halos add little work.
std::vector<QRect> tilesFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached,
                            const TileLimits &limits);

} // namespace pixkiln
