#pragma once

#include "editor/base/taskqueue.h"
#include "editor/workshop/diagnostic.h"
#include "editor/workshop/pluginfiles.h"
#include "render/renderer.h"

namespace pixkiln {

class Workspace;

/// The plugin that is being written, as a step on the open picture.
///
/// Each saved version is first tried in a worker of its own. Only one that runs reaches the edit, so the picture and
/// its sliders go on working while the source is broken.
class Workshop : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Closed,
        Building,
        Running, ///< The edit has what is on disk.
        Stale,   ///< What is on disk fails, and the edit has the last version that ran.
        Failed,
    };

    explicit Workshop(Workspace *workspace, QObject *parent = nullptr);

    /// Opens a plugin's folder or a bare kernel, after saving the open one. The plugin takes over the steps of the
    /// filter `replaced`, or else gets a step if it has none. Without a picture, the sample opens.
    Result<> open(const QString &path, QString replaced = {});
    /// Saves, builds anew, and gives the plugin a step if it has none.
    Result<> run();
    /// Saves first, and stays open if that fails.
    Result<> close();
    PluginFiles *files() { return &m_files; }

    State state() const;
    /// The version that the edit has; null if there is none yet.
    FilterPtr filter() const;
    /// The current step if it is this plugin's, or else the first that is; -1 for none.
    StepId step() const;
    /// Errors first.
    QList<Diagnostic> diagnostics() const;
    /// The OpenCL that the engine wrote for the last version that ran.
    const QString &generated() const { return m_generated; }

    /// Saves, and writes the plugin as a bundle.
    Result<> share(const QString &bundlePath);

Q_SIGNALS:
    /// Any of the above may have another answer.
    void changed();

private:
    struct Build {
        FilterPtr filter; ///< Null if it does not load.
        std::optional<Error> error;
        QString generated;
    };

    void build();
    Build tryVersion(const QString &path, RenderRequest request, const std::stop_token &stop);
    void adopt(const Build &built);
    void updateSteps(const Filter &filter, const QString &oldId);

    Workspace *m_workspace;
    PluginFiles m_files;
    QString m_id; ///< What the plugin's steps name it by.
    bool m_wantsStep = false;
    bool m_hasRun = false;
    std::optional<Error> m_error;
    QString m_generated;
    std::unique_ptr<Renderer> m_renderer; ///< Used on the thread of m_tasks alone.
    TaskQueue m_tasks;
};

/// `step` as a step of `filter`. It keeps the values that still fit; a number out of range goes to the nearer limit.
Step adaptedStep(Step step, const Filter &filter);

} // namespace pixkiln
