#pragma once

#include "core/recipe/savededit.h"

namespace pixkiln {

// In memory a recipe's paths are absolute. In a file they are relative to it, so that a folder can move as a whole.

Result<SavedEdit> readEditFile(const QString &path, const Filters &filters);
/// The version in use, if the file has several.
Result<Recipe> readRecipe(const QString &path, const Filters &filters);

/// These write the file whole or not at all, and never over one of a newer format.
Result<> writeEditFile(const QString &path, SavedEdit edit, const Filters &filters);
Result<> writeRecipe(const QString &path, const Recipe &recipe, const Filters &filters);

/// `recipe` with its relative paths starting from the folder of `path`, for steps whose filters came after reading.
Recipe withFilesBeside(const QString &path, Recipe recipe, const Filters &filters);

} // namespace pixkiln
