#include "plan/graph.h"

#include "plan/kernelcall.h"

namespace pixkiln {
namespace {

/// Hashes everything that determines a node's pixels. Each struct is unpacked with a structured binding, so that adding
/// a member causes a compile error here until the hash accounts for it.
class Hasher
{
public:
    explicit Hasher(const Graph &graph) : m_graph(graph) {}

    size_t of(const Node &node)
    {
        const auto &[maker, function, inputs, size, format, storage, opaque, steps, label, hash] = node;
        std::visit([this](const auto &made) { add(made); }, maker);
        // Include the step's id, so that two identical steps get separate nodes. Each then has its own timing, and can
        // be fused with its own readers.
        addAll(maker.index(), function, inputs, size, format, storage, opaque, steps.value(0).text());
        return m_hash;
    }

private:
    /// Each hash seeds the next. With qHashMulti, two small changes could cancel out.
    void addBytes(const void *data, size_t size) { m_hash = qHashBits(data, size, m_hash + size); }
    void addAll(const auto &...parts) { (add(parts), ...); }

    template <typename Number>
    requires std::is_scalar_v<Number>
    void add(Number number) { addBytes(&number, sizeof number); }
    void add(const QString &text) { addBytes(text.constData(), text.size() * sizeof(QChar)); }
    void add(QSize size) { addAll(size.width(), size.height()); }
    void add(const Image &source) { add(source.id()); }
    void add(const std::shared_ptr<const KernelCall> &call) { add(call->identity()); }

    template <typename Item>
    void add(const std::vector<Item> &items)
    {
        if constexpr (std::is_scalar_v<Item>)
            addBytes(items.data(), items.size() * sizeof(Item));
        else
            std::ranges::for_each(items, [this](const Item &item) { add(item); });
    }

    void add(const Schedule &schedule)
    {
        const auto &[file, defines, constants, launcher, fusion, makesPixel, table, tableKey, includes] = schedule;
        addAll(file, constants, tableKey);
        for (const auto &[name, value] : defines) {
            addBytes(name, qstrlen(name));
            add(value);
        }
    }

    void add(const Function &function)
    {
        const auto &[name, constants, filter, pass, params, fixedReach, unrolls, scale, isRewritten] = function;
        addAll(name, constants, params, scale, isRewritten);
        if (filter) {
            addBytes(filter->digest.constData(), filter->digest.size());
            add(pass - filter->passes.constData());
        }
    }

    void add(const Input &input)
    {
        const auto &[node, access, footprint] = input;
        const auto &[toInput, reach, edge, whole, sparse, patches] = footprint;
        addBytes(patches.data(), patches.size() * sizeof(Patch));
        addBytes(toInput.m.data(), sizeof toInput.m);
        addAll(m_graph[node].hash, access, reach, edge, whole);
    }

    const Graph &m_graph;
    size_t m_hash = 1;
};

} // namespace

const KernelCall *Node::kernelCall() const
{
    const auto *call = std::get_if<std::shared_ptr<const KernelCall>>(&maker);
    return call ? call->get() : nullptr;
}

NodeId Graph::add(Node node)
{
    node.hash = Hasher(*this).of(node);
    if (const auto [found, isNew] = m_byHash.try_emplace(node.hash, size()); !isNew && !node.isForOneReader())
        return found->second;
    m_nodes.push_back(std::move(node));
    return size() - 1;
}

} // namespace pixkiln
