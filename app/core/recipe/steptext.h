#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

// The command-line syntax of a step: ID[:name=value,...].

/// The ID, which is everything before the first colon that is followed by `name=`.
QString stepTextId(const QString &text);

/// Whether an ID is the path of a plugin rather than its id.
bool isPluginPath(const QString &id);

/// The completed step that `text` describes; `filter` is what its ID names. Besides the filter's parameters, the text
/// may set `opacity`, `blend`, `mask` and `order`.
Result<Step> parseStepText(const QString &text, const Filter &filter);

} // namespace pixkiln
