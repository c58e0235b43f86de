#pragma once

#include "core/request/request.h"
#include "plan/operations.h"

namespace pixkiln {

/// Adds to `graph` all that the request's picture is made from, and returns its node. The recipe must be complete.
Result<NodeId> buildGraph(Graph &graph, const RenderRequest &request, const PlanOptions &options);

} // namespace pixkiln
