#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

// A step as the command line spells it: ID[:name=value,...].

/// The ID: all before the first colon that `name=` follows.
QString stepTextId(const QString &text);

/// Whether an ID is the path of a plugin rather than its id.
bool isPluginPath(const QString &id);

/// The completed step that `text` describes; `filter` is what its ID names. Beside the filter's parameters it takes
/// `opacity`, `blend`, `mask` and `order`.
Result<Step> parseStepText(const QString &text, const Filter &filter);

} // namespace pixkiln
