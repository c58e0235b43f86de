#pragma once

#include "core/expression.h"

namespace pixkiln {

/// What one argument of a hand-written kernel receives.
struct KernelArgument {
    enum class Kind { Input, Output, Sampler, Int, Float };

    Kind kind = Kind::Float;
    int input = 0;       ///< Input: which of the pass's inputs.
    bool smooth = false; ///< Sampler: linear rather than nearest.
    Expression value;    ///< Int and Float.
};

struct KernelPass {
    QList<KernelArgument> arguments;
    bool clampOutput = true;
};

} // namespace pixkiln
