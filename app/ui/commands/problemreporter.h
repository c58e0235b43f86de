#pragma once

#include "ui/commands/commands.h"

namespace pixkiln {

enum class Layer;

/// Puts what goes wrong with plugins, steps and the device in the message bar, each with its way out.
class ProblemReporter : public Commands
{
    Q_OBJECT

public:
    explicit ProblemReporter(const CommandContext &context);

    QAction *const listPlugins = make("listPlugins", tr("&Installed plugins…"));
    QAction *const openPluginFolder = make("openPluginFolder", tr("Open the plugin &folder"));

Q_SIGNALS:
    void devicesWanted();

private:
    void reportUnloaded();
    void reportSteps();
    void reportDevice();
    void reportNotices(Layer layer);

    QString m_reportedSteps;
    QStringList m_reportedNotices;
};

} // namespace pixkiln
