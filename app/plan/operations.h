#pragma once

#include "plan/graph.h"

namespace pixkiln {

struct PlanOptions {
    bool forCpu = true;
    /// Without fusing, each pass has a program of its own that no setting and no other step changes.
    bool fuse = true;
};

/// Adds nodes to a graph on behalf of one step. The functions of plan/schedules and plan/blocks take one. All their
/// lengths are in pixels of the pictures as they are rendered.
class Operations
{
public:
    /// Whose work the nodes being added are.
    struct Owner {
        QList<StepId> steps;
        QString label;
    };

    Operations(Graph &graph, const PlanOptions &options) : m_graph(graph), m_options(options) {}

    /// The same operations on behalf of `owner`.
    Operations forOwner(Owner owner) const;
    const Owner &owner() const { return m_owner; }
    bool isForCpu() const { return m_options.forCpu; }
    bool fuses() const { return m_options.fuse; }

    const Node &operator[](NodeId id) const { return m_graph[id]; }
    NodeId add(Node node) const;
    NodeId source(const Image &image) const;

    /// A node that is shaped like `input`, which `schedule` reads by `footprint`.
    Node reading(NodeId input, const Footprint &footprint, Schedule schedule) const;
    /// The same for a schedule that makes weighted sums. If `input` only premultiplies another picture, the schedule
    /// reads that one and premultiplies as it goes (PK_PREMULTIPLIES). A one-channel picture stays one.
    Node weighing(NodeId input, const Footprint &footprint, Schedule schedule) const;

private:
    Graph &m_graph;
    PlanOptions m_options;
    Owner m_owner;
};

/// A function of kernels/engine. `values` become its PkValues.
Function engineFunction(const QString &name, Constants values = {});

} // namespace pixkiln
