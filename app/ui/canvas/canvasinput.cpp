#include "ui/canvas/canvas_p.h"

#include <QApplication>
#include <QMouseEvent>

namespace pixkiln {

namespace {

using Mode = CanvasTools::Mode;

bool takesAsText(const QWidget *widget, int key)
{
    if (widget && key == Qt::Key_Backslash && widget->inputMethodHints().testFlag(Qt::ImhFormattedNumbersOnly))
        return false;
    constexpr std::array kinds{"QLineEdit", "QAbstractSpinBox", "QTextEdit",       "QPlainTextEdit",
                               "QComboBox", "QMenuBar",         "QKeySequenceEdit"};
    return widget && std::ranges::any_of(kinds, [&](const char *kind) { return widget->inherits(kind); });
}

/// Whether `widget` is in `window` or in one of its floating panels.
bool belongsTo(const QWidget &widget, const QWidget *window)
{
    const QWidget *top = widget.window();
    return top == window || (top->inherits("QDockWidget") && top->parentWidget() == window);
}

} // namespace

bool Canvas::event(QEvent *event)
{
    // Events reach a widget while its constructor is still making the children.
    Private *d = m_private.get();
    if (!d)
        return QWidget::event(event);
    const auto mouse = [event]() -> const QMouseEvent & { return *static_cast<QMouseEvent *>(event); };
    const auto key = [event]() -> const QKeyEvent & { return *static_cast<QKeyEvent *>(event); };

    switch (event->type()) {
    case QEvent::Show:
    case QEvent::Resize: d->refresh(); break;
    case QEvent::PaletteChange: d->underlay = QBrush(), d->update(); break;
    case QEvent::Leave: d->leave(); break;
    case QEvent::FocusOut:
        d->spaceHeld = false;
        d->driver.keyRelease(Qt::Key_Control);
        break;
    case QEvent::WindowDeactivate: setShowingBefore(false); break;
    case QEvent::MouseButtonPress: d->mousePress(mouse()); return true;
    case QEvent::MouseMove: d->mouseMove(mouse()); return true;
    case QEvent::MouseButtonDblClick: d->mouseDoubleClick(mouse()); return true;
    case QEvent::MouseButtonRelease:
        if (mouse().button() == d->gestureButton)
            d->mouseRelease();
        return true;
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease: {
        // Qt follows an ignored tablet event with a mouse event.
        const auto &pen = *static_cast<QTabletEvent *>(event);
        d->tools->setPressure(pen.buttons() ? std::optional(pen.pressure()) : std::nullopt);
        event->ignore();
        return false;
    }
    case QEvent::Wheel: d->wheel(*static_cast<QWheelEvent *>(event)); return true;
    case QEvent::NativeGesture:
        if (const auto *pinch = static_cast<QNativeGestureEvent *>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture)
            d->zoomAround(zoom() * (1 + pinch->value()), pinch->position());
        return true;
    case QEvent::ShortcutOverride: event->setAccepted(d->claims(key())); return event->isAccepted();
    case QEvent::KeyPress:
        if (d->keyPress(key()))
            return true;
        break;
    case QEvent::KeyRelease: d->keyRelease(key()); break;
    default: break;
    }
    return QWidget::event(event);
}

bool Canvas::eventFilter(QObject *watched, QEvent *event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease;
    return isKey && watched->isWidgetType()
           && m_private->windowKey(*static_cast<QWidget *>(watched), *static_cast<QKeyEvent *>(event));
}

void Canvas::Private::mousePress(const QMouseEvent &event)
{
    const bool left = event.button() == Qt::LeftButton;
    if (document->isEmpty() || gesture != Gesture::None || !(left || event.button() == Qt::MiddleButton))
        return;
    const QPointF at = event.position();
    const bool pans = !left || spaceHeld || beforeHeld;
    pointer = at;
    gestureButton = event.button();
    if (!pans && driver.pressGrip(at))
        gesture = Gesture::Tool;
    else if (!pans && takesSplit(at))
        gesture = Gesture::Split;
    else
        gesture = !pans && driver.press(at, event.modifiers()) ? Gesture::Tool : Gesture::Pan;
    updateCursor();
    update();
}

void Canvas::Private::mouseMove(const QMouseEvent &event)
{
    // The release event can get lost, for example when a dialog opens during a drag.
    if (gesture != Gesture::None && !event.buttons().testFlag(gestureButton))
        mouseRelease();
    const QPointF at = event.position();
    const QPointF moved = at - pointer.value_or(at);
    pointer = at;
    switch (gesture) {
    case Gesture::None:
        if (driver.hover(at))
            update();
        updateCursor();
        updateReadout();
        break;
    case Gesture::Pan:
        viewport.panBy(moved * ratio);
        driver.hover(at);
        refresh();
        break;
    case Gesture::Split: {
        const QRectF pane = toLogical(panes.after);
        q->setSplit(view == View::Split ? (at.x() - pane.x()) / pane.width() : (at.y() - pane.y()) / pane.height());
        break;
    }
    case Gesture::Tool:
        driver.move(at, event.modifiers());
        update();
        break;
    }
}

void Canvas::Private::mouseRelease()
{
    gestureButton = Qt::NoButton;
    if (std::exchange(gesture, Gesture::None) == Gesture::Tool)
        driver.release();
    updateCursor();
    update();
}

void Canvas::Private::mouseDoubleClick(const QMouseEvent &event)
{
    const QPointF at = event.position();
    if (document->isEmpty() || event.button() != Qt::LeftButton)
        return mousePress(event);
    mouseRelease();
    if (isSplit() && QLineF(splitKnob(), at).length() <= knobRadius)
        q->setView(view == View::Split ? View::SplitTopBottom : View::Split);
    else if (driver.doubleClick(at))
        update();
    else if (tools->mode() == Mode::Handles && !driver.gripCursor(at))
        zoomAround(!viewport.isFit() ? 0 : viewport.zoom() != 1 ? 1 : 4, at);
    else
        mousePress(event);
}

void Canvas::Private::wheel(const QWheelEvent &event)
{
    const double from = viewport.zoom(), to = from * std::exp2(event.angleDelta().y() / 360.0);
    // Snap to 100% when the zoom crosses it.
    if (to != from)
        zoomAround((from - 1) * (to - 1) < 0 ? 1 : to, event.position());
}

void Canvas::Private::leave()
{
    if (gesture != Gesture::None)
        return;
    pointer.reset();
    if (driver.hover(std::nullopt))
        update();
    probe.leave();
}

bool Canvas::Private::claims(const QKeyEvent &event) const
{
    if (driver.claims(event.key(), event.modifiers()))
        return true;
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    if (event.key() == Qt::Key_Comma || event.key() == Qt::Key_Period)
        return isSplit();
    return event.key() == Qt::Key_Space || (canPan() && !arrowDirection(event.key()).isNull());
}

bool Canvas::Private::keyPress(const QKeyEvent &event)
{
    if (document->isEmpty() || !claims(event))
        return false;
    const int key = event.key();
    if (driver.keyPress(key, event.modifiers())) {
        update();
    } else if (key == Qt::Key_Space) {
        spaceHeld = true;
        updateCursor();
    } else if (key == Qt::Key_Comma || key == Qt::Key_Period) {
        q->setSplit(split + (key == Qt::Key_Comma ? -0.02 : 0.02));
    } else if (!driver.isDragging()) {
        viewport.panBy(arrowDirection(key) * -ratio * (event.modifiers().testFlag(Qt::ShiftModifier) ? 300 : 60));
        refresh();
    }
    return true;
}

void Canvas::Private::keyRelease(const QKeyEvent &event)
{
    if (event.isAutoRepeat())
        return;
    driver.keyRelease(event.key());
    if (event.key() == Qt::Key_Space) {
        spaceHeld = false;
        updateCursor();
    }
}

/// The keys that work wherever in the window the focus is.
bool Canvas::Private::windowKey(const QWidget &receiver, const QKeyEvent &event)
{
    const bool isHoldKey = event.key() == Qt::Key_Backslash || event.key() == Qt::Key_B;
    if (event.type() == QEvent::KeyRelease) {
        if (isHoldKey && !event.isAutoRepeat())
            q->setShowingBefore(false);
        return false;
    }
    if (!q->isVisible() || document->isEmpty() || !belongsTo(receiver, q->window()) || QApplication::activePopupWidget()
        || takesAsText(&receiver, event.key()) || takesAsText(QApplication::focusWidget(), event.key()))
        return false;
    if (event.key() == Qt::Key_Escape && tools->mode() != Mode::Handles) {
        tools->cancel();
        return true;
    }
    // A backslash may come with modifiers, since many keyboard layouts need them to type it.
    if (!isHoldKey || (event.key() == Qt::Key_B && event.modifiers() != Qt::NoModifier))
        return false;
    q->setShowingBefore(true);
    return true;
}

bool Canvas::Private::takesSplit(QPointF at) const
{
    if (!isSplit() || document->isEmpty())
        return false;
    if (QLineF(splitKnob(), at).length() <= knobRadius + 2)
        return true;
    const QLineF line = splitLine();
    return tools->mode() == Mode::Handles && QRectF(line.p1(), line.p2()).adjusted(-7, -7, 7, 7).contains(at);
}

bool Canvas::Private::canPan() const
{
    const Placement placement = viewport.placement();
    return placement.visible != placement.rect;
}

void Canvas::Private::updateCursor()
{
    if (gesture == Gesture::Tool || gesture == Gesture::Split)
        return;
    std::optional<Qt::CursorShape> shape;
    if (pointer && gesture == Gesture::None && !spaceHeld) {
        shape = driver.gripCursor(*pointer);
        if (!shape && takesSplit(*pointer))
            shape = view == View::Split ? Qt::SplitHCursor : Qt::SplitVCursor;
        if (!shape)
            shape = driver.toolCursor(*pointer);
    }
    const Qt::CursorShape hand = gesture == Gesture::Pan ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    q->setCursor(shape.value_or(!document->isEmpty() && canPan() ? hand : Qt::ArrowCursor));
}

} // namespace pixkiln
