#pragma once

class QMenuBar;
class QWidget;

namespace pixkiln {

// Windows that only inform. None of them blocks.

/// The shortcuts of every action in `menus`, and the keys of the canvas and the controls.
void showShortcuts(QWidget *parent, const QMenuBar &menus);

} // namespace pixkiln
