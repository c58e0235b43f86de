#pragma once

#include "core/image/image.h"
#include "core/plugin/filter.h"
#include "plan/schedule.h"

#include <QRect>

#include <deque>
#include <unordered_map>
#include <variant>

namespace pixkiln {

/// How a device buffer holds pixels. The numeric values must match kernels/header/picture.cl.
enum class Format {
    Bits8, ///< The first three match the values of Depth.
    Bits16,
    Float,
    Planar, ///< Four floats per pixel, with each row stored as four planes, one per channel. Area functions read this.
    Gray,   ///< One float per pixel. Reading gives an opaque gray, and writing stores the red channel.
};

constexpr int bytesPerPixel(Format format)
{
    return format == Format::Bits8 || format == Format::Gray ? 4 : format == Format::Bits16 ? 8 : 16;
}

/// What a Format::Planar buffer has beyond its pixels, so that a vector may start at its last value.
constexpr int planarSlackBytes = 64;

using NodeId = int;
struct KernelCall;

/// A part of a node's output, and the part of an input that is read for it.
struct Patch {
    QRect made, read;
};

/// Which region of an input a node reads to compute a region of its output.
struct Footprint {
    Matrix3 toInput;
    QSize reach{0, 0}; ///< The halo around the region that `toInput` maps to.
    Edge edge = Edge::Clamp;
    bool whole = false;  ///< The node reads the whole input, whatever the output region.
    bool sparse = false; ///< Each output pixel reads only a few pixels, so the region's size does not reflect the cost.
    /// If there are any, the node reads only what those that it is making ask for, and the members above do not count.
    std::vector<Patch> patches;
};

struct Input {
    /// How the pixels reach the code that reads them.
    enum class Access {
        Schedule,    ///< The kernel reads the buffer itself, as `in0`.
        Pixel,       ///< The function gets the input's Pixel at the same position as an argument.
        PackedPixel, ///< Like Pixel, but as the 32 bits of an 8-bit pixel.
        Area,        ///< The function gets the Area around the same position as an argument.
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
    FilterPtr filter; ///< Null for the engine's own functions.
    const Pass *pass = nullptr;
    /// For a plugin's function, the initializer of its Params. "$0" stands for `constants`, and "$1", "$2" and so on
    /// for the node's pictures.
    QString params;
    bool fixedReach = false; ///< The reach can be compiled in, since any change to it also changes `params`.
    bool unrolls = false;    ///< On a CPU, all its loops are to be unrolled.
    double scale = 1;        ///< The value of Place::scale.
    /// It runs in a form for a CPU: a function in vector form, or a kernel whose images are buffers.
    bool isRewritten = false;
};

/// Where a node's pixels are stored for its readers.
enum class Storage {
    Tile,                 ///< In a buffer for one tile, or in no buffer if the node is fused.
    Exact,                ///< In a buffer that holds exactly the region that the node's only reader needs.
    Padded,               ///< Like Exact, but the region may extend beyond the picture.
    Materialized,         ///< In one buffer that is computed once and shared by all tiles.
    MaterializedIfItFits, ///< Materialized if the device has room, and otherwise computed per tile.
    Untiled,              ///< In one buffer that is filled by one launch.
};

/// A picture in the graph, and how it is computed from other nodes.
struct Node {
    /// The pixels are computed by one of our schedules, uploaded from an Image, or computed by a plugin's hand-written
    /// kernel.
    std::variant<Schedule, Image, std::shared_ptr<const KernelCall>> maker;
    Function function;
    std::vector<Input> inputs;

    QSize size;
    Format format = Format::Float;
    Storage storage = Storage::Tile;
    bool opaque = false;

    QList<StepId> steps; ///< The steps that the node belongs to; none for a conversion.
    QString label;
    size_t hash = 0; ///< Equal hashes mean equal pixels, even across requests.

    /// Each of these is null unless the node is made that way.
    const Schedule *schedule() const { return std::get_if<Schedule>(&maker); }
    const Image *source() const { return std::get_if<Image>(&maker); }
    const KernelCall *kernelCall() const;

    Fusion fusion() const { return schedule() ? schedule()->fusion : Fusion::Never; }
    bool isForOneReader() const { return storage == Storage::Exact || storage == Storage::Padded; }
    bool calls(QStringView engineFunction) const { return !function.filter && function.name == engineFunction; }
    /// How far the node's function reads around each pixel.
    QSize reach() const { return inputs.empty() ? QSize(0, 0) : inputs.front().footprint.reach; }
};

/// Nodes in topological order. Adding a node that is equal to an existing one returns the existing node's id.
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
