#pragma once

class QWidget;

namespace pixkiln {

// Helpers for widgets whose children are created and deleted at run time.

/// Removes `widget` from its window at once and deletes it later, since it may be in the middle of a signal. Its
/// children's signals are blocked, so a field that loses the focus this way cannot edit a step that is gone.
void retire(QWidget *widget);

/// Makes Tab go through `form` in reading order, at the form's own place in the window rather than at the very end.
void orderFocus(QWidget *form);

} // namespace pixkiln
