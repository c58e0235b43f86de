// Pointing at places in the picture, on the canvas or in the loupe, and reading what shows there.

#include "testkit/driver_p.h"

#include "ui/browse/loupe.h"

#include <QTest>
#include <QWheelEvent>

namespace pixkiln::testkit {

Loupe *Driver::Private::loupe() const
{
    auto *found = editor().window.findChild<Loupe *>();
    return found->isVisible() ? found : nullptr;
}

QWidget &Driver::Private::pictureView() const
{
    return find(loupe() ? "browse.loupe" : "canvas");
}

QRectF Driver::Private::pictureRect() const
{
    if (const Loupe *shown = loupe()) {
        const qsizetype index = shown->shownPaths().indexOf(editor().workspace.folder()->currentPath());
        return shown->placeOf(std::max<qsizetype>(index, 0));
    }
    return canvas().pictureRect();
}

QPointF Driver::Private::inView(QPointF place) const
{
    require(loupe() || !document().isEmpty(), "no picture is open");
    const QRectF picture = pictureRect();
    return picture.topLeft() + QPointF(place.x() * picture.width(), place.y() * picture.height());
}

bool Driver::dragOnPicture(const QList<QPointF> &places, Qt::KeyboardModifiers modifiers, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "dragOnPicture", {}, [&] { d.dragOnPicture(places, modifiers, {}); });
}

bool Driver::drawWithPen(const QList<QPointF> &places, const QList<double> &pressures, Qt::KeyboardModifiers modifiers,
                         Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "drawWithPen", {}, [&] {
        require(pressures.size() == places.size(),
                QStringLiteral("there are %1 places, but %2 pressures").arg(places.size()).arg(pressures.size()));
        require(std::ranges::all_of(pressures, [](double pressure) { return pressure >= 0 && pressure <= 1; }),
                "a pressure must be from 0 to 1");
        d.dragOnPicture(places, modifiers, pressures);
    });
}

void Driver::Private::dragOnPicture(const QList<QPointF> &places, Qt::KeyboardModifiers modifiers,
                                    const QList<double> &pressures)
{
    awaitPicture();
    QList<QPointF> points;
    for (const QPointF &place : places)
        points.append(inView(place));
    drag(pictureView(), points, modifiers, pressures);
}

bool Driver::doubleClickPicture(QPointF place, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "doubleClickPicture", {}, [&] {
        d.awaitPicture();
        const QPointF point = d.inView(place);
        d.doubleClick(d.pictureView(), point);
    });
}

bool Driver::dragHandle(const QString &id, QPointF place, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "dragHandle", id, [&] {
        d.awaitPicture();
        if (d.pointer.isDown())
            return d.drag(d.canvas(), {d.inView(place)});
        const QMap<QString, QPointF> handles = d.canvas().handles();
        require(handles.contains(id), "no such handle shows; these do: " + handles.keys().join(", "));
        d.drag(d.canvas(), {handles.value(id), d.inView(place)});
    });
}

bool Driver::dragSplit(double fraction, Caller caller)
{
    return m_private->attempt(caller, "dragSplit", {}, [&] { dragHandle("canvas.split", {fraction, fraction}); });
}

bool Driver::hover(QPointF place, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "hover", {}, [&] {
        d.awaitPicture();
        const QPoint point = d.inView(place).toPoint();
        d.reach(d.pictureView(), point);
        MainWindow &window = d.editor().window;
        QTest::mouseMove(window.windowHandle(), d.pictureView().mapTo(&window, point));
        settle();
    });
}

bool Driver::turnWheel(QPointF place, int notches, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "turnWheel", QString::number(notches), [&] {
        hover(place);
        MainWindow &window = d.editor().window;
        const QPoint point = d.pictureView().mapTo(&window, d.inView(place).toPoint());
        QWheelEvent turn(point, window.mapToGlobal(point), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                         Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(window.windowHandle(), &turn);
        settle();
    });
}

QImage Driver::canvas(Caller caller)
{
    return m_private->attempt(caller, "canvas", {}, [&] { return m_private->pictureView().grab().toImage(); });
}

QColor Driver::colorAt(QPointF place, Caller caller)
{
    return m_private->attempt(caller, "colorAt", {}, [&] {
        QWidget &shown = m_private->pictureView();
        const QPoint point = m_private->inView(place).toPoint();
        require(shown.rect().contains(point), "that place is out of view");
        return shown.grab({point, QSize(1, 1)}).toImage().pixelColor(0, 0);
    });
}

} // namespace pixkiln::testkit
