#pragma once

#include "plan/graph.h"

#include <QSet>

namespace pixkiln {

struct PlanOptions {
    bool forCpu = true;
    /// Without fusion, each pass has its own program, which does not depend on any setting or on other steps.
    bool fuse = true;
    /// By passKey(), the passes that must run as they were written, since their rewritten source did not compile.
    QSet<QString> asWritten;
};

/// Names a pass of one version of a filter.
QString passKey(const Filter &filter, const Pass &pass);

/// Adds nodes to a graph on behalf of one step. The functions in plan/schedules and plan/blocks take an Operations
/// argument, and measure all lengths in pixels at the scale being rendered.
class Operations
{
public:
    /// The steps and the label that added nodes are attributed to.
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
    /// Whether the pass's source may be rewritten into a form that suits a CPU.
    bool mayRewrite(const Filter &filter, const Pass &pass) const;

    const Node &operator[](NodeId id) const { return m_graph[id]; }
    NodeId add(Node node) const;
    NodeId source(const Image &image) const;

    /// A node, not yet added, with the same size as `input`, whose `schedule` reads `input` with `footprint`.
    Node scheduleNode(NodeId input, const Footprint &footprint, Schedule schedule) const;
    /// Like scheduleNode(), for a schedule that computes weighted sums. If `input` merely premultiplies another node,
    /// the schedule reads that node directly and premultiplies on the fly (PK_PREMULTIPLIES). A one-channel input gives
    /// a one-channel output.
    Node weightedSumNode(NodeId input, const Footprint &footprint, Schedule schedule) const;

private:
    Graph &m_graph;
    PlanOptions m_options;
    Owner m_owner;
};

/// A function of kernels/engine. `values` become its PkValues.
Function engineFunction(const QString &name, Constants values = {});

} // namespace pixkiln
