#pragma once

#include "authoring/check.h"
#include "editor/base/taskqueue.h"

namespace pixkiln {

/// Runs the checks of `pixkiln plugin check` in the background.
class CheckRun : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// Checks the plugin at `path` on every device, and cancels any earlier check.
    void start(const QString &path);
    void cancel() { m_tasks.cancel(); }
    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void resultArrived(const pixkiln::CheckResult &result);
    /// A canceled check emits neither finished() nor failed().
    void finished(const pixkiln::CheckReport &report);
    /// The plugin does not load, or there is no device.
    void failed(const pixkiln::Error &error);

private:
    TaskQueue m_tasks;
};

} // namespace pixkiln
