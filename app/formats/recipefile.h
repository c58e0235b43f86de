#pragma once

#include "core/recipe/savededit.h"

namespace pixkiln {

/// What a sidecar's name adds to its picture's.
constexpr QStringView sidecarEnding = u".pixkiln.json";

// In memory a recipe's paths are absolute. In a file they are relative to it, so that a folder can move as a whole.

Result<SavedEdit> readEditFile(const QString &path, const Filters &filters);
/// The version in use, if the file has several.
Result<Recipe> readRecipe(const QString &path, const Filters &filters);

/// What writeEditFile() writes.
QByteArray editFileText(const QString &path, SavedEdit edit, const Filters &filters);

/// These write atomically, and never overwrite a file of a newer format.
Result<> writeEditFile(const QString &path, SavedEdit edit, const Filters &filters);
Result<> writeRecipe(const QString &path, const Recipe &recipe, const Filters &filters);

/// `recipe` with its relative paths resolved against the folder of `path`. This is needed for steps whose filters were
/// loaded only after the recipe was read.
Recipe withFilesBeside(const QString &path, Recipe recipe, const Filters &filters);

} // namespace pixkiln
