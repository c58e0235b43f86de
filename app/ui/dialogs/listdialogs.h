#pragma once

class QMenuBar;
class QWidget;

namespace pixkiln {

class Catalog;

// Windows that only inform. None of them blocks.

/// The plugins that did not load, each with its file, line and reason; then those that did.
void showPlugins(QWidget *parent, const Catalog &catalog);

/// The shortcuts of every action in `menus`, and the keys of the canvas and the controls.
void showShortcuts(QWidget *parent, const QMenuBar &menus);

} // namespace pixkiln
