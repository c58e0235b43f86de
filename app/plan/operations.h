#pragma once

#include "plan/graph.h"

namespace pixkiln {

/// Adds the engine's operations to a graph. All lengths are in pixels of the pictures as they are rendered.
class Operations
{
public:
    /// Whose work the nodes being added are.
    struct Owner {
        QList<StepId> steps;
        QString label;
    };

    /// `general` makes nodes whose programs do not depend on their neighbors, for running unfused.
    Operations(Graph &graph, bool forCpu, bool general) : m_graph(graph), m_forCpu(forCpu), m_general(general) {}

    /// The same operations on behalf of `owner`.
    Operations forOwner(Owner owner) const;
    const Node &operator[](NodeId id) const { return m_graph[id]; }
    bool isGeneral() const { return m_general; }
    bool isForCpu() const { return m_forCpu; }

    NodeId source(const Image &image);
    /// Adds a Point node. With a reach, its inputs are padded for an area function.
    NodeId point(Node node, const std::optional<Footprint> &area = {});
    /// A Point node for a function of kernels/engine; `values` become its PkValues.
    Node engineNode(const QString &function, QSize size, std::vector<NodeId> inputs, Constants values = {}) const;
    /// `input` through an engine function that leaves an opaque picture opaque.
    NodeId apply(const QString &function, NodeId input, Constants values = {});
    /// Adds a Point node that works on each color channel alone. On 8-bit input it becomes a table.
    NodeId perChannel(Node node);

    /// `node` has a function and a footprint.
    NodeId warp(Node node, bool exact, bool shrinks);
    NodeId transform(NodeId input, QSize size, const Matrix3 &toInput, Edge edge, bool exact, bool shrinks);
    NodeId resample(NodeId input, QSize size, Pass::Resampling method);
    NodeId gaussian(NodeId input, QSizeF sigma, Edge edge);
    NodeId window(NodeId input, Pass::Block block, QSize radius, Edge edge);
    NodeId median(NodeId input, int radius, Edge edge);
    NodeId histogram(NodeId input, QSize grid);
    NodeId reduce(NodeId input, Pass::Reduction reduction);
    /// `node` has a call and a footprint. Its inputs are the kernel's, and then any picture that the output starts as.
    NodeId kernel(Node node);

private:
    NodeId add(Node node);
    /// A node of `kind` that reads `input` and is shaped like it.
    Node reading(Node::Kind kind, NodeId input, Footprint footprint) const;
    /// The same for a weighted sum, which premultiplies as it reads in place of a node that would.
    Node weighing(Node::Kind kind, NodeId input, Footprint footprint) const;
    NodeId pad(NodeId input, Format format, Edge edge);
    NodeId resampleAxis(NodeId input, bool down, int count, Resampling how, Edge edge, Format format = Format::Float,
                        bool materialized = false);
    NodeId smallGaussian(NodeId input, QSizeF sigma, Edge edge);

    Graph &m_graph;
    bool m_forCpu;
    bool m_general;
    Owner m_owner;
};

} // namespace pixkiln
