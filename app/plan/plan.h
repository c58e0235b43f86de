#pragma once

#include "plan/builder.h"

namespace pixkiln {

using StageId = int;

/// One kernel, launched once per tile: a node's schedule, and the point functions fused after it.
struct Stage {
    std::vector<NodeId> nodes; ///< In execution order. The last node's result is the stage's output.
    std::vector<NodeId> reads; ///< The nodes of other stages that this stage reads. A schedule's input comes first.
    Format format = Format::Float;
    QList<StepId> steps;
    QString label;
};

/// How a request becomes launches. It is pure data: nothing here calls OpenCL.
struct Plan {
    Graph graph;
    std::vector<Stage> stages;    ///< In topological order. The last stage produces the result.
    std::vector<StageId> stageOf; ///< Indexed by node; -1 for a node that the result does not need.
    PlanOptions options;

    const Node &head(StageId stage) const { return graph[stages[stage].nodes.front()]; }
    const Node &result(StageId stage) const { return graph[stages[stage].nodes.back()]; }
    StageId last() const { return StageId(stages.size()) - 1; }
};

Result<Plan> makePlan(const RenderRequest &request, const PlanOptions &options);

} // namespace pixkiln
