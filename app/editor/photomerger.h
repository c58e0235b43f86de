#pragma once

#include "editor/base/taskqueue.h"

namespace pixkiln {

class Workspace;
enum class MergeKind;
struct Error;

/// Merges photos of a workspace in the background, into a new file beside them, and tells the user how it went.
class PhotoMerger : public QObject
{
    Q_OBJECT

public:
    explicit PhotoMerger(Workspace *workspace) : m_workspace(workspace) {}

    /// Only one merge runs at a time.
    void start(MergeKind kind, const QStringList &photos);
    /// No file is left behind, unless the merge was already complete.
    void cancel() { m_stop.request_stop(); }
    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void busyChanged();
    void progressed(double fraction);

private:
    struct Outcome;

    void show(const Outcome &outcome);
    void reportFailure(const Error &error);

    Workspace *m_workspace;
    std::stop_source m_stop;
    TaskQueue m_tasks;
};

} // namespace pixkiln
