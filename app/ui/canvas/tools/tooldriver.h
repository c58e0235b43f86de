#pragma once

#include "ui/canvas/tools/tool.h"

class QPalette;

namespace pixkiln {

/// Passes pointer and key events to the tool in use, and implements what all tools share: hit-testing, dragging and
/// drawing grips, moving them by keyboard, and making each drag one history entry. Functions that return a bool say
/// whether the event was handled.
class ToolDriver
{
public:
    ToolDriver(Document *document, CanvasTools *tools, std::function<ToolContext()> context);

    /// Switches to the tool of the current mode, and abandons any drag.
    void restart();

    bool isDragging() const { return m_drag.has_value(); }
    QList<Grip> grips(const ToolContext &context) const;
    bool pressGrip(QPointF at);
    bool press(QPointF at, Qt::KeyboardModifiers modifiers);
    void move(QPointF to, Qt::KeyboardModifiers modifiers);
    void release();
    bool doubleClick(QPointF at);
    /// Returns whether the canvas needs painting again.
    bool hover(std::optional<QPointF> at);

    /// Whether the tool handles this key, which then overrides any shortcut of the window.
    bool claims(int key, Qt::KeyboardModifiers modifiers) const;
    bool keyPress(int key, Qt::KeyboardModifiers modifiers);
    void keyRelease(int key);

    std::optional<Qt::CursorShape> gripCursor(QPointF at) const;
    std::optional<Qt::CursorShape> toolCursor(QPointF at) const;
    void paint(QPainter &painter, const QPalette &palette) const;

private:
    bool canWork(const ToolContext &context) const;
    bool arrowKey(const ToolContext &context, QPointF direction, Qt::KeyboardModifiers modifiers);
    bool leaveKey(const ToolContext &context, bool keep);

    Document *m_document;
    CanvasTools *m_tools;
    std::function<ToolContext()> m_context;
    /// Callers hold a reference during each call, since a call may end the tool's mode.
    std::shared_ptr<CanvasTool> m_tool;
    std::optional<Drag> m_drag;
    bool m_dragByKeys = false;
    int m_restarts = 0;
    std::optional<QPointF> m_pointer;
    int m_hovered = -1;
    int m_picked = -1; ///< The grip that the arrows move.
};

} // namespace pixkiln
