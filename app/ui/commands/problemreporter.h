#pragma once

#include "ui/commands/commands.h"

namespace pixkiln {

enum class PreviewSlot;

/// Reports problems with plugins, steps and the device in the message bar, each with an action that can fix it.
class ProblemReporter : public Commands
{
    Q_OBJECT

public:
    explicit ProblemReporter(const CommandContext &context);

    /// The workshop lists the problems of the filter with this id, so the message bar leaves them out.
    void setIgnoredFilter(const QString &id);

Q_SIGNALS:
    void devicesWanted();
    void pluginsWanted();
    void codeWanted(const QString &id);

private:
    void reportUnloaded();
    void reportSteps();
    void reportMistakes();
    void reportDevice();
    void reportNotices(PreviewSlot slot);

    QString m_excused;
    QString m_reportedSteps;
    QString m_reportedMistakes;
    QStringList m_reportedNotices;
};

} // namespace pixkiln
