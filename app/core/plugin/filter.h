#pragma once

#include "core/plugin/blocksignature.h"
#include "core/plugin/parameter.h"

#include <QHash>
#include <QMap>
#include <QSet>

namespace pixkiln {

/// What a pass reads outside the picture's bounds. The numeric values must match kernels/engine/picture.cl.
enum class Edge { Clamp, Wrap, Mirror, Transparent };

/// The channel order that a hand-written kernel sees. `Usual` means R, G, B, A for images and float buffers and B, G,
/// R, A for byte buffers, unless the plugin specifies an order.
enum class ChannelOrder { Usual, Rgba, Bgra };

/// "usual", "rgba" and "bgra".
const QStringList &channelOrderNames();

struct KernelPass;

/// Runs the `passCount` passes that follow it in Filter::passes once for each value of a counter.
struct Repeat {
    QString counter; ///< May be empty.
    Expression from, to, step;
    int passCount = 0;
};

/// One operation of a filter. docs/plugin-reference.md describes each member under its manifest key.
struct Pass {
    enum class Kind { Point, Generate, Area, Warp, Transform, Block, Kernel, Repeat };

    Kind kind = Kind::Point;
    QString source;
    QString function;
    QStringList inputs;   ///< Read at or near the output pixel. If empty, the pass reads the previous pass's result.
    QStringList pictures; ///< Pictures that the pass can read at any position, through Params.
    QString output;
    /// For each of these names that has a subscript, such as "level[i + 1]", the expression in its brackets.
    QHash<QString, Expression> subscripts;
    Expression when;

    /// "mask", or the id of a spots parameter. A point pass then changes nothing away from those, and a table has a
    /// row for each dab. Either reads its `pictures` only near them.
    QString within;

    /// If set, the pass runs only on the full-size picture. A preview of this scale or less gets its first input
    /// instead.
    std::optional<double> fullSizeAbove;

    int channels = 0; ///< 1 or 4 if the output is that many numbers a pixel, rather than a color.
    bool linear = false;
    bool premultiplied = false;
    bool perChannel = false; ///< Each output channel depends only on the same input channel, and alpha is unchanged.
    Edge edge = Edge::Clamp;
    std::array<Expression, 2> reach;   ///< How far the pass reads around a pixel. Null means the whole input.
    std::array<Expression, 2> size;    ///< The output size. Null means the input's size.
    QStringList specialize;            ///< Integer values that a fused program may compile in as constants.
    bool specializesByDefault = false; ///< The manifest has no such list, so it has the names in `reach`.
    /// The parameters, lets and counters that `source` never names. Changing them does not make the pass run again.
    QSet<QString> unread;

    std::array<Expression, 9> matrix; ///< For Kind::Transform: maps output positions to input positions.

    BlockUse block; ///< For Kind::Block.
    Repeat repeat;  ///< For Kind::Repeat.

    std::shared_ptr<const KernelPass> kernel; ///< For Kind::Kernel; see core/plugin/kernelpass.h.

    bool isStatistic() const { return block.makes(BlockSignature::Output::Table); }
    /// Whether the output is a table of numbers rather than a picture. A table's size does not depend on the zoom.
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

/// What to tell the user about settings that work, but probably not as intended.
struct Warning {
    Expression when;
    QString text;
};

/// Numbers that the host computes, for Params or for a kernel's argument. `entry` may use the name `index`.
struct ComputedArray {
    Expression count, entry;
};

/// An eyedropper that sets parameters from a color of the step's input.
struct Picker {
    QString label;
    /// By parameter id. The expressions know `picked.r`, `picked.g` and `picked.b`, in linear light.
    QMap<QString, Expression> sets;
};

struct Filter;

/// How a filter chooses its own values for a picture.
struct Automatic {
    QStringList sets; ///< Parameter ids.
    /// Ends with a table of one row, which has a value in red for each of `sets`. Null if the filter has no Auto.
    std::shared_ptr<const Filter> measure;
};

/// A plugin, parsed and checked.
struct Filter {
    /// The steps that a picture may start with, in their order. See core/recipe/startingsteps.h.
    enum class Role { None, Develop, Retouch, Adjust };

    QString id;
    QString version;
    QString name;
    QString category;
    QString description;
    QString author;
    QString license;
    QStringList keywords;       ///< Extra search terms for the filter.
    bool needsFullSize = false; ///< A reduced preview cannot show the filter's effect.
    Role role = Role::None;
    /// The step's mask says what to work on, and the passes read it as the picture "mask". It does not limit the
    /// result.
    bool takesMask = false;
    Tool tool;
    Picker picker;
    Automatic automatic;
    QJsonObject example; ///< Values with a clearly visible effect, if the defaults have none.
    QList<Parameter> parameters;
    QMap<QString, Expression> lets; ///< Named formulas, for expressions and Params.
    QMap<QString, ComputedArray> arrays;
    QMap<QString, Expression>
        gives;            ///< New values of the names that start with "light.", for the steps after this one.
    QStringList counters; ///< Those of all repeats.
    QList<Pass> passes;
    QList<Warning> warnings;

    QString folderName;           ///< The name of the plugin's folder, as shown in messages.
    QMap<QString, QString> files; ///< plugin.json and the sources, all as OpenCL, by their path in the folder.
    QByteArray digest;            ///< A hash of `files`.
    bool builtIn = false;         ///< Shipped with Pixkiln, as opposed to third-party code.

    /// Also finds a parameter by one of its former ids.
    const Parameter *parameter(const QString &parameterId) const;
    /// The first parameter of the type Spots; null if there is none.
    const Parameter *spots() const;
    QStringList parameterIds() const;
    /// Whether some pass moves the picture or changes its size.
    bool changesGeometry() const;
    /// Whether some pass is a hand-written kernel, to which a step's `order` applies.
    bool hasKernel() const;
};

using FilterPtr = std::shared_ptr<const Filter>;
/// Filters by the id that steps use to refer to them.
using Filters = QHash<QString, FilterPtr>;

/// The built-in filter that has `role`; null if there is none.
FilterPtr filterFor(Filter::Role role, const Filters &filters);

/// "level" for "level[i + 1]", and for "level".
QString withoutSubscript(const QString &pictureName);

} // namespace pixkiln
