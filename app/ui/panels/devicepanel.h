#pragma once

#include <QTimer>
#include <QWidget>

class QComboBox;
class QTreeWidget;

namespace pixkiln {

class Previewer;
class Profiler;
class Workspace;

/// Chooses the OpenCL device, and shows its limits and what is in use on it.
class DevicePanel : public QWidget
{
    Q_OBJECT

public:
    DevicePanel(Workspace *workspace, Previewer *previewer, Profiler *profiler);

    /// If false, the panel shows only the device selector, without the table of limits and usage.
    void setFactsShown(bool shown);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void listDevices();
    void listFacts();

    Workspace *m_workspace;
    Previewer *m_previewer;
    Profiler *m_profiler;
    QComboBox *m_choice;
    QTreeWidget *m_facts;
    QTimer m_refresh;
};

} // namespace pixkiln
