#pragma once

#include "core/plugin/filter.h"
#include "core/plugin/numbertype.h"

// How a hand-written kernel is bound. docs/kernels.md describes each member as a manifest spells it.

namespace pixkiln {

/// How a kernel sees a picture's pixels.
struct PixelForm {
    /// Floats run from 0 to 1, and the others from 0 to 255.
    enum class Channel { Byte, Short, Float };

    Channel channel = Channel::Float;
    bool blueFirst = false; ///< Unless the pass or the step says otherwise.

    int bytes() const { return 4 << int(channel); }
    bool operator==(const PixelForm &) const = default;
};

struct KernelArgument {
    enum class Kind { Image, Pixels, Volume, Buffer, Local, Array, Sampler, Struct, Value };
    static constexpr int output = -1;

    Kind kind = Kind::Value;
    int index = output; ///< Into the pass's inputs, volumes or buffers.
    NumberType type;
    QList<Expression> values; ///< The lanes of a Value or an Array, or the count of a Local.
    QString matrix;           ///< The parameter that fills an Array, if one does.
    QList<KernelArgument> members;

    bool smooth = false;
    bool normalized = false;
    Edge edge = Edge::Clamp;
};

/// A launch of `function`, or else of each of `launches`; `repeat` times over.
struct KernelLaunch {
    QString function;
    QList<KernelArgument> arguments;
    QList<Expression> global; ///< Empty: a work-item for each pixel of the output.
    QList<Expression> local;  ///< Empty: as the driver likes.
    QList<KernelLaunch> launches;
    Expression repeat;
    int feed = -1; ///< The input that takes the output's pixels between rounds.
};

struct ScratchBuffer {
    enum class Show { No, Numbers, Json, Gray };

    QString name;
    NumberType type;
    Expression count;
    Show show = Show::No;
    Expression white; ///< Of Gray; null for the greatest value.
};

struct KernelPass {
    struct Input {
        QString name;
        PixelForm form;

        bool operator==(const Input &) const = default;
    };
    /// A name in the source, and what stands for it: a number, or else text.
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
    bool statesStart = false; ///< The manifest says how the output starts, so it knows that pixels stay unwritten.
    bool clampOutput = true;
    ChannelOrder order = ChannelOrder::Usual;

    QStringList includes;
    QList<Replacement> defines;
    QList<Replacement> substitutions;
    QStringList functions; ///< Each that a launch names.
    KernelLaunch launch;

    /// Whether `form` has blue where red usually is, in a step with `stepOrder`.
    bool hasBlueFirst(PixelForm form, ChannelOrder stepOrder) const;
};

/// The order that swaps red and blue for the filter's first kernel.
ChannelOrder swappedOrder(const Filter &filter);

} // namespace pixkiln
