#pragma once

#include "core/base/jsonreader.h"
#include "core/recipe/savededit.h"

namespace pixkiln {

constexpr int recipeFormat = 2;

/// Reads the text of a recipe or a sidecar, of any format so far. Errors start with `fileName` and the line; a newer
/// format is Kind::Unsupported. The values of steps that `filters` knows are checked and completed; other steps are
/// kept as they are. Steps without an id get one. Paths stay as written.
Result<SavedEdit> parseEdit(const QString &text, const QString &fileName, const Filters &filters);
/// The same, for the version in use.
Result<Recipe> parseRecipe(const QString &text, const QString &fileName, const Filters &filters);

/// UTF-8 text that those read back as it was.
QByteArray editText(const SavedEdit &edit);
QByteArray recipeText(const Recipe &recipe);

PictureIdentity readPictureIdentity(const JsonReader &json);
QJsonObject toJson(const PictureIdentity &picture);

/// One step, with its values unchecked, for files that hold steps in a structure of their own.
Step readStep(const JsonReader &json);
QByteArray stepText(const Step &step);

} // namespace pixkiln
