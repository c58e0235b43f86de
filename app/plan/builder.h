#pragma once

#include "core/request/request.h"
#include "plan/graph.h"

namespace pixkiln {

struct PlanOptions {
    bool forCpu = true;
    /// Without fusing, each pass has a program of its own that no setting and no other step changes.
    bool fuse = true;
};

/// Adds to `graph` all that the request's picture is made from, and returns its node. The recipe must be complete.
Result<NodeId> buildGraph(Graph &graph, const RenderRequest &request, const PlanOptions &options);

} // namespace pixkiln
