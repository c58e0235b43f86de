#include "ui/canvas/tools/tooldriver.h"

#include "core/base/segment.h"
#include "ui/canvas/drawing.h"

#include <QPalette>

namespace pixkiln {

namespace {

using Mode = CanvasTools::Mode;

/// The nearest grip that is close enough to `at`, or else a grip whose `reach` line is; -1 for none.
int gripAt(const QList<Grip> &grips, QPointF at)
{
    int found = -1;
    double nearest = 12;
    for (int i = 0; i < grips.size(); ++i) {
        if (const double distance = QLineF(grips[i].at, at).length(); distance < nearest) {
            nearest = distance;
            found = i;
        }
    }
    for (int i = 0; found < 0 && i < grips.size(); ++i) {
        if (!grips[i].reach.isNull() && distanceToSegment(at, grips[i].reach.p1(), grips[i].reach.p2()) < 7)
            found = i;
    }
    return found;
}

void drawGrip(QPainter &painter, const Grip &grip, const QColor &color)
{
    painter.setPen(QPen(QColor(0, 0, 0, 170), 1.25));
    painter.setBrush(color);
    switch (grip.look) {
    case Grip::Look::Square:
        painter.drawRoundedRect(QRectF(grip.at - QPointF(4.5, 4.5), QSizeF(9, 9)), 1.5, 1.5);
        break;
    case Grip::Look::Ring: painter.drawEllipse(grip.at, 5.5, 5.5); break;
    case Grip::Look::Dot:
        painter.drawEllipse(grip.at, 7.5, 7.5);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 190));
        painter.drawEllipse(grip.at, 2.5, 2.5);
        break;
    }
}

std::unique_ptr<CanvasTool> makeTool(Mode mode)
{
    switch (mode) {
    case Mode::Handles:
    case Mode::Typing: break;
    case Mode::Spots: return makeSpotTool();
    case Mode::Annotate: return makeAnnotateTool();
    case Mode::Crop: return makeCropTool();
    case Mode::Straighten: return makeStraightenTool();
    case Mode::Corners: return makeCornersTool();
    case Mode::Mask: return makeMaskTool();
    case Mode::Eyedropper: return makeEyedropperTool();
    }
    return makeHandlesTool();
}

} // namespace

ToolDriver::ToolDriver(Document *document, CanvasTools *tools, std::function<ToolContext()> context)
    : m_document(document), m_tools(tools), m_context(std::move(context)), m_tool(makeTool(tools->mode()))
{
}

void ToolDriver::restart()
{
    ++m_restarts;
    m_drag.reset();
    m_dragByKeys = false;
    m_tool = makeTool(m_tools->mode());
    m_hovered = m_picked = -1;
}

bool ToolDriver::canWork(const ToolContext &context) const
{
    return context.id || (context.document && !m_tool->needsStep());
}

QList<Grip> ToolDriver::grips(const ToolContext &context) const
{
    return canWork(context) ? m_tool->grips(context) : QList<Grip>();
}

bool ToolDriver::pressGrip(QPointF at)
{
    const QList<Grip> all = grips(m_context());
    m_picked = -1;
    m_hovered = gripAt(all, at);
    if (m_hovered < 0)
        return false;
    m_document->endGesture();
    m_drag = Drag{[grip = all[m_hovered], at](QPointF to, Qt::KeyboardModifiers modifiers) {
        grip.move(grip.at + to - at, modifiers);
    }};
    return true;
}

bool ToolDriver::press(QPointF at, Qt::KeyboardModifiers modifiers)
{
    const ToolContext context = m_context();
    if (!canWork(context) || !context.pane.contains(at))
        return false;
    m_document->endGesture();
    const int restarts = m_restarts;
    std::optional<Drag> drag = std::shared_ptr(m_tool)->press(context, at, modifiers);
    const bool used = drag.has_value();
    if (restarts == m_restarts)
        m_drag = std::move(drag);
    return used;
}

void ToolDriver::move(QPointF to, Qt::KeyboardModifiers modifiers)
{
    m_pointer = to;
    if (!m_drag || !m_drag->move)
        return;
    // Move the drag to a local during the call, because its edit may cause a restart(), which resets m_drag.
    const int restarts = m_restarts;
    const std::shared_ptr tool = m_tool;
    Drag drag = std::move(*m_drag);
    drag.move(to, modifiers);
    if (restarts == m_restarts)
        m_drag = std::move(drag);
}

void ToolDriver::release()
{
    const std::shared_ptr tool = m_tool;
    m_dragByKeys = false;
    if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt); drag && drag->finish)
        drag->finish();
    m_document->endGesture();
}

bool ToolDriver::doubleClick(QPointF at)
{
    const ToolContext context = m_context();
    return canWork(context) && std::shared_ptr(m_tool)->doubleClick(context, at);
}

