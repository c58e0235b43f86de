#pragma once

#include "editor/base/taskqueue.h"
#include "editor/workshop/diagnostic.h"
#include "editor/workshop/pluginfiles.h"
#include "render/renderer.h"

namespace pixkiln {

class Workspace;

/// The plugin that is being written, run as a step on the open picture.
///
/// Each saved version is first tried in a separate worker. The edit gets only versions that run, so the picture and its
/// sliders keep working while the source is broken.
class Workshop : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Closed,
        Building,
        Running, ///< The edit uses the version on disk.
        Stale,   ///< The version on disk fails, so the edit uses the last one that ran.
        Failed,
    };

    explicit Workshop(Workspace *workspace, QObject *parent = nullptr);

    /// Opens a plugin's folder or a bare kernel, after saving the open one. The plugin takes over the steps of the
    /// filter `replaced`, and a step is added if it has none. If no picture is open, the sample picture is opened.
    Result<> open(const QString &path, QString replaced = {});
    /// Saves, rebuilds, and adds a step for the plugin if it has none.
    Result<> run();
    /// Saves first, and stays open if that fails.
    Result<> close();
    PluginFiles *files() { return &m_files; }

    State state() const;
    /// The version that the edit uses; null if there is none yet.
    FilterPtr filter() const;
    /// The current step if it uses this plugin, or else the first step that does; null if there is none.
    StepId step() const;
    /// Errors first.
    QList<Diagnostic> diagnostics() const;
    /// The OpenCL that the engine wrote for the last version that ran.
    const QString &generated() const { return m_generated; }

    /// Saves, and writes the plugin as a bundle.
    Result<> share(const QString &bundlePath);

Q_SIGNALS:
    /// The result of any accessor above may have changed.
    void changed();

private:
    struct Build {
        FilterPtr filter; ///< Null if it does not load.
        std::optional<Error> error;
        QString generated;
    };

    Result<> finish();
    void build();
    Build tryVersion(const QString &path, RenderRequest request, const std::stop_token &stop);
    void adopt(const Build &built);
    void updateSteps(const Filter &filter, const QString &oldId);

    Workspace *m_workspace;
    PluginFiles m_files;
    QString m_id; ///< The filter id that the plugin's steps use.
    bool m_wantsStep = false;
    bool m_hasRun = false;
    std::optional<Error> m_error;
    QString m_generated;
    std::unique_ptr<Renderer> m_renderer; ///< Used only on the thread of m_tasks.
    TaskQueue m_tasks;
};

/// `step` converted to a step of `filter`. Values that are still valid are kept, and numbers out of range are clamped.
Step adaptedStep(Step step, const Filter &filter);

} // namespace pixkiln
