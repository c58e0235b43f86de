#pragma once

#include <QSlider>

namespace pixkiln {

/// A slider that jumps to a click, and fills its groove from an origin. Its owner decides the size of a step.
class ValueSlider : public QSlider
{
    Q_OBJECT

public:
    explicit ValueSlider(QWidget *parent);

    /// From 0 to 1.
    double position() const { return double(value()) / maximum(); }
    void setPosition(double position);
    /// Where the filled part starts.
    void setOrigin(double position);
    /// Paints the groove in these colors, evenly spaced, instead of filling a part of it.
    void setTrack(const QList<QColor> &colors) { m_track = colors; }
    /// Whether Shift is slowing a drag down.
    bool isFine() const { return m_fine && isSliderDown(); }
    QSize sizeHint() const override;

Q_SIGNALS:
    void stepped(int steps);
    void resetRequested();
    /// Ends a gesture, so that the next change is a new undo entry.
    void finished();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    double xOf(double position) const;
    double positionAt(double x) const;

    double m_origin = 0;
    QList<QColor> m_track;
    double m_dragged = 0; ///< The dragged position, before the owner rounds it.
    double m_lastX = 0;
    bool m_moved = false;
    bool m_fine = false;
    int m_wheelRest = 0;
};

} // namespace pixkiln
