#pragma once

#include <QLabel>

class QAction;

namespace pixkiln {

class Workspace;

/// The shooting data of the open picture, in a corner of `canvas` while `toggle` is checked.
QLabel *addShootingOverlay(Workspace *workspace, QAction *toggle, QWidget *canvas);

} // namespace pixkiln
