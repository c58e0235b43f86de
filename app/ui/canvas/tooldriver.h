#pragma once

#include "ui/canvas/tool.h"

class QPalette;

namespace pixkiln {

/// Hands the pointer and the keys to the tool in use, and does for every tool what they share: finding, dragging and
/// drawing grips, working them by keyboard, and making each drag one entry of the history.
///
/// Functions that return a bool say whether the event was used.
class ToolDriver
{
public:
    ToolDriver(Document *document, CanvasTools *tools, std::function<ToolContext()> context);

    /// Takes up the tool of the present mode, and drops any drag.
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

    /// Whether a key is the tool's, even if the window has a shortcut for it.
    bool claims(int key, Qt::KeyboardModifiers modifiers) const;
    bool keyPress(int key, Qt::KeyboardModifiers modifiers);
    void keyRelease(int key);

    std::optional<Qt::CursorShape> gripCursor(QPointF at) const;
    std::optional<Qt::CursorShape> toolCursor(QPointF at) const;
    void paint(QPainter &painter, const QPalette &palette) const;

private:
    bool arrowKey(const ToolContext &context, QPointF direction, Qt::KeyboardModifiers modifiers);
    bool leaveKey(const ToolContext &context, bool keep);

    Document *m_document;
    CanvasTools *m_tools;
    std::function<ToolContext()> m_context;
    std::shared_ptr<CanvasTool> m_tool; ///< Shared with whoever calls it, since a call may end its mode.
    std::optional<Drag> m_drag;
    bool m_dragByKeys = false;
    int m_restarts = 0;
    std::optional<QPointF> m_pointer;
    int m_hovered = -1;
    int m_picked = -1; ///< The grip that the arrows move.
};

} // namespace pixkiln
