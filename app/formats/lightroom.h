#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

struct ImportedLook {
    Recipe recipe;  ///< It has a name.
    QString notice; ///< Says that the look is an approximation, and lists the settings that were left out.
};

/// By the name's ending.
bool isLightroomPreset(const QString &path);

/// Translates a preset of Lightroom or Camera Raw. resources/importers/lightroom.json says which settings become which
/// steps.
Result<ImportedLook> importLightroomPreset(const QString &path, const Filters &filters);

} // namespace pixkiln
