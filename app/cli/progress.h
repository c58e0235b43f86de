#pragma once

#include "core/request/request.h"

#include <QElapsedTimer>
#include <QSet>

#include <mutex>

namespace pixkiln::cli {

/// The line at the bottom of a terminal that says how far a job is. It shows nothing elsewhere. Any number of threads
/// may use one, and must send their messages through it.
class Progress
{
public:
    explicit Progress(qsizetype files);
    ~Progress();
    Q_DISABLE_COPY_MOVE(Progress)

    /// For a job of one file, how far its rendering is.
    void setRendered(double fraction);
    /// Shows what came with the picture: notices, each once in a job; what kernels printed; and readbacks, which name
    /// their `input` if the job has several, and keep out of an `output` that is the standard output.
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
