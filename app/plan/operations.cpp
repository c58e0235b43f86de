#include "plan/operations.h"

namespace pixkiln {

QString passKey(const Filter &filter, const Pass &pass)
{
    return filter.digest.toHex() + u' ' + pass.source + u' ' + pass.function;
}

bool Operations::mayRewrite(const Filter &filter, const Pass &pass) const
{
    return isForCpu() && !m_options.asWritten.contains(passKey(filter, pass));
}

Operations Operations::forOwner(Owner owner) const
{
    Operations operations = *this;
    operations.m_owner = std::move(owner);
    return operations;
}

NodeId Operations::add(Node node) const
{
    if (node.steps.isEmpty())
        node.steps = m_owner.steps;
    if (node.label.isEmpty())
        node.label = m_owner.label;
    return m_graph.add(std::move(node));
}

NodeId Operations::source(const Image &image) const
{
    return m_graph.add(
        {.maker = image, .size = image.size(), .format = Format(image.depth()), .opaque = image.isKnownOpaque()});
}

Node Operations::scheduleNode(NodeId input, const Footprint &footprint, Schedule schedule) const
{
    return {.maker = std::move(schedule),
            .inputs = {{input, Input::Access::Schedule, footprint}},
            .size = m_graph[input].size,
            .opaque = m_graph[input].opaque && footprint.edge != Edge::Transparent};
}

Node Operations::weightedSumNode(NodeId input, const Footprint &footprint, Schedule schedule) const
{
    const Node &made = m_graph[input];
    const bool premultiplies = fuses() && made.calls(u"pk_premultiply");
    schedule.defines.append({"PK_PREMULTIPLIES", premultiplies});
    Node node = scheduleNode(premultiplies ? made.inputs.front().node : input, footprint, std::move(schedule));
    if (made.format == Format::Gray)
        node.format = Format::Gray;
    return node;
}

Function engineFunction(const QString &name, Constants values)
{
    constexpr size_t fixedValues = 16;
    values.resize(std::max(values.size(), fixedValues));
    return {name, std::move(values)};
}

} // namespace pixkiln
