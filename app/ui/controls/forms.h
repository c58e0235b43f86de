#pragma once

class QWidget;

namespace pixkiln {

// For widgets whose children come and go.

/// Takes `widget` out of its window at once and deletes it later, since it may be in the middle of a signal. From now
/// on nothing in it signals, so a field that loses the focus this way cannot edit a step that is gone.
void retire(QWidget *widget);

/// Makes Tab go through `form` in reading order, at the form's own place in the window rather than at the very end.
void orderFocus(QWidget *form);

} // namespace pixkiln
