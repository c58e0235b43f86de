#pragma once

#include "core/plugin/filter.h"
#include "core/plugin/numbertype.h"

// How the arguments of a hand-written kernel are bound. docs/kernels.md describes each member under its manifest key.

namespace pixkiln {

/// How a kernel sees a picture's pixels.
struct PixelForm {
    /// Floats run from 0 to 1, and the others from 0 to 255.
    enum class Channel { Byte, Short, Float };

    Channel channel = Channel::Float;
    bool blueFirst = false; ///< The default, which the pass or the step can override.

    int bytes() const { return 4 << int(channel); }
    bool operator==(const PixelForm &) const = default;
};

struct KernelArgument {
    enum class Kind { Image, Pixels, Volume, Buffer, Local, Array, Sampler, Struct, Value };
    static constexpr int output = -1;

    Kind kind = Kind::Value;
    int index = output; ///< An index into the pass's inputs, volumes or buffers.
    NumberType type;
    QList<Expression> values; ///< The components of a Value or an Array, or the element count of a Local.
    QString name;             ///< The matrix parameter or computed array that fills an Array, if any.
    QList<KernelArgument> members;

    bool smooth = false;
    bool normalized = false;
    Edge edge = Edge::Clamp;
};

/// Launches `function` or, if that is empty, each of `launches` in turn. This is done `repeat` times.
struct KernelLaunch {
    QString function;
    QList<KernelArgument> arguments;
    QList<Expression> global; ///< If empty, there is one work-item per output pixel.
    QList<Expression> local;  ///< If empty, the driver chooses the work-group size.
    QList<KernelLaunch> launches;
    Expression repeat;
    int feed = -1; ///< The index of the input that receives the output's pixels between repeats.
};

struct ScratchBuffer {
    enum class Show { No, Numbers, Json, Gray };

    QString name;
    NumberType type;
    Expression count;
    Show show = Show::No;
    Expression white; ///< For Show::Gray, the value shown as white. Null means the largest value.
};

struct KernelPass {
    struct Input {
        QString name;
        PixelForm form;

        bool operator==(const Input &) const = default;
    };
    /// A name in the source and its replacement: `number`, or `text` if `number` is null.
    struct Replacement {
        QString name;
        Expression number;
        QString text;
    };

    QList<Input> inputs;
    QStringList volumes; ///< LUT and image list parameters.
    QList<ScratchBuffer> buffers;
    PixelForm output;
    bool startsAsCopy = false;
    /// The manifest sets the output's initial contents, so unwritten pixels are taken to be intended.
    bool hasExplicitStart = false;
    bool clampOutput = true;
    ChannelOrder order = ChannelOrder::Usual;

    QStringList includes;
    QList<Replacement> defines;
    QList<Replacement> substitutions;
    QStringList functions; ///< Every function that a launch names.
    KernelLaunch launch;

    /// Whether blue comes before red in `form`, in a step whose channel order is `stepOrder`.
    bool hasBlueFirst(PixelForm form, ChannelOrder stepOrder) const;
    /// `launch` and all the launches within it.
    QList<const KernelLaunch *> allLaunches() const;
    /// Whether a kernel gets that input, or the output, as a plain buffer of pixels.
    bool passesAsPixels(int index) const;
};

/// The order that swaps red and blue for the filter's first kernel.
ChannelOrder swappedOrder(const Filter &filter);

} // namespace pixkiln
