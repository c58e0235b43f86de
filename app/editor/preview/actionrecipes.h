#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

/// The steps behind one of the editor's commands, from resources/actions. So no code needs to know a filter's id. It is
/// empty if the file is missing.
Recipe actionRecipe(const QString &name);

} // namespace pixkiln
