#pragma once

namespace pixkiln {

/// Tells screen readers the roles and values of the widgets that Pixkiln paints itself. Call it before making them.
void installAccessibility();

} // namespace pixkiln
