#pragma once

#include "core/timings.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QTreeWidget;

namespace pixkiln {

class Previewer;
class ProfileChart;
class Workspace;

/// Chooses the OpenCL device, shows its limits, and says where the time of the latest frame went.
class DevicePanel : public QWidget
{
    Q_OBJECT

public:
    DevicePanel(Workspace *workspace, Previewer *previewer, QWidget *parent = nullptr);

    /// The latest frame's work, after the latest compiles and upload, which most frames do not repeat.
    const Timings &timings() const { return m_timings; }
    QSize sizeHint() const override { return {700, 150}; }
    QSize minimumSizeHint() const override { return {400, 150}; }

protected:
    void showEvent(QShowEvent *event) override;

private:
    void listDevices();
    void noteFrame(const Timings &timings);
    void listTimings();

    Workspace *m_workspace;
    Previewer *m_previewer;
    QComboBox *m_choice;
    QTreeWidget *m_limits;
    ProfileChart *m_chart;
    QTreeWidget *m_table;
    Timings m_timings;
    qsizetype m_earlier = 0; ///< How many of m_timings come from earlier frames.
    QTimer m_refresh;
};

} // namespace pixkiln
