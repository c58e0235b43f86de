#include "plan/tiles.h"

#include <cmath>

namespace pixkiln {
namespace {

/// The range within a picture of `count` pixels that the edge mode reads for the range from `first` to `last`.
std::pair<int, int> withinPicture(int first, int last, int count, Edge edge)
{
    if (edge == Edge::Wrap && (first < 0 || last >= count))
        return {0, count - 1};
    if (edge == Edge::Mirror)
        std::tie(first, last) = std::pair(std::min(first, 2 * count - 1 - last), std::max(last, -1 - first));
    return {std::clamp(first, 0, count - 1), std::clamp(last, 0, count - 1)};
}

struct Cost {
    qint64 work = 0; ///< The mean of the pixels read and the pixels written.
    qint64 bytes = 0;
    bool fits = true;
};

Cost costOf(const Plan &plan, StageId target, const QRect &tile, const IsCached &isCached, const TileLimits &limits)
{
    const std::vector<QRect> regions = regionsFor(plan, target, tile, isCached);
    std::vector<bool> seen(regions.size());
    const auto bytesOf = [&](StageId stage) {
        return areaOf(regions[stage]) * bytesPerPixel(plan.stages[stage].format);
    };
    const auto isMade = [&](StageId stage) {
        return stage == target || (!regions[stage].isNull() && !isCached(stage, regions[stage]));
    };

    // Find the peak memory use. Walking backward, a buffer is live from its last reader to the stage that writes it.
    Cost cost{.fits = bytesOf(target) <= limits.allocationBytes};
    qint64 alive = 0;
    for (StageId stage = target; stage >= 0; --stage) {
        if (!isMade(stage))
            continue;
        for (const NodeId read : plan.stages[stage].reads) {
            const StageId maker = plan.stageOf[read];
            if (!seen[maker] && isMade(maker))
                alive += bytesOf(maker);
            seen[maker] = true;
        }
        cost.bytes = std::max(cost.bytes, alive);
        alive -= stage == target ? 0 : bytesOf(stage);

        const Node &head = plan.head(stage);
        const Input *first = head.inputs.empty() ? nullptr : &head.inputs.front();
        const bool walksItsInput = first && !first->footprint.sparse && !first->footprint.whole;
        const QRect read = walksItsInput ? inputRegion(plan.graph, *first, regions[stage]) : regions[stage];
        cost.work += (areaOf(regions[stage]) + areaOf(read)) / 2;
        cost.fits &= bytesOf(stage) <= limits.allocationBytes;
        if (head.kernelCall())
            cost.fits &= std::max(read.width(), read.height()) <= limits.imageSide;
    }
    cost.fits &= cost.bytes <= limits.workingBytes;
    return cost;
}

/// Whether `node` is a much reduced copy of `other`, or the reverse. Such a picture is cheap to keep, and tiles of the
/// large one would each need a wide margin of it.
bool isSmallBeside(const Node &node, const Node &other)
{
    const qint64 pixels = areaOf({{}, node.size});
    return node.storage == Storage::Tile && !node.source() && pixels <= 1'000'000
           && 3 * pixels <= areaOf({{}, other.size});
}

QRect patchesRead(const std::vector<Patch> &patches, const QRect &output, QSize size)
{
    QRect read;
    for (const Patch &patch : patches)
        read |= patch.made.intersects(output) ? patch.read & QRect({}, size) : QRect();
    // A buffer cannot be empty. This pixel is likely to be there anyway.
    return read.isEmpty() ? QRect(std::min(output.x(), size.width() - 1), std::min(output.y(), size.height() - 1), 1, 1)
                          : read;
}

/// A table of spots is made one spot at a time, unless its pictures are at hand. Otherwise all that lies between the
/// spots would have to be computed.
std::optional<std::vector<QRect>> tilesOfSpots(const Plan &plan, StageId target, const QRect &region,
                                               const IsCached &isCached)
{
    const Node &head = plan.head(target);
    for (const Input &input : head.inputs) {
        if (head.storage != Storage::Materialized || input.footprint.patches.empty()
            || isCached(plan.stageOf[input.node], {}))
            continue;
        std::vector<QRect> tiles;
        for (const Patch &patch : input.footprint.patches) {
            if (patch.made.intersects(region))
                tiles.push_back(patch.made & region);
        }
        return tiles;
    }
    return {};
}

QSize bestTile(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached,
               const TileLimits &limits)
{
    const double leastOverhead = double(costOf(plan, target, region, isCached, limits).work) / double(areaOf(region));
    QSize best = region.size().boundedTo({8, 8});
    double bestOverhead = INFINITY;
    for (qint64 pixels = 256; pixels < 4 * areaOf(region) + 1024; pixels *= 2) {
        const int side = int(std::sqrt(double(pixels))), rows = int(std::max<qint64>(pixels / region.width(), 1));
        for (const QSize shape : {QSize(region.width(), rows), QSize(side, side)}) {
            const QSize size = shape.boundedTo(region.size());
            const QRect middle(
                region.topLeft() + QPoint(region.width() - size.width(), region.height() - size.height()) / 2, size);
            const Cost cost = costOf(plan, target, middle, isCached, limits);
            if (!cost.fits)
                continue;
            // Take the smallest tile that has enough work to amortize its launches. A CPU is fastest when a tile's
            // buffers fit in its cache, so the threshold is lower once they outgrow the cache.
            const qint64 enough = !plan.options.forCpu ? 64'000'000 : cost.bytes > 4'000'000 ? 1'000'000 : 6'000'000;
            const double overhead = double(cost.work) / double(areaOf(middle));
            if (cost.work >= enough && overhead <= 1.15 * leastOverhead)
                return size;
            // A larger tile needs fewer launches, so it wins unless it is clearly more wasteful.
            if (overhead < (areaOf(middle) > areaOf({{}, best}) ? 1.01 : 1) * bestOverhead)
                best = size;
            bestOverhead = std::min(bestOverhead, overhead);
        }
    }
    return best;
}

} // namespace

QRect inputRegion(const Graph &graph, const Input &input, const QRect &output)
{
    const Footprint &footprint = input.footprint;
    const QSize size = graph[input.node].size;
    if (!footprint.patches.empty())
        return patchesRead(footprint.patches, output, size);
    const std::optional<QRectF> mapped = footprint.toInput.mapBounds(output);
    if (footprint.whole || !mapped)
        return {QPoint(), size};
    const auto whole = [](double place) { return int(std::clamp(place, -1e8, 1e8)); };
    const int left = whole(std::floor(mapped->left())) - footprint.reach.width();
    const int top = whole(std::floor(mapped->top())) - footprint.reach.height();
    const int right = whole(std::ceil(mapped->right())) - 1 + footprint.reach.width();
    const int bottom = whole(std::ceil(mapped->bottom())) - 1 + footprint.reach.height();
    if (graph[input.node].storage == Storage::Padded)
        return {QPoint(left, top), QPoint(right, bottom)};
    const auto [x0, x1] = withinPicture(left, right, size.width(), footprint.edge);
    const auto [y0, y1] = withinPicture(top, bottom, size.height(), footprint.edge);
    return {QPoint(x0, y0), QPoint(x1, y1)};
}

std::vector<QRect> regionsFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached)
{
    std::vector<QRect> regions(target + 1);
    regions[target] = region;
    for (StageId stage = target; stage >= 0; --stage) {
        if (regions[stage].isNull())
            continue;
        if (plan.head(stage).storage == Storage::Untiled)
            regions[stage] = {QPoint(), plan.head(stage).size};
        if (stage != target && isCached(stage, regions[stage]))
            continue;
        for (const NodeId id : plan.stages[stage].nodes) {
            for (const Input &input : plan.graph[id].inputs)
                if (plan.stageOf[input.node] != stage)
                    regions[plan.stageOf[input.node]] |= inputRegion(plan.graph, input, regions[stage]);
        }
    }
    return regions;
}

