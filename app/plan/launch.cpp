#include "plan/launch.h"

namespace pixkiln {
namespace {

int covering(int count, int each)
{
    return (count + each - 1) / each;
}

/// The pixels that one work-item takes, as the schedules in kernels/schedules assume.
QSize shareOf(const Plan &plan, StageId stage, QSize size)
{
    const Node &head = plan.head(stage);
    const bool cpu = plan.options.forCpu;
    const QSize one(1, 1), row(size.width(), 1);
    switch (head.kind) {
    case Node::Kind::Point:
        return cpu ? QSize(size.width(), head.looksUpLevels() ? 8 : 1) : QSize(pointSpan(plan, stage), 1);
    case Node::Kind::Pad: return cpu ? row : one;
    case Node::Kind::Resample:
        return cpu ? QSize(size.width(), head.down ? 1 : 4) : head.down ? QSize(1, 4) : QSize(4, 1);
    case Node::Kind::Warp: return cpu ? QSize(128, 16) : QSize(1, 4);
    case Node::Kind::SmallMedian: return cpu ? row : QSize(1, 8);
    case Node::Kind::Extreme: return head.down ? QSize(1024, std::bit_cast<int>(head.constants[2])) : QSize(4096, 1);
    case Node::Kind::Box: return {2048, std::bit_cast<int>(head.constants[3])};
    case Node::Kind::WideMedian: return {192, 128};
    case Node::Kind::Gaussian: return {72, 256};
    case Node::Kind::Median: return cpu ? QSize(128, 1) : one;
    case Node::Kind::Window: {
        const int along = std::bit_cast<int>(head.constants[2]);
        return head.down ? QSize(cpu ? 256 : 1, along) : QSize(along, 1);
    }
    default: return one;
    }
}

} // namespace

int pointSpan(const Plan &plan, StageId stage)
{
    const auto isPadded = [&](NodeId read) { return plan.graph[read].kind == Node::Kind::Pad; };
    return std::ranges::any_of(plan.stages[stage].reads, isPadded) ? 1 : 4;
}

Launch launchFor(const Plan &plan, StageId stage, QSize size, int mostInGroup)
{
    const Node::Kind kind = plan.head(stage).kind;
    const bool cpu = plan.options.forCpu;
    const int team = cpu ? 1 : int(std::bit_floor(unsigned(std::min(mostInGroup, 256))));
    if (kind == Node::Kind::Histogram)
        return {{team, size.height()}, {team, 1}};

    // Fours are counted from the picture's edge, wherever the region starts.
    if (kind == Node::Kind::Resample && !cpu)
        (plan.head(stage).down ? size.rheight() : size.rwidth()) += 3;
    const QSize share = shareOf(plan, stage, size);
    const int across = std::min(team, kind == Node::Kind::Point ? 64 : 32);
    const QSize group(across, team / across);
    // On a GPU the median takes one channel, not one pixel.
    const int columns = covering(size.width(), share.width()) * (kind == Node::Kind::Median && !cpu ? 4 : 1);
    return {{covering(columns, group.width()) * group.width(),
             covering(covering(size.height(), share.height()), group.height()) * group.height()},
            group};
}

} // namespace pixkiln
