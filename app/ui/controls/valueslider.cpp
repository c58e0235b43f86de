#include "ui/controls/valueslider.h"

#include "ui/canvas/tools/pointermath.h"

#include <QMouseEvent>
#include <QPainter>

namespace pixkiln {

namespace {

constexpr double knobRadius = 6;
constexpr double endRoom = 9;

int stepsOf(const QKeyEvent &event)
{
    const QPoint arrow = arrowDirection(event.key());
    const int page = (event.key() == Qt::Key_PageUp) - (event.key() == Qt::Key_PageDown);
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return 0;
    return 10 * page + (arrow.x() - arrow.y()) * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
}

} // namespace

ValueSlider::ValueSlider(QWidget *parent) : QSlider(Qt::Horizontal, parent)
{
    setRange(0, 100'000);
    setSingleStep(maximum() / 100);
    setPageStep(maximum() / 10);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
}

void ValueSlider::setPosition(double position)
{
    setValue(qRound(std::clamp(position, 0.0, 1.0) * maximum()));
}

void ValueSlider::setOrigin(double position)
{
    m_origin = position;
    update();
}

QSize ValueSlider::sizeHint() const
{
    return {110, 18};
}

double ValueSlider::xOf(double position) const
{
    return endRoom + position * (width() - 2 * endRoom);
}

double ValueSlider::positionAt(double x) const
{
    return (x - endRoom) / std::max(width() - 2 * endRoom, 1.0);
}

bool ValueSlider::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto &key = *static_cast<QKeyEvent *>(event);
        if (stepsOf(key) != 0 || key.key() == Qt::Key_Backspace) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::Leave && !isSliderDown())
        Q_EMIT finished();
    return QSlider::event(event);
}

void ValueSlider::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double y = height() / 2.0;
    const QPointF knob(xOf(position()), y), origin(xOf(m_origin), y);
    const bool fromEnd = m_origin <= 0;

    QLinearGradient track(0, 0, width(), 0);
    for (qsizetype i = 0; i < m_track.size(); ++i)
        track.setColorAt(double(i) / double(std::max<qsizetype>(m_track.size() - 1, 1)), m_track[i]);
    painter.setPen(QPen(m_track.isEmpty() ? palette().mid() : QBrush(track), 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(2, y), QPointF(width() - 2, y));
    painter.setPen(QPen(palette().highlight(), 3, Qt::SolidLine, Qt::RoundCap));
    if (knob != origin && m_track.isEmpty())
        painter.drawLine(fromEnd ? QPointF(2, y) : origin, knob);
    painter.setPen(QPen(palette().placeholderText(), 1));
    if (!fromEnd && m_origin < 1)
        painter.drawLine(origin - QPointF(0, 4), origin + QPointF(0, 4));

    painter.setPen(Qt::NoPen);
    if (hasFocus() || underMouse()) {
        QColor halo = palette().color(hasFocus() ? QPalette::Highlight : QPalette::Text);
        halo.setAlpha(hasFocus() ? 110 : 45);
        painter.setBrush(halo);
        painter.drawEllipse(knob, endRoom, endRoom);
    }
    painter.setBrush(palette().text());
    painter.drawEllipse(knob, knobRadius, knobRadius);
}

void ValueSlider::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return event->ignore();
    Q_EMIT finished();
    m_lastX = event->position().x();
    m_moved = m_fine = false;
    const bool onKnob = std::abs(m_lastX - xOf(position())) <= endRoom;
    m_dragged = onKnob ? position() : positionAt(m_lastX);
    setSliderDown(true);
    setPosition(m_dragged);
}

void ValueSlider::mouseMoveEvent(QMouseEvent *event)
{
    const double x = event->position().x();
    if (!isSliderDown() || x == m_lastX)
        return;
    m_moved = true;
    m_fine = event->modifiers().testFlag(Qt::ShiftModifier);
    m_dragged += (positionAt(x) - positionAt(std::exchange(m_lastX, x))) * (m_fine ? 0.1 : 1);
    setPosition(m_dragged);
}

void ValueSlider::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    setSliderDown(false);
    // A plain click may be the first half of a double-click. Leave its gesture open, so that the reset joins the same
    // undo entry.
    if (std::exchange(m_moved, false))
        Q_EMIT finished();
}

void ValueSlider::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        Q_EMIT resetRequested();
}

void ValueSlider::keyPressEvent(QKeyEvent *event)
{
    // Alt+Down comes here when there is no step below, and must not move the slider instead.
    if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return event->ignore();
    if (!event->isAutoRepeat() && !isSliderDown())
        Q_EMIT finished();
    if (const int steps = stepsOf(*event); steps != 0)
        Q_EMIT stepped(steps);
    else if (event->key() == Qt::Key_Backspace)
        Q_EMIT resetRequested();
    else
        QSlider::keyPressEvent(event);
}

void ValueSlider::wheelEvent(QWheelEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        return event->ignore();
    m_wheelRest += event->angleDelta().y();
    const int steps = m_wheelRest / QWheelEvent::DefaultDeltasPerStep;
    m_wheelRest %= QWheelEvent::DefaultDeltasPerStep;
    if (steps != 0)
        Q_EMIT stepped(steps);
}

} // namespace pixkiln
