#pragma once

#include "editor/base/taskqueue.h"
#include "render/renderer.h"

#include <QImage>
#include <QTimer>

namespace pixkiln {

class Workspace;

struct StudiedPass {
    int index = 0; ///< In the manifest.
    QString name;
    QSize size;                 ///< At full size.
    QImage picture;             ///< Small, in sRGB; null if the pass failed.
    double ms = 0;              ///< For a picture of PassStudy::timedSize().
    std::optional<Color> value; ///< At the place of the latest probe; of a table, its first entry.
};

/// Renders each pass of one step apart, in a worker of its own, and again when the edit changes.
class PassStudy : public QObject
{
    Q_OBJECT

public:
    explicit PassStudy(Workspace *workspace, QObject *parent = nullptr);

    /// -1 rests.
    void setStep(const StepId &step);
    /// Those that run with the step's settings.
    const QList<StudiedPass> &passes() const { return m_passes; }
    /// A large picture is reduced for the study, to this size.
    QSize timedSize() const { return m_timedSize; }
    /// Reads each pass's value, unrounded, where this place of the source picture lands.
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
    std::unique_ptr<Renderer> m_renderer; ///< Used on the thread of m_tasks alone.
    TaskQueue m_tasks;
};

} // namespace pixkiln