bool ToolDriver::hover(std::optional<QPointF> at)
{
    const ToolContext context = m_context();
    m_pointer = at;
    const int hovered = at ? gripAt(grips(context), *at) : -1;
    return std::exchange(m_hovered, hovered) != hovered || (canWork(context) && m_tool->followsPointer(context));
}

bool ToolDriver::claims(int key, Qt::KeyboardModifiers modifiers) const
{
    const Mode mode = m_tools->mode();
    if (!arrowDirection(key).isNull())
        return mode != Mode::Handles || m_picked >= 0;
    if (modifiers.testFlag(Qt::ControlModifier))
        return false;
    switch (key) {
    case Qt::Key_H: return !grips(m_context()).isEmpty();
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Escape: return mode != Mode::Handles || m_picked >= 0;
    case Qt::Key_X: return mode == Mode::Crop;
    case Qt::Key_E:
    case Qt::Key_O: return mode == Mode::Mask;
    case Qt::Key_BracketLeft:
    case Qt::Key_BracketRight: return mode == Mode::Mask || mode == Mode::Spots;
    case Qt::Key_Delete:
    case Qt::Key_Backspace: return mode == Mode::Spots;
    default: return false;
    }
}

bool ToolDriver::keyPress(int key, Qt::KeyboardModifiers modifiers)
{
    const ToolContext context = m_context();
    if (!claims(key, modifiers))
        return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape)
        return leaveKey(context, key != Qt::Key_Escape);
    if (!canWork(context))
        return false;
    if (key == Qt::Key_H) {
        // The cycle includes "no grip", which gives the arrow keys back to the tool.
        const int round = int(grips(context).size()) + 1;
        m_picked = (m_picked + 1 + (modifiers.testFlag(Qt::ShiftModifier) ? round - 1 : 1)) % round - 1;
        return true;
    }
    const QPointF direction = arrowDirection(key);
    return (!direction.isNull() && arrowKey(context, direction, modifiers))
           || std::shared_ptr(m_tool)->key(context, key, modifiers);
}

bool ToolDriver::leaveKey(const ToolContext &context, bool keep)
{
    if (m_tools->mode() == Mode::Handles) {
        m_picked = -1;
    } else if (!keep) {
        m_tools->cancel();
    } else if (m_tools->mode() == Mode::Eyedropper) {
        press(m_pointer.value_or(context.picture.center()), {});
        release();
    } else {
        m_tools->done();
    }
    return true;
}

bool ToolDriver::arrowKey(const ToolContext &context, QPointF direction, Qt::KeyboardModifiers modifiers)
{
    const bool far = modifiers.testFlag(Qt::ShiftModifier);
    if (const QList<Grip> all = grips(context); m_picked >= 0 && m_picked < all.size()) {
        const Grip &grip = all[m_picked];
        grip.move(grip.at + direction * std::max(context.pixelSide, 1.0) * (far ? 10 : 1), {});
        return true;
    }
    if (!m_tool->followsPointer(context))
        return false;

    const QPointF from = m_pointer.value_or(context.picture.center());
    if (modifiers.testFlag(Qt::ControlModifier) && !m_drag)
        m_dragByKeys = press(from, modifiers);
    move(movedInside({from + direction * (far ? 40 : 8), QSizeF(1, 1)}, context.pane).topLeft(), modifiers);
    return true;
}

void ToolDriver::keyRelease(int key)
{
    if (m_dragByKeys && key == Qt::Key_Control)
        release();
    else if (!m_drag && !arrowDirection(key).isNull())
        m_document->endGesture();
}

std::optional<Qt::CursorShape> ToolDriver::gripCursor(QPointF at) const
{
    const QList<Grip> all = grips(m_context());
    const int found = gripAt(all, at);
    return found < 0 ? std::nullopt : std::optional(all[found].cursor);
}

std::optional<Qt::CursorShape> ToolDriver::toolCursor(QPointF at) const
{
    const ToolContext context = m_context();
    return canWork(context) && context.pane.contains(at) ? m_tool->cursor(context, at) : std::nullopt;
}

void ToolDriver::paint(QPainter &painter, const QPalette &palette) const
{
    const ToolContext context = m_context();
    if (!canWork(context))
        return;
    painter.save();
    painter.setClipRect(context.pane);
    m_tool->paint(painter, context, m_pointer);
    const QList<Grip> all = grips(context);
    for (int i = 0; i < all.size(); ++i)
        drawGrip(painter, all[i], i == m_hovered || i == m_picked ? palette.highlight().color() : QColor(Qt::white));

    // Square grips need no label, unless one was selected with the keyboard.
    const int named = m_picked >= 0 ? m_picked : m_drag ? -1 : m_hovered;
    if (named >= 0 && named < all.size() && (named == m_picked || all[named].look != Grip::Look::Square)) {
        const QRectF area(all[named].at + QPointF(-100, -42), QSizeF(200, 28));
        drawTag(painter, all[named].name, movedInside(area, context.pane), Qt::AlignCenter);
    }
    painter.restore();
}

} // namespace pixkiln
