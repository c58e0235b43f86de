#pragma once

#include "core/plugin/scope.h"
#include "core/recipe/recipe.h"
#include "plan/graph.h"

namespace pixkiln {

/// The OpenCL declarations of a filter's Params struct and of the constants for its choices. All passes of the filter
/// share them.
QString paramsDeclaration(const Filter &filter);

/// What one pass's Params are made from.
struct ParamsContext {
    const Step &step;
    const Scope &scope;
    const ColorSpace &space;
    bool specialize; ///< Whether the values listed in Pass::specialize are compiled into the program as constants.
    const Assets *assets = nullptr; ///< With `specialize`, whether each LUT has a shaper and a cube is compiled in too.
    bool forCpu = false; ///< With `specialize`, a curve with few points becomes piecewise cubics instead of a table.
    bool dropsUnread =
        false; ///< The numbers in Pass::unread are given as 0, so that results stay cached when they change.
    bool keepsLoops = false; ///< Loops will not be unrolled, so Pass::specializesByDefault has no purpose.
};

/// The function of `pass`, with the constants that its Params are read from. The calling node's pictures must be
/// `pass.pictures`, followed by one for each LUT or spots parameter.
Function bindFunction(const FilterPtr &filter, const Pass &pass, const ParamsContext &context);

} // namespace pixkiln
