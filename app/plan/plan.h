#pragma once

#include "plan/builder.h"

namespace pixkiln {

using StageId = int;

/// One launch for each tile: a node's schedule, and the point functions fused after it.
struct Stage {
    std::vector<NodeId> nodes; ///< In the order of running. The stage's picture is that of the last.
    std::vector<NodeId> reads; ///< The pictures of other stages that it is given; a schedule's input comes first.
    Format format = Format::Float;
    QList<StepId> steps;
    QString label;
};

/// How a request becomes launches. It is pure data: nothing here calls OpenCL.
struct Plan {
    Graph graph;
    std::vector<Stage> stages;    ///< Each after those that it reads. The last makes the result.
    std::vector<StageId> stageOf; ///< By node; -1 for one that the result does not need.
    PlanOptions options;

    const Node &head(StageId stage) const { return graph[stages[stage].nodes.front()]; }
    const Node &result(StageId stage) const { return graph[stages[stage].nodes.back()]; }
    StageId last() const { return StageId(stages.size()) - 1; }
};

Result<Plan> makePlan(const RenderRequest &request, const PlanOptions &options);

} // namespace pixkiln
