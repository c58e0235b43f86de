#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QToolButton;

namespace pixkiln {

class Canvas;
class Workspace;
struct PixelReadout;

/// The picture's size and color space, the pixel under the pointer, a running export, the device and the zoom.
class StatusBar : public QWidget
{
    Q_OBJECT

public:
    StatusBar(Workspace *workspace, Canvas *canvas, QWidget *parent = nullptr);

    /// Whether the device's button also gives the time of the latest frame.
    void setShowsTimes(bool shown);

Q_SIGNALS:
    void deviceClicked();

private:
    void describePicture();
    void describePixel(const PixelReadout &readout);
    void describeDevice();
    void showProgress(int done, int total, double fraction);

    Workspace *m_workspace;
    Canvas *m_canvas;
    QLabel *m_picture;
    QLabel *m_pixel;
    QWidget *m_export;
    QLabel *m_exportText;
    QProgressBar *m_progress;
    QToolButton *m_device;
    QLabel *m_zoom;
    double m_frameMs = 0;
    bool m_showsTimes = false;
};

} // namespace pixkiln
