#pragma once

#include "core/timings.h"

#include <QWidget>

namespace pixkiln {

/// The color that stands for a kind of work, in the chart and in the table below it.
QColor categoryColor(Timing::Category category);
QString categoryLabel(Timing::Category category);

/// One bar that splits a frame's time into compile, upload, kernels and download, with a legend.
class ProfileChart : public QWidget
{
    Q_OBJECT

public:
    explicit ProfileChart(QWidget *parent = nullptr);

    void setTimings(Timings timings);
    QSize sizeHint() const override { return {300, fontMetrics().height() + 18}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Timings m_timings;
};

} // namespace pixkiln
