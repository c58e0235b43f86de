#include "ui/controls/stopeditor.h"

#include "core/base/limits.h"
#include "ui/canvas/tools/pointermath.h"

#include <QMouseEvent>
#include <QPainter>

namespace pixkiln {

namespace {

bool isEditorKey(const QKeyEvent &event)
{
    constexpr std::array keys{Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Insert, Qt::Key_Delete, Qt::Key_Backspace};
    return !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)
           && (!arrowDirection(event.key()).isNull() || std::ranges::find(keys, event.key()) != keys.end());
}

} // namespace

StopEditor::StopEditor(double leastGap) : m_leastGap(leastGap)
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setToolTip(tr("Click to add a point, and drag it out to remove it.\n"
                  "Page Up and Page Down pick a point, the arrows move it, Insert adds one and Delete removes it."));
}

void StopEditor::setStops(const QJsonArray &stops)
{
    m_stops = stops;
    select(m_selected);
}

QPointF StopEditor::toWidget(QPointF place) const
{
    const QRectF area = plot();
    return {area.left() + place.x() * area.width(), area.bottom() - place.y() * area.height()};
}

QPointF StopEditor::toPlace(QPointF at) const
{
    const QRectF area = plot();
    return {(at.x() - area.left()) / area.width(), (area.bottom() - at.y()) / area.height()};
}

int StopEditor::stopAt(QPointF at) const
{
    int found = -1;
    double nearest = 11;
    for (int i = 0; i < m_stops.size(); ++i) {
        // If two stops coincide, prefer the selected one.
        const double distance = QLineF(markerAt(i), at).length() - (i == m_selected ? 0.01 : 0);
        if (distance < nearest) {
            nearest = distance;
            found = i;
        }
    }
    return found;
}

void StopEditor::drawMarker(QPainter &painter, int index, const QColor &fill, double radius) const
{
    const bool current = index == m_selected;
    painter.setPen(QPen(palette().color(current && hasFocus() ? QPalette::Highlight
                                        : current             ? QPalette::Text
                                                              : QPalette::PlaceholderText),
                        current ? 2 : 1.5));
    painter.setBrush(fill);
    painter.drawEllipse(markerAt(index), radius, radius);
}

void StopEditor::select(int index)
{
    m_selected = std::clamp(index, 0, std::max(int(m_stops.size()) - 1, 0));
    update();
    Q_EMIT selectionChanged();
}

void StopEditor::take(const QJsonArray &stops, int selected)
{
    m_stops = stops;
    select(selected);
    Q_EMIT edited(stops);
}

bool StopEditor::add(double position, const QJsonValue &value)
{
    position = std::clamp(roundedTo(position, 3), 0.0, 1.0);
    int index = 0;
    while (index < m_stops.size() && positionOf(index) < position)
        ++index;
    const auto crowds = [&](int i) {
        return i >= 0 && i < m_stops.size() && std::abs(positionOf(i) - position) < m_leastGap;
    };
    if (m_stops.size() >= limits::curvePoints || crowds(index - 1) || crowds(index))
        return false;
    QJsonArray stops = m_stops;
    stops.insert(index, QJsonArray{position, value});
    take(stops, index);
    return true;
}

void StopEditor::remove(QJsonArray stops, int index)
{
    stops.removeAt(index);
    if (stops.size() >= 2)
        take(stops, index - 1);
}

double StopEditor::allowedPosition(const QJsonArray &stops, int index, double position) const
{
    const double start = stops.at(index)[0].toDouble();
    const double least = index > 0 ? stops.at(index - 1)[0].toDouble() + m_leastGap : 0;
    const double most = index + 1 < stops.size() ? stops.at(index + 1)[0].toDouble() - m_leastGap : 1;
    return std::clamp(position, std::min(least, start), std::max(most, start));
}

void StopEditor::setSelected(double position, const QJsonValue &value)
{
    QJsonArray stops = m_stops;
    stops[m_selected] = QJsonArray{allowedPosition(stops, m_selected, position), value};
    take(stops, m_selected);
}

void StopEditor::move(QJsonArray stops, int index, QPointF by)
{
    const QJsonValue stop = stops.at(index);
    const double start = stop[0].toDouble();
    const double position = by.x() == 0 ? start : allowedPosition(stops, index, roundedTo(start + by.x(), 3));
    stops[index] = QJsonArray{position, raised(stop[1], by.y())};
    take(stops, index);
}

bool StopEditor::event(QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride || !isEditorKey(*static_cast<QKeyEvent *>(event)))
        return QWidget::event(event);
    event->accept();
    return true;
}

void StopEditor::mousePressEvent(QMouseEvent *event)
{
    const int found = stopAt(event->position());
    Q_EMIT finished();
    if (event->button() == Qt::RightButton && found >= 0)
        remove(m_stops, found);
    if (event->button() != Qt::LeftButton)
        return;
    const QPointF place = toPlace(event->position());
    if (found >= 0)
        select(found);
    if (found >= 0 || add(place.x(), valueForClick(place)))
        m_drag = {m_stops, m_selected, place};
}

void StopEditor::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF at = event->position();
    if (!m_drag)
        return setCursor(stopAt(at) >= 0 ? Qt::PointingHandCursor : Qt::CrossCursor);
    // Users often drag an end stop against the edge on purpose, so only inner stops are removed by dragging them out.
    constexpr int slack = 28;
    const bool inner = m_drag->index > 0 && m_drag->index < m_drag->stops.size() - 1;
    if (inner && !QRectF(rect()).adjusted(-slack, -slack, slack, slack).contains(at))
        remove(m_drag->stops, m_drag->index);
    else
        move(m_drag->stops, m_drag->index, toPlace(at) - m_drag->from);
}

void StopEditor::mouseReleaseEvent(QMouseEvent *)
{
    m_drag.reset();
    update();
    Q_EMIT finished();
}

void StopEditor::keyPressEvent(QKeyEvent *event)
{
    if (!isEditorKey(*event) || m_drag)
        return QWidget::keyPressEvent(event);
    if (!event->isAutoRepeat())
        Q_EMIT finished();
    switch (event->key()) {
    case Qt::Key_PageUp: return select(m_selected - 1);
    case Qt::Key_PageDown: return select(m_selected + 1);
    case Qt::Key_Delete:
    case Qt::Key_Backspace: return remove(m_stops, m_selected);
    case Qt::Key_Insert: {
        const int left = std::min(m_selected, int(m_stops.size()) - 2);
        const double middle = (positionOf(left) + positionOf(left + 1)) / 2;
        add(middle, valueAt(middle));
        return;
    }
    default:
        const QPointF by =
            QPointF(arrowDirection(event->key())) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 0.05 : 0.005);
        move(m_stops, m_selected, {by.x(), -by.y()});
    }
}

} // namespace pixkiln
