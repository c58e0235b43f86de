#pragma once

#include "source/shaders/arithmetic.h"

namespace pixkiln::shaders {

/// How a fragment shader reads the step's input.
struct InputUse {
    QSet<Id> ownSamples;         ///< The instructions that certainly read the pixel that is being made.
    bool readsElsewhere = false; ///< Some other instruction may read that picture too.
};

/// `bindings` has the values of the uniforms and inputs. In them, `u` and `v` are the pixel's place as fractions, `x`
/// and `y` the same in pixels, `width` and `height` the picture's size, and `input` is the texture in question.
InputUse findInputUse(const Module &module, const QHash<Id, Scalars> &bindings, const QString &input);

} // namespace pixkiln::shaders
