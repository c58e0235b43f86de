#pragma once

#include "core/recipe/geometry.h"
#include "core/request/request.h"
#include "plan/picture.h"

namespace pixkiln {

/// Everything needed to turn one pass of one step into nodes.
struct PassContext {
    Operations operations;
    const RenderRequest &request;
    const Step &step;
    FilterPtr filter;
    const PassLayout &layout;

    double scale;
    /// The scale of the step's result. It is below `scale` where a later pass enlarges this one.
    double resultScale;
    const StepGeometry &geometry;

    /// Returns the picture called `name`, rendered at `scale`. `resultScale` is as described above.
    std::function<TypedNode(const QString &name, double scale, double resultScale)> named;
    std::function<const Image &(const QString &path)> asset;
    /// Makes the plan fail, and blames the step.
    std::function<void(Error::Kind, const QString &)> complain;
};

TypedNode addPass(const PassContext &context);

} // namespace pixkiln
