#pragma once

#include "core/image/image.h"
#include "core/plugin/filter.h"

#include <QRect>

#include <bit>
#include <deque>
#include <unordered_map>

namespace pixkiln {

/// How a device buffer holds pixels: a Depth, or Planar for an area pass to read (kernels/header/picture.cl).
enum class Format { Bits8, Bits16, Float, Planar };

constexpr int bytesPerPixel(Format format)
{
    return format == Format::Bits8 ? 4 : format == Format::Bits16 ? 8 : 16;
}

using NodeId = int;
struct KernelCall;

/// What is sent to a kernel beside pixels. Whole numbers travel as their bits.
using Constants = std::vector<float>;

inline float intBits(qint64 value)
{
    return std::bit_cast<float>(int(value));
}

/// A function in OpenCL: a plugin's, or one in kernels/engine.
struct Function {
    QString name;
    FilterPtr filter; ///< Null for the engine's own.
    const Pass *pass = nullptr;
    /// For a plugin's, the initializer of its Params: "$0" stands for the node's constants, and "$1" on for its
    /// pictures.
    QString params;
    bool fixedReach = false; ///< No setting changes the reach without changing `params`.
};

/// Which part of its inputs a node reads for a part of its output.
struct Footprint {
    Matrix3 toInput;
    QSize reach{0, 0}; ///< Around the mapped part.
    Edge edge = Edge::Clamp;
    bool whole = false;
};

/// One direction of a resampling: output pixel i is centered on input place (i + 0.5) × ratio + offset.
struct Resampling {
    Pass::Resampling method = Pass::Resampling::Area;
    double ratio = 1;
    double offset = 0;
    double sigma = 0; ///< Above 0, the weights are a Gaussian of so many input pixels, whatever the method.

    /// How far from that place the weights reach.
    double support() const;
    /// The constants of kernels/schedules/resample.cl, for `count` output pixels.
    Constants table(int count, Edge edge) const;
    /// Those of kernels/schedules/resamplefours.cl.
    Constants tableByFours(int count, Edge edge) const;
};

/// One picture, and how it is made from others.
struct Node {
    /// Most are a file of kernels/schedules.
    enum class Kind {
        Source,
        Point,
        Warp,
        Gaussian,
        Resample,
        Window,
        Box,
        Extreme,
        SmallMedian,
        WideMedian,
        Median,
        Pad,
        Histogram,
        Reduce,
        Kernel
    };

    Kind kind = Kind::Point;
    QSize size;
    Format format = Format::Float;
    std::vector<NodeId> inputs;   ///< Read by `footprint`.
    std::vector<NodeId> pictures; ///< Read anywhere.
    Footprint footprint;

    Image source;
    Function function;                      ///< Of Point, Warp and Kernel.
    std::shared_ptr<const KernelCall> call; ///< Of Kernel.
    Constants constants;
    double scale = 1;                     ///< For the function's Place.
    std::optional<Resampling> resampling; ///< Stands for constants that are worth making only if the node runs.
    bool down = false;                    ///< The direction of Resample, Window and Extreme.
    QString defines;                      ///< For the schedule.

    bool opaque = false;
    bool noFusion = false;     ///< Fused with nothing.
    bool materialized = false; ///< Made once for all tiles of those who read it.
    bool perTile = false;      ///< Made for exactly the region that its one reader needs.
    bool untiled = false;      ///< Made whole, in one launch.

    QList<StepId> steps; ///< Those it does the work of; none for a conversion.
    QString label;
    size_t hash = 0; ///< Equal for equal pixels, also between requests.

    /// Whether its schedule can run point functions on each pixel that it makes.
    bool canFuseEpilogue() const;
    /// Whether it takes 8-bit pixels through a table that per-channel passes have made.
    bool looksUpLevels() const { return !function.filter && function.name == u"pk_look_up_levels"; }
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
