#include "testkit/pointer.h"

#include <QScopedValueRollback>
#include <QTabletEvent>
#include <QTest>

namespace pixkiln::testkit {

void Pointer::aim(QWidget &widget, QPointF point)
{
    m_widget = &widget;
    m_window = widget.window()->windowHandle();
    m_origin = widget.mapTo(widget.window(), QPoint());
    m_point = point;
    m_pressure.reset();
    m_modifiers = {};
    m_button = Qt::LeftButton;
}

void Pointer::press(QWidget &widget, QPointF point, Qt::KeyboardModifiers modifiers, Pressure pressure,
                    Qt::MouseButton button)
{
    aim(widget, point);
    m_modifiers = modifiers;
    m_button = button;
    send(QEvent::MouseMove);
    m_pressure = pressure;
    m_isDown = true;
    send(QEvent::MouseButtonPress);
}

void Pointer::moveTo(QPointF point, Pressure pressure)
{
    m_point = point;
    if (m_pressure && pressure)
        m_pressure = pressure;
    send(QEvent::MouseMove);
}

void Pointer::glideTo(QPointF point, Pressure pressure)
{
    constexpr int moves = 6;
    const QLineF line(m_point, point);
    const double from = m_pressure.value_or(0), to = pressure.value_or(from);
    for (int move = 1; move <= moves; ++move)
        moveTo(line.pointAt(double(move) / moves), std::lerp(from, to, double(move) / moves));
}

void Pointer::release()
{
    if (std::exchange(m_isDown, false))
        send(QEvent::MouseButtonRelease);
}

void Pointer::doubleClick(QWidget &widget, QPointF point)
{
    // Qt does not see a double click in two clicks that have been corrected, so this one is on a whole pixel.
    aim(widget, point.toPoint());
    send(QEvent::MouseButtonDblClick);
}

void Pointer::send(QEvent::Type type)
{
    if (!m_window) {
        // Qt Test must still learn that the button is up.
        QTestPrivate::qtestMouseButtons.setFlag(m_button, false);
        return;
    }
    const QPoint inWindow = m_origin + m_point.toPoint();
    if (m_pressure) {
        const QPointingDevice pen("pen", 1, QInputDevice::DeviceType::Stylus, QPointingDevice::PointerType::Pen,
                                  QInputDevice::Capability::Position | QInputDevice::Capability::Pressure, 1, 1);
        const QEvent::Type penType = type == QEvent::MouseMove ? QEvent::TabletMove
                                     : m_isDown                ? QEvent::TabletPress
                                                               : QEvent::TabletRelease;
        QTabletEvent touch(penType, &pen, inWindow, m_window->mapToGlobal(inWindow), m_isDown ? *m_pressure : 0, 0, 0,
                           0, 0, 0, m_modifiers, type == QEvent::MouseMove ? Qt::NoButton : m_button,
                           m_isDown ? m_button : Qt::NoButton);
        QCoreApplication::sendEvent(m_window, &touch);
    }

    const QTest::MouseAction action = type == QEvent::MouseButtonPress     ? QTest::MousePress
                                      : type == QEvent::MouseButtonRelease ? QTest::MouseRelease
                                      : type == QEvent::MouseMove          ? QTest::MouseMove
                                                                           : QTest::MouseDClick;
    if (m_widget && m_point != m_point.toPoint())
        m_widget->installEventFilter(this);
    QTest::mouseEvent(action, m_window, type == QEvent::MouseMove ? Qt::NoButton : m_button, m_modifiers, inWindow);
    if (m_widget)
        m_widget->removeEventFilter(this);
}

/// Qt Test takes only whole pixels, so the rest is added when the event reaches the widget.
bool Pointer::eventFilter(QObject *watched, QEvent *event)
{
    const auto *mouse = dynamic_cast<const QMouseEvent *>(event);
    if (!mouse || m_isCorrecting)
        return false;
    const QScopedValueRollback correcting(m_isCorrecting, true);
    const QPointF rest = m_point - m_point.toPoint();
    QMouseEvent exact(mouse->type(), mouse->position() + rest, mouse->scenePosition() + rest,
                      mouse->globalPosition() + rest, mouse->button(), mouse->buttons(), mouse->modifiers());
    QCoreApplication::sendEvent(watched, &exact);
    return true;
}

} // namespace pixkiln::testkit
