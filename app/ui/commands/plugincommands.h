#pragma once

#include "ui/commands/commands.h"

#include <QPointer>

namespace pixkiln {

class PluginManager;
class WorkshopCommands;

/// Installing other people's plugins, and taking those that are dropped on the window.
class PluginCommands : public Commands
{
    Q_OBJECT

public:
    PluginCommands(const CommandContext &context, WorkshopCommands *workshop);

    QAction *const install = make("installPlugin", tr("Ins&tall a plugin…"));
    QAction *const manage = make("listPlugins", tr("M&anage plugins…"));
    QAction *const openFolder = make("openPluginFolder", tr("Open the plugin &folder"));

    /// Whether `path` is a bundle, a plugin's folder or a bare kernel.
    static bool canTake(const QString &path);
    /// Installs a bundle. Anything else is linked, and becomes a step.
    void take(const QString &path);

private:
    void installBundle(const QString &path);
    void addStep(const QString &path);

    WorkshopCommands *m_workshop;
    QPointer<PluginManager> m_manager;
};

} // namespace pixkiln
