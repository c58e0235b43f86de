#pragma once

#include <QPointer>
#include <QWidget>
#include <QWindow>

#include <optional>

namespace pixkiln::testkit {

/// The test's mouse or pen. Its events enter at the window, as real ones do.
///
/// Points are in the coordinates of the widget that was pressed, and may lie between pixels. A place in the picture is
/// therefore hit exactly, however large the picture shows.
class Pointer : private QObject
{
public:
    /// How hard a pen presses, from 0 to 1; nothing for the mouse.
    using Pressure = std::optional<double>;

    void press(QWidget &widget, QPointF point, Qt::KeyboardModifiers modifiers = {}, Pressure pressure = {},
               Qt::MouseButton button = Qt::LeftButton);
    /// Jumps to `point`.
    void moveTo(QPointF point, Pressure pressure = {});
    /// Goes to `point` in several moves.
    void glideTo(QPointF point, Pressure pressure = {});
    /// Does nothing unless the button is down.
    void release();
    void doubleClick(QWidget &widget, QPointF point);
    void setModifiers(Qt::KeyboardModifiers modifiers) { m_modifiers = modifiers; }

    bool isDown() const { return m_isDown; }
    /// The widget that was pressed; null if it has been deleted.
    QWidget *widget() const { return m_widget; }

private:
    void aim(QWidget &widget, QPointF point);
    /// Sends the mouse event of `type`, after that of the pen if there is one.
    void send(QEvent::Type type);
    bool eventFilter(QObject *watched, QEvent *event) override;

    // A press may delete the widget or its window.
    QPointer<QWidget> m_widget;
    QPointer<QWindow> m_window;
    QPoint m_origin; ///< Where the widget was in its window at the press.
    QPointF m_point;
    Pressure m_pressure;
    Qt::MouseButton m_button = Qt::LeftButton;
    Qt::KeyboardModifiers m_modifiers;
    bool m_isDown = false;
    bool m_isCorrecting = false;
};

} // namespace pixkiln::testkit
