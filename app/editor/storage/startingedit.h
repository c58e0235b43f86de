#pragma once

#include "editor/storage/editfiles.h"

namespace pixkiln {

/// Saves `recipe` as the edit of a picture that has just been made, so that it can be undone like any other change. A
/// picture that has an edit already keeps it, with a notice. Blocks.
Result<QStringList> saveStartingEdit(const QString &path, const Recipe &recipe, const EditPlaces &places);

} // namespace pixkiln
