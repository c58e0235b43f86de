#pragma once

#include "source/shaders/spirv.h"

#include <QStringList>

#include <functional>

namespace pixkiln::shaders {

/// A value as OpenCL expressions, one for each of its scalars. A matrix is its columns, one after another.
using Scalars = QStringList;

struct Operation {
    const Instruction &instruction;
    const Module &module;
    std::function<Scalars(Id)> valueOf;
    /// Computes a float once, and returns its name.
    std::function<QString(const QString &)> keep;
};

/// The result of an instruction that touches neither memory nor textures. Throws a Refusal for one that is not known.
Scalars calculate(const Operation &operation);

} // namespace pixkiln::shaders
