#pragma once

#include "core/plugin/blocksignature.h"
#include "core/plugin/parameter.h"

#include <QHash>
#include <QMap>

namespace pixkiln {

/// What a pass finds beyond the picture. The numbers are shared with kernels/engine/picture.cl.
enum class Edge { Clamp, Wrap, Mirror, Transparent };

/// Where a hand-written kernel finds red and blue. Usual is R, G, B, A in images and floats, and B, G, R, A in bytes,
/// unless the plugin says otherwise.
enum class ChannelOrder { Usual, Rgba, Bgra };

/// "usual", "rgba" and "bgra".
const QStringList &channelOrderNames();

struct KernelPass;

/// One operation of a filter. docs/plugin-reference.md describes each member as a manifest spells it.
struct Pass {
    enum class Kind { Point, Generate, Area, Warp, Transform, Block, Kernel };

    Kind kind = Kind::Point;
    QString source;
    QString function;
    QStringList inputs;   ///< Read at or around the output's place. Empty: the result of the pass before.
    QStringList pictures; ///< Read anywhere, through Params.
    QString output;
    Expression when;

    bool linear = false;
    bool premultiplied = false;
    bool perChannel = false; ///< Each color channel depends on itself alone, and alpha stays.
    Edge edge = Edge::Clamp;
    std::array<Expression, 2> reach; ///< Null: the whole input.
    std::array<Expression, 2> size;  ///< Null: the input's.
    QStringList specialize;          ///< Whole numbers that a fused program may take as constants.

    std::array<Expression, 9> matrix; ///< Transform: output place to input place.

    BlockUse block; ///< Of Kind::Block.

    std::shared_ptr<const KernelPass> kernel; ///< Of Kind::Kernel; see core/plugin/kernelpass.h.

    bool isStatistic() const { return block.makes(BlockSignature::Output::Table); }
    /// Whether the output is numbers, whose size does not follow the zoom, rather than a picture.
    bool makesTable() const { return isStatistic() || (kind == Kind::Generate && !size[0].isNull()); }
};

/// A canvas tool that sets some of a filter's parameters.
struct Tool {
    enum class Kind {
        None,
        Crop,       ///< x, y, width and height in pixels; a width or height of 0 reaches the edge.
        Straighten, ///< The angle that turns the picture clockwise.
        Corners,    ///< Four points, clockwise from the top left.
    };
    Kind kind = Kind::None;
    QStringList parameters;
};

/// A plugin, parsed and checked.
struct Filter {
    QString id;
    QString version;
    QString name;
    QString category;
    QString description;
    QString author;
    QString license;
    QStringList keywords;       ///< Other words that people search for it by.
    bool needsFullSize = false; ///< A reduced preview cannot show what it does.
    Tool tool;
    QJsonObject example; ///< Values with a plainly visible effect, where the defaults have none.
    QList<Parameter> parameters;
    QMap<QString, Expression> lets; ///< Named formulas, for expressions and Params.
    QList<Pass> passes;

    QString folderName;           ///< What messages call the plugin's folder.
    QMap<QString, QString> files; ///< plugin.json and the OpenCL sources, by their path in the folder.
    QByteArray digest;            ///< Of `files`.
    bool builtIn = false;         ///< Shipped with Pixkiln, rather than a stranger's code.

    const Parameter *parameter(const QString &parameterId) const;
    QStringList parameterIds() const;
    /// Whether some pass moves the picture or changes its size.
    bool changesGeometry() const;
    /// Whether some pass is a hand-written kernel, to which a step's `order` applies.
    bool hasKernel() const;
};

using FilterPtr = std::shared_ptr<const Filter>;
/// Filters by the id that steps name them with.
using Filters = QHash<QString, FilterPtr>;

} // namespace pixkiln