std::vector<bool> materializedStages(const Plan &plan, const std::function<bool(StageId)> &fits)
{
    std::vector<bool> materialized(plan.stages.size());
    for (NodeId id = 0; id < plan.graph.size(); ++id) {
        const Node &node = plan.graph[id];
        const StageId stage = plan.stageOf[id];
        if (stage < 0)
            continue;
        if (node.storage == Storage::Materialized || node.storage == Storage::Untiled
            || (node.storage == Storage::MaterializedIfItFits && fits(stage)))
            materialized[stage] = true;
        for (const Input &input : node.inputs) {
            const Node &read = plan.graph[input.node];
            const StageId maker = plan.stageOf[input.node];
            // A tile at the edge of a wrapped picture reads from the far side too, and so needs all that lies between.
            const bool wraps = input.footprint.edge == Edge::Wrap && read.storage == Storage::Tile;
            if (input.footprint.whole || ((wraps || isSmallBeside(read, node)) && fits(maker)))
                materialized[maker] = true;
            if (isSmallBeside(node, read) && fits(stage))
                materialized[stage] = true;
        }
    }
    return materialized;
}

std::vector<QRect> tilesFor(const Plan &plan, StageId target, const QRect &region, const IsCached &isCached,
                            const TileLimits &limits)
{
    if (plan.head(target).storage == Storage::Untiled)
        return {region};
    if (std::optional<std::vector<QRect>> tiles = tilesOfSpots(plan, target, region, isCached))
        return std::move(*tiles);
    const QSize size = limits.forcedSide > 0 ? QSize(limits.forcedSide, limits.forcedSide)
                                             : bestTile(plan, target, region, isCached, limits);
    std::vector<QRect> tiles;
    for (int y = region.top(); y <= region.bottom(); y += size.height())
        for (int x = region.left(); x <= region.right(); x += size.width())
            tiles.push_back(QRect({x, y}, size) & region);
    return tiles;
}

} // namespace pixkiln
