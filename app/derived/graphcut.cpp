// Boykov and Kolmogorov's maximum flow. One tree of pixels grows from the inside and one from the outside. Where they
// touch, flow is pushed along the path. That cuts some pixels off their tree, and those look for new parents.

#include "derived/graphcut.h"

#include <algorithm>
#include <climits>
#include <deque>

namespace pixkiln {
namespace {

class MaximumFlow
{
public:
    MaximumFlow(QSize size, std::vector<int> gains, std::vector<Links> links)
        : m_size(size), m_gains(std::move(gains)), m_room(std::move(links)), m_nodes(m_gains.size())
    {
        for (int pixel = 0; pixel < std::ssize(m_nodes); ++pixel) {
            if (m_gains[pixel] != 0) {
                m_nodes[pixel] = {m_gains[pixel] > 0 ? Tree::Inside : Tree::Outside, root};
                activate(pixel);
            }
        }
    }

    Labels run()
    {
        while (!m_active.empty()) {
            const int pixel = m_active.front();
            if (const int way = m_nodes[pixel].tree == Tree::None ? -1 : grow(pixel); way >= 0) {
                ++m_time;
                m_nodes[pixel].tree == Tree::Inside ? push(pixel, way) : push(neighbor(pixel, way), way ^ 1);
                for (; !m_orphans.empty(); m_orphans.pop_front())
                    adopt(m_orphans.front());
            } else {
                m_nodes[pixel].isActive = false;
                m_active.pop_front();
            }
        }
        Labels labels(m_nodes.size());
        std::ranges::transform(m_nodes, labels.begin(), [](const Node &node) { return node.tree == Tree::Inside; });
        return labels;
    }

private:
    enum class Tree : uchar { None, Inside, Outside };
    static constexpr int root = 8, orphan = 9;

    struct Node {
        Tree tree = Tree::None;
        int parent = orphan; ///< The way to it.
        bool isActive = false;
        int time = 0, depth = 1; ///< When it was last known to reach a root, and in how many steps.
    };

    int neighbor(int pixel, int way) const
    {
        return pixel + neighborSteps[way].y() * m_size.width() + neighborSteps[way].x();
    }

    bool hasNeighbor(int pixel, int way) const
    {
        const int x = pixel % m_size.width() + neighborSteps[way].x(), other = neighbor(pixel, way);
        return x >= 0 && x < m_size.width() && other >= 0 && other < std::ssize(m_nodes);
    }

    /// How much more can flow between a pixel and its neighbor, if that neighbor is its child in `tree`.
    int &roomToChild(int pixel, int way, Tree tree)
    {
        return tree == Tree::Inside ? m_room[pixel][way] : m_room[neighbor(pixel, way)][way ^ 1];
    }

    void activate(int pixel)
    {
        if (!std::exchange(m_nodes[pixel].isActive, true))
            m_active.push_back(pixel);
    }

    void abandon(int pixel)
    {
        m_nodes[pixel].parent = orphan;
        m_orphans.push_back(pixel);
    }

    /// Takes free neighbors as children. Returns the way to the other tree, or -1 if it does not touch that.
    int grow(int pixel)
    {
        const Node &node = m_nodes[pixel];
        for (int way = 0; way < 8; ++way) {
            if (!hasNeighbor(pixel, way) || roomToChild(pixel, way, node.tree) == 0)
                continue;
            Node &other = m_nodes[neighbor(pixel, way)];
            if (other.tree == Tree::None) {
                other = {node.tree, way ^ 1, other.isActive, node.time, node.depth + 1};
                activate(neighbor(pixel, way));
            } else if (other.tree != node.tree) {
                return way;
            }
        }
        return -1;
    }

    /// Pushes all that fits from the inside's root through `pixel` and its neighbor to the outside's.
    void push(int pixel, int way)
    {
        int flow = m_room[pixel][way];
        for (int at : {pixel, neighbor(pixel, way)}) {
            for (; m_nodes[at].parent != root; at = neighbor(at, m_nodes[at].parent))
                flow = std::min(
                    flow, roomToChild(neighbor(at, m_nodes[at].parent), m_nodes[at].parent ^ 1, m_nodes[at].tree));
            flow = std::min(flow, std::abs(m_gains[at]));
        }
        m_room[pixel][way] -= flow;
        m_room[neighbor(pixel, way)][way ^ 1] += flow;
        for (int at : {pixel, neighbor(pixel, way)}) {
            const Tree tree = m_nodes[at].tree;
            for (int up = m_nodes[at].parent; up != root; up = m_nodes[at].parent) {
                const int parent = neighbor(at, up);
                roomToChild(at, up, tree) += flow;
                roomToChild(parent, up ^ 1, tree) -= flow;
                if (roomToChild(parent, up ^ 1, tree) == 0)
                    abandon(at);
                at = parent;
            }
            m_gains[at] -= tree == Tree::Inside ? flow : -flow;
            if (m_gains[at] == 0)
                abandon(at);
        }
    }

    /// INT_MAX if the pixel descends from an orphan.
    int depthOf(int pixel)
    {
        int steps = 0, at = pixel;
        for (; m_nodes[at].time != m_time && m_nodes[at].parent < root; at = neighbor(at, m_nodes[at].parent))
            ++steps;
        if (m_nodes[at].parent == orphan)
            return INT_MAX;
        const int depth = steps + (m_nodes[at].parent == root ? 1 : m_nodes[at].depth);
        for (int step = 0; step < steps; ++step, pixel = neighbor(pixel, m_nodes[pixel].parent))
            m_nodes[pixel].time = m_time, m_nodes[pixel].depth = depth - step;
        return depth;
    }

    void adopt(int pixel)
    {
        Node &node = m_nodes[pixel];
        const auto isKin = [&](int way) {
            return hasNeighbor(pixel, way) && m_nodes[neighbor(pixel, way)].tree == node.tree;
        };
        const auto mayBeParent = [&](int way) { return roomToChild(neighbor(pixel, way), way ^ 1, node.tree) > 0; };
        int least = INT_MAX, best = orphan;
        for (int way = 0; way < 8; ++way) {
            if (const int depth = isKin(way) && mayBeParent(way) ? depthOf(neighbor(pixel, way)) : INT_MAX;
                depth < least)
                least = depth, best = way;
        }
        if (best != orphan) {
            node.parent = best, node.time = m_time, node.depth = least + 1;
            return;
        }
        for (int way = 0; way < 8; ++way) {
            if (isKin(way) && mayBeParent(way))
                activate(neighbor(pixel, way));
            if (isKin(way) && m_nodes[neighbor(pixel, way)].parent == (way ^ 1))
                abandon(neighbor(pixel, way));
        }
        node.tree = Tree::None;
    }

    QSize m_size;
    std::vector<int> m_gains;
    std::vector<Links> m_room;
    std::vector<Node> m_nodes;
    std::deque<int> m_active, m_orphans;
    int m_time = 0;
};

} // namespace

Labels minimumCut(QSize size, std::vector<int> gains, std::vector<Links> links)
{
    return MaximumFlow(size, std::move(gains), std::move(links)).run();
}

} // namespace pixkiln
