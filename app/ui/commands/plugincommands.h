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

    /// `paths` without the bundles, plugins' folders and bare kernels.
    static QStringList others(QStringList paths);
    /// Installs the bundles among `paths`. The other plugins are linked, and become steps.
    void take(const QStringList &paths);

private:
    void installBundle(const QString &path);
    void addStep(const QString &path);

    WorkshopCommands *m_workshop;
    QPointer<PluginManager> m_manager;
};

} // namespace pixkiln
