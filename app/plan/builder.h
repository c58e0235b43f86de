#pragma once

#include "core/request/request.h"
#include "plan/operations.h"

namespace pixkiln {

/// Adds to `graph` all the nodes that the request needs, and returns the node of the result. The recipe must have been
/// through completeRecipe().
Result<NodeId> buildGraph(Graph &graph, const RenderRequest &request, const PlanOptions &options);

} // namespace pixkiln
