#pragma once

#include "core/plugin/scope.h"
#include "core/recipe/recipe.h"
#include "plan/graph.h"

namespace pixkiln {

/// The OpenCL declarations of a filter's Params and of its choices' names. All its passes share them.
QString paramsDeclaration(const Filter &filter);

/// What one pass's Params are made from.
struct ParamsContext {
    const Step &step;
    const Scope &scope;
    const ColorSpace &space;
    bool specialize; ///< Whether the values that the pass names in `specialize` become part of the program.
    const Assets *assets = nullptr; ///< With `specialize`, so does the kind of each LUT.
    bool forCpu = false;            ///< With `specialize`, a curve of few points is then cubics rather than a table.
};

/// The function of `pass`, with the constants that its Params are read from. The pictures of the node that calls it
/// must be those of `pass.pictures`, then one for each LUT parameter.
Function bindFunction(const FilterPtr &filter, const Pass &pass, const ParamsContext &context);

} // namespace pixkiln
