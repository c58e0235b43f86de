#include "plan/plan.h"

#include "core/base/text.h"

#include <algorithm>

namespace pixkiln {
namespace {

/// Bounds a program's build time, and its arguments.
constexpr size_t mostFused = 24;

/// Whether `node` reads just the pixel that it makes.
bool isPointwise(const Node &node, const Graph &graph)
{
    return node.kind == Node::Kind::Point
           && std::ranges::none_of(node.inputs, [&](NodeId input) { return graph[input].format == Format::Planar; });
}

/// Whether `node` can run in `stage`, which holds all its readers, and so far only nodes that come after it.
bool canJoin(const Node &node, const Stage &stage, const Graph &graph)
{
    const Node &first = graph[stage.nodes.front()];
    if (!node.canFuseEpilogue() || node.noFusion || node.materialized || node.perTile || first.noFusion
        || stage.nodes.size() >= mostFused)
        return false;
    if (isPointwise(node, graph))
        return true;
    // A costly node joins only its own step, so that a preview does not run it again when a later step changes.
    return std::ranges::all_of(stage.nodes, [&](NodeId id) {
        return isPointwise(graph[id], graph) && (graph[id].steps.isEmpty() || graph[id].steps == node.steps);
    });
}

/// Walks back from the result. A node joins its readers' stage if they are all in one and read it pixel for pixel.
std::vector<Stage> fuse(const Graph &graph, NodeId result, bool allowed)
{
    constexpr StageId unread = -1, readFromBuffer = -2;
    std::vector<StageId> readers(graph.size(), unread);
    readers[result] = readFromBuffer;
    std::vector<Stage> stages;
    for (NodeId id = result; id >= 0; --id) {
        const Node &node = graph[id];
        StageId home = readers[id];
        if (home == unread)
            continue;
        if (!allowed || home == readFromBuffer || !canJoin(node, stages[home], graph)) {
            home = StageId(stages.size());
            stages.push_back({.format = node.format});
        }
        stages[home].nodes.insert(stages[home].nodes.begin(), id);
        const bool pointwise = isPointwise(node, graph);
        for (const NodeId input : node.inputs)
            readers[input] = pointwise && (readers[input] == unread || readers[input] == home) ? home : readFromBuffer;
        for (const NodeId picture : node.pictures)
            readers[picture] = readFromBuffer;
    }
    std::ranges::reverse(stages);
    return stages;
}

void describe(Stage &stage, const Graph &graph)
{
    // The schedule's own node reads only buffers, so it can go first.
    std::stable_partition(stage.nodes.begin(), stage.nodes.end(),
                          [&](NodeId id) { return graph[id].kind != Node::Kind::Point; });
    QStringList labels;
    for (const NodeId id : stage.nodes) {
        const Node &node = graph[id];
        for (const auto *ids : {&node.inputs, &node.pictures})
            for (const NodeId read : *ids)
                if (std::ranges::count(stage.nodes, read) + std::ranges::count(stage.reads, read) == 0)
                    stage.reads.push_back(read);
        for (const StepId &step : node.steps)
            if (!stage.steps.contains(step))
                stage.steps << step;
        if (!node.label.isEmpty() && !labels.contains(node.label))
            labels << node.label;
    }
    stage.label = labels.isEmpty() ? Text::tr("Convert") : labels.join(" + ");
}

} // namespace

Result<Plan> makePlan(const RenderRequest &request, const PlanOptions &options)
{
    Plan plan{.options = options};
    PK_TRY(result, buildGraph(plan.graph, request, options));
    plan.stages = fuse(plan.graph, result, options.fuse);
    plan.stages.back().format = Format(request.depth);
    plan.stageOf.assign(plan.graph.size(), -1);
    for (StageId stage = 0; stage <= plan.last(); ++stage) {
        describe(plan.stages[stage], plan.graph);
        for (const NodeId node : plan.stages[stage].nodes)
            plan.stageOf[node] = stage;
    }
    return plan;
}

} // namespace pixkiln
