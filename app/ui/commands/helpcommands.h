#pragma once

#include "ui/commands/commands.h"

#include <QPointer>

namespace pixkiln {

/// The manual, the list of shortcuts, and what a bug report needs.
class HelpCommands : public Commands
{
    Q_OBJECT

public:
    explicit HelpCommands(const CommandContext &context);

    QAction *const manual = make("manual", tr("&Manual"), "Shift+F1");
    QAction *const shortcuts = make("shortcuts", tr("&Keyboard shortcuts"), "F1");
    QAction *const diagnostics = make("copyDiagnostics", tr("Copy &diagnostics"));
    QAction *const about = make("about", tr("&About Pixkiln"));

private:
    void showManual();

    QPointer<QWidget> m_manual;
};

} // namespace pixkiln
