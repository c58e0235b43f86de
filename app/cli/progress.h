#pragma once

#include "core/request/request.h"

#include <QElapsedTimer>
#include <QSet>

#include <mutex>

namespace pixkiln::cli {

/// The progress line at the bottom of a terminal. It is not shown if standard error is not a terminal. It is
/// thread-safe, and all messages must go through it so that they do not garble the line.
class Progress
{
public:
    explicit Progress(qsizetype files);
    ~Progress();
    Q_DISABLE_COPY_MOVE(Progress)

    /// The fraction rendered, for a job of a single file.
    void setRendered(double fraction);
    /// Prints a rendering's notices (each only once per job), its kernels' printf output, and its readbacks. Readbacks
    /// name their `input` if the job has several, and stay off standard output if `output` is written there.
    void rendered(const Rendering &rendering, const QString &input, const QString &output);
    void fileDone(const QStringList &notices);
    void fileFailed(const Error &error);

private:
    void erase();
    void draw();

    std::mutex m_mutex;
    QElapsedTimer m_clock;
    QSet<QString> m_told;
    qsizetype m_files;
    qsizetype m_done = 0;
    double m_fraction = 0;
    bool m_onTerminal;
    bool m_drawn = false;
};

/// "0:07", "12:30" or "1:02:03".
QString durationText(double seconds);

} // namespace pixkiln::cli
