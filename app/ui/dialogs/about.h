#pragma once

class QWidget;

namespace pixkiln {

class Previewer;
class Workspace;

/// The version, and the libraries with their licenses.
void showAbout(QWidget *parent);

/// Puts on the clipboard what a bug report needs, and shows it. The report names no picture and no folder.
void copyDiagnostics(QWidget *parent, Workspace &workspace, const Previewer &previewer);

} // namespace pixkiln
