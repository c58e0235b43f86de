#pragma once

#include "editor/base/taskqueue.h"
#include "render/renderer.h"

#include <QImage>
#include <QTimer>

namespace pixkiln {

class Workspace;

struct StudiedPass {
    int index = 0; ///< Among the passes that run, where each round of a repeat counts.
    QString name;
    QSize size;                 ///< At full size.
    QImage picture;             ///< Small, in sRGB; null if the pass failed.
    double ms = 0;              ///< For a picture of PassStudy::timedSize().
    std::optional<Color> value; ///< Its pixel at the latest probe() position or, for a table, its first entry.
};

/// Renders each pass of one step separately, in its own worker, and again whenever the edit changes.
class PassStudy : public QObject
{
    Q_OBJECT

public:
    explicit PassStudy(Workspace *workspace, QObject *parent = nullptr);

    /// Selects the step to study. A null id stops the study.
    void setStep(const StepId &step);
    /// The passes that run with the step's current settings.
    const QList<StudiedPass> &passes() const { return m_passes; }
    /// A large picture is reduced for the study, to this size.
    QSize timedSize() const { return m_timedSize; }
    /// Reads each pass's unrounded value at the pixel that corresponds to `place` in the source picture.
    void probe(QPointF place);

Q_SIGNALS:
    void changed();

private:
    void restart();
    void study();
    void readValues();
    Renderer &renderer(const QString &device);

    Workspace *m_workspace;
    StepId m_step;
    QList<StudiedPass> m_passes;
    QSize m_timedSize;
    std::optional<QPointF> m_place;
    bool m_placeIsNew = false;
    QTimer m_lull;
    std::unique_ptr<Renderer> m_renderer; ///< Used only on the thread of m_tasks.
    TaskQueue m_tasks;
};

} // namespace pixkiln
