#pragma once

#include "editor/preview/profiler.h"

#include <QTimer>
#include <QWidget>

class QTreeWidget;

namespace pixkiln {

class DevicePanel;
class FramePlot;
class MessageBar;
class Timeline;
class Workspace;

/// Shows the device next to the latest frame's timings. Its buttons race all devices and export the figures.
class ProfilePanel : public QWidget
{
    Q_OBJECT

public:
    ProfilePanel(Workspace *workspace, Previewer *previewer, MessageBar *messages);

    /// Buttons for the panel's title bar.
    const QList<QWidget *> &tools() const { return m_tools; }
    QSize sizeHint() const override { return {900, 210}; }
    QSize minimumSizeHint() const override { return {400, 170}; }

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    void listTimings();
    void race();
    void save(const QString &title, const QString &name, const QString &filter, const QByteArray &bytes);

    Workspace *m_workspace;
    MessageBar *m_messages;
    Profiler m_profiler;
    DevicePanel *m_device;
    Timeline *m_timeline;
    FramePlot *m_frames;
    QTreeWidget *m_table;
    QList<QWidget *> m_tools;
    QTimer m_refresh;
};

} // namespace pixkiln
