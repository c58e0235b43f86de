#pragma once

#include "core/request/timings.h"

#include <QWidget>

namespace pixkiln {

/// The color of one of a frame's timings, in the timeline and in the table below it. Each kernel has its own shade.
QColor timingColor(const Timing &timing, const Timings &frame);

/// A frame's work along a time axis, with a lane each for compiles, uploads, kernels and downloads.
class Timeline : public QWidget
{
    Q_OBJECT

public:
    explicit Timeline(QWidget *parent = nullptr);

    void setTimings(Timings timings);
    QSize sizeHint() const override { return {300, 4 * laneHeight() + fontMetrics().height()}; }

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    int laneHeight() const { return fontMetrics().height() + 1; }
    QRectF laneOf(Timing::Category category) const;
    QRectF barOf(const Timing &timing) const;

    Timings m_timings;
    qint64 m_startNs = 0, m_spanNs = 0;
};

/// The times of the latest frames as bars, the newest at the right.
class FramePlot : public QWidget
{
    Q_OBJECT

public:
    explicit FramePlot(QWidget *parent = nullptr);

    /// In milliseconds, oldest first.
    void setTimes(QList<double> times);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QList<double> m_times;
};

} // namespace pixkiln
