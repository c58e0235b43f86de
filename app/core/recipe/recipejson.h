#pragma once

#include "core/base/jsonreader.h"
#include "core/recipe/savededit.h"

namespace pixkiln {

constexpr int recipeFormat = 2;

/// Parses a recipe or a sidecar in the current format or an older one. Errors start with `fileName` and the line; a
/// newer format is Kind::Unsupported. Steps whose filter is in `filters` are checked and completed, and other steps are
/// kept unchanged. Steps without an id get one. Paths are not resolved.
Result<SavedEdit> parseEdit(const QString &text, const QString &fileName, const Filters &filters);
/// Like parseEdit(), but returns only the recipe of the current version.
Result<Recipe> parseRecipe(const QString &text, const QString &fileName, const Filters &filters);

/// Serializes to UTF-8 text, which parseEdit() and parseRecipe() read back unchanged.
QByteArray editText(const SavedEdit &edit);
QByteArray recipeText(const Recipe &recipe);

PictureIdentity readPictureIdentity(const JsonReader &json);
QJsonObject toJson(const PictureIdentity &picture);

/// One step, with its values unchecked, for files that hold steps in a structure of their own.
Step readStep(const JsonReader &json);
QByteArray stepText(const Step &step);

} // namespace pixkiln
