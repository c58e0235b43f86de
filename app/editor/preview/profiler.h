#pragma once

#include "editor/base/taskqueue.h"
#include "render/timingreport.h"

namespace pixkiln {

class Previewer;

/// Records the timings of previews, and benchmarks the devices.
class Profiler : public QObject
{
    Q_OBJECT

public:
    static constexpr int keptFrames = 120;

    explicit Profiler(Previewer *previewer, QObject *parent = nullptr);

    /// The timings of the latest frame, tile by tile.
    const Timings &frame() const { return m_frame; }
    /// The recipe of the latest frame, whose steps the timings refer to.
    const Recipe &recipe() const { return m_recipe; }
    /// The latest compiles and upload, if the latest frame had none.
    const Timings &earlier() const { return m_earlier; }
    /// The milliseconds from request to pixels of the latest frames, oldest first.
    const QList<double> &frameTimes() const { return m_frameTimes; }
    /// The resource use of the worker that rendered the latest frame.
    const DeviceUse &use() const { return m_use; }

    /// In bytes a second; 0 until it is measured.
    double copyRate() const { return m_copyRate; }
    /// Measures copyRate(), once for each device.
    void measureCopyRate();

    /// Times `request` on every usable device.
    void race(const RenderRequest &request);
    void cancelRace() { m_race.cancel(); }

Q_SIGNALS:
    void changed();
    void raced(const QList<pixkiln::RaceEntry> &entries);
    void raceFailed(const pixkiln::Error &error);

private:
    void noteFrame(const Timings &timings, double frameMs);

    Previewer *m_previewer;
    Recipe m_recipe;
    Timings m_frame, m_earlier;
    QList<double> m_frameTimes;
    DeviceUse m_use;
    double m_copyRate = 0;
    TaskQueue m_measuring;
    TaskQueue m_race;
};

} // namespace pixkiln
