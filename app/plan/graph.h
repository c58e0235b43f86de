#pragma once

#include "core/image/image.h"
#include "core/plugin/filter.h"
#include "plan/schedule.h"

#include <QRect>

#include <deque>
#include <unordered_map>
#include <variant>

namespace pixkiln {

/// How a device buffer holds pixels. The numbers are shared with kernels/header/picture.cl.
enum class Format {
    Bits8, ///< These three are the same as a Depth.
    Bits16,
    Float,
    Planar, ///< Four floats a pixel, with each channel of a row in a run of its own, for an area function to read.
    Gray,   ///< One float a pixel. It reads as an opaque gray, and is written from red.
};

constexpr int bytesPerPixel(Format format)
{
    return format == Format::Bits8 || format == Format::Gray ? 4 : format == Format::Bits16 ? 8 : 16;
}

using NodeId = int;
struct KernelCall;

/// Which part of one input a node reads for a part of its output.
struct Footprint {
    Matrix3 toInput;
    QSize reach{0, 0}; ///< Around the mapped part.
    Edge edge = Edge::Clamp;
    bool whole = false; ///< All of the input, whatever the part.
    bool sparse =
        false; ///< Only a few pixels of that part for each output pixel, so its size says nothing of the cost.
};

struct Input {
    /// How the pixels reach the code that reads them.
    enum class Access {
        Schedule,    ///< The kernel reads the buffer itself, as `in0`.
        Pixel,       ///< An argument of the function: the Pixel at its place.
        PackedPixel, ///< The same, as the bits of an 8-bit pixel.
        Area,        ///< An argument of the function: the Area around its place.
        Picture,     ///< A Picture in the function's Params.
    };

    NodeId node = -1;
    Access access = Access::Schedule;
    Footprint footprint;
};

/// A function in OpenCL: a plugin's, or one in kernels/engine.
struct Function {
    QString name; ///< Empty if the node has none.
    Constants constants;
    FilterPtr filter; ///< Null for the engine's own.
    const Pass *pass = nullptr;
    /// For a plugin's, the initializer of its Params: "$0" stands for `constants`, and "$1" on for the node's pictures.
    QString params;
    bool fixedReach = false; ///< No setting changes the reach without changing `params`.
    double scale = 1;        ///< For its Place.
};

/// Where a node's pixels are kept on their way to those who read them.
enum class Storage {
    Tile,                 ///< Nowhere if the node is fused, and otherwise in a buffer for what one tile needs.
    Exact,                ///< In a buffer that holds just what the node's one reader needs.
    Padded,               ///< The same, and that may reach beyond the picture.
    Materialized,         ///< In one buffer that serves all tiles.
    MaterializedIfItFits, ///< The same where the device can, since that only saves work.
    Untiled,              ///< In one buffer that is filled by one launch.
};

/// One picture, and how it is made from others.
struct Node {
    /// It is uploaded, or computed by one of our schedules, or computed by a plugin's hand-written kernel.
    std::variant<Schedule, Image, std::shared_ptr<const KernelCall>> maker;
    Function function;
    std::vector<Input> inputs;

    QSize size;
    Format format = Format::Float;
    Storage storage = Storage::Tile;
    bool opaque = false;

    QList<StepId> steps; ///< Those it does the work of; none for a conversion.
    QString label;
    size_t hash = 0; ///< Equal for equal pixels, also between requests.

    /// Each of these is null unless the node is made that way.
    const Schedule *schedule() const { return std::get_if<Schedule>(&maker); }
    const Image *source() const { return std::get_if<Image>(&maker); }
    const KernelCall *kernelCall() const;

    Fusion fusion() const { return schedule() ? schedule()->fusion : Fusion::Never; }
    bool isForOneReader() const { return storage == Storage::Exact || storage == Storage::Padded; }
    bool calls(QStringView engineFunction) const { return !function.filter && function.name == engineFunction; }
    /// How far its function reads around its place.
    QSize reach() const { return inputs.empty() ? QSize(0, 0) : inputs.front().footprint.reach; }
};

/// Nodes, each after those that it reads. A node that is there already is not added again.
class Graph
{
public:
    NodeId add(Node node);
    const Node &operator[](NodeId id) const { return m_nodes[id]; }
    int size() const { return int(m_nodes.size()); }

private:
    std::deque<Node> m_nodes; ///< References stay valid as it grows.
    std::unordered_map<size_t, NodeId> m_byHash;
};

} // namespace pixkiln
