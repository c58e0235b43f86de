#include "plan/plan.h"

#include "core/base/text.h"

#include <algorithm>

namespace pixkiln {
namespace {

/// The most nodes in one stage. This limits a program's build time and its number of arguments.
constexpr size_t mostFused = 24;
/// The most nodes that follow a costly one in its stage. Longer code runs faster in a plain loop of its own.
constexpr size_t longestEpilogue = 5;

/// Whether `node` can be fused into `stage`. The stage holds all of the node's readers, and only nodes that come after
/// it.
bool canJoin(const Node &node, const Stage &stage, const Graph &graph)
{
    if (node.fusion() == Fusion::Never || node.storage != Storage::Tile || stage.nodes.size() >= mostFused)
        return false;
    if (node.fusion() == Fusion::Inline)
        return true;
    // A costly node is fused only with nodes of its own step, so that a preview does not run it again when a later step
    // changes.
    return stage.nodes.size() <= longestEpilogue && std::ranges::all_of(stage.nodes, [&](NodeId id) {
               return graph[id].fusion() == Fusion::Inline
                      && (graph[id].steps.isEmpty() || graph[id].steps == node.steps);
           });
}

/// Groups nodes into stages, walking back from the result. A node joins its readers' stage if all its readers are in
/// that stage and are point functions.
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
        for (const Input &input : node.inputs) {
            StageId &reader = readers[input.node];
            const bool isInline = node.fusion() == Fusion::Inline && input.access != Input::Access::Picture;
            reader = isInline && (reader == unread || reader == home) ? home : readFromBuffer;
        }
    }
    std::ranges::reverse(stages);
    return stages;
}

void describe(Stage &stage, const Graph &graph)
{
    // Put the node that supplies the stage's schedule first. This is safe, because it reads only other stages' buffers.
    std::stable_partition(stage.nodes.begin(), stage.nodes.end(),
                          [&](NodeId id) { return graph[id].fusion() != Fusion::Inline; });
    QStringList labels;
    for (const NodeId id : stage.nodes) {
        const Node &node = graph[id];
        for (const Input &input : node.inputs)
            if (std::ranges::count(stage.nodes, input.node) + std::ranges::count(stage.reads, input.node) == 0)
                stage.reads.push_back(input.node);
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
