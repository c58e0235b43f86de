#pragma once

class QWidget;

namespace pixkiln {

/// Makes the tool buttons of `bar` that have a label beside their icon show only the icon when the bar is too narrow
/// for them, instead of cutting the labels short. The last button loses its label first. Call this after adding the
/// buttons.
void dropLabelsWhenNarrow(QWidget *bar);

} // namespace pixkiln
