#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

constexpr int recipeFormat = 1;

/// Reads a recipe's text. Errors start with `fileName` and the line; a newer format is Kind::Unsupported. The values of
/// steps that `filters` knows are checked and completed; other steps are kept as they are. Paths stay as written.
Result<Recipe> parseRecipe(const QString &text, const QString &fileName, const Filters &filters);

/// UTF-8 text that parseRecipe() reads back as `recipe`.
QByteArray recipeText(const Recipe &recipe);

} // namespace pixkiln
