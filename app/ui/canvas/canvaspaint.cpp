#include "ui/canvas/canvas_p.h"

#include "editor/document/document.h"
#include "ui/canvas/drawing.h"

namespace pixkiln {

namespace {

/// Sets the painter's coordinates to screen pixels from the top left of `pane`, and clips to `part`.
void enterPane(QPainter &painter, const QRect &pane, const QRect &part, double ratio)
{
    painter.scale(1 / ratio, 1 / ratio);
    painter.setClipRect(part);
    painter.translate(pane.topLeft());
}

void paintSurround(QPainter &painter, QSize pane, const QRect &picture, const QPalette &palette)
{
    for (const QRect &border : QRegion(QRect(QPoint(), pane)) - picture)
        painter.fillRect(border, palette.dark());
}

} // namespace

void Canvas::paintEvent(QPaintEvent *)
{
    if (m_private->surface && !m_private->surface->isHidden())
        return;
    QPainter painter(this);
    m_private->paint(painter, m_private->painterDrawer);
}

QRectF Canvas::pictureRect() const
{
    return m_private->pictureToWidget().mapRect(QRectF(QPointF(), m_private->viewport.placement().picture));
}

QMap<QString, QPointF> Canvas::handles() const
{
    QMap<QString, QPointF> places;
    for (const Grip &grip : m_private->driver.grips(m_private->context()))
        places.insert(grip.id, grip.at);
    if (m_private->isSplit())
        places.insert(QStringLiteral("canvas.split"), m_private->splitKnob());
    return places;
}

void Canvas::Private::update() const
{
    (surface && !surface->isHidden() ? surface : q)->update();
}

void Canvas::Private::paint(QPainter &painter, FrameDrawer &drawer)
{
    if (document->isEmpty() || after.request().source.isNull())
        return painter.fillRect(q->rect(), q->palette().dark());
    // The window has moved to another screen.
    if (ratio != q->devicePixelRatioF()) {
        underlay = QBrush();
        refresh();
    }
    if (underlay.style() == Qt::NoBrush)
        underlay = checkerboard(q->palette(), qRound(8 * ratio));

    if (panes.after.x() > 0 || ratio != std::floor(ratio))
        painter.fillRect(q->rect(), q->palette().window());
    if (pinned)
        paintPane(painter, drawer, panes.pinned, panes.pinned, pinnedPicture, false);
    if (view == View::SideBySide)
        paintPane(painter, drawer, panes.before, panes.before, before, false);

    beforeShown = beforeHeld && (beforeShown || previewer->isAnswered(PreviewSlot::Before));
    if (beforeShown) {
        paintPane(painter, drawer, panes.after, panes.after, before, false);
    } else if (view == View::Difference) {
        paintDifference(painter, drawer);
    } else if (isSplit()) {
        paintPane(painter, drawer, panes.after, beforePart(), before, false);
        paintPane(painter, drawer, panes.after, (QRegion(panes.after) - beforePart()).boundingRect(), after, true);
    } else {
        paintPane(painter, drawer, panes.after, panes.after, after, true);
    }

    painter.setRenderHint(QPainter::Antialiasing);
    if (!beforeShown) {
        if (isSplit())
            paintSplit(painter);
        driver.paint(painter, q->palette());
    }
    paintTags(painter);
    if (!isReshaping)
        previewer->notePainted();
}

void Canvas::Private::paintPane(QPainter &painter, FrameDrawer &drawer, const QRect &pane, const QRect &part,
                                ShownPicture &picture, bool isResult)
{
    painter.save();
    enterPane(painter, pane, part, ratio);
    const Placement placement = picture.painted();
    paintSurround(painter, pane.size(), placement.visible, q->palette());
    picture.paint(painter, {drawer, underlay, clipping});

    const Frame &mask = previewer->frame(PreviewSlot::Mask);
    if (isResult && !mask.isNull() && mask.fullSize == placement.picture)
        drawFrame(painter, placement, mask, veil.asVeil(mask));
    painter.restore();
}

void Canvas::Private::paintDifference(QPainter &painter, FrameDrawer &drawer)
{
    painter.save();
    enterPane(painter, panes.after, panes.after, ratio);
    paintSurround(painter, panes.after.size(), after.painted().visible, q->palette());
    drawer.drawDifference(painter, after, before);
    painter.restore();
}

QRect Canvas::Private::beforePart() const
{
    // Keep the line on the visible picture, so that the user can always grab it.
    const QRect visible = after.painted().visible;
    QRect part = panes.after;
    if (view == View::Split)
        part.setWidth(std::clamp(qRound(split * part.width()), visible.x(), visible.x() + visible.width()));
    else
        part.setHeight(std::clamp(qRound(split * part.height()), visible.y(), visible.y() + visible.height()));
    return part;
}

QLineF Canvas::Private::splitLine() const
{
    const QRectF picture = toLogical(after.painted().visible.translated(panes.after.topLeft()));
    const QPointF edge = toLogical(beforePart()).bottomRight();
    if (view == View::Split)
        return {edge.x(), picture.top(), edge.x(), picture.bottom()};
    return {picture.left(), edge.y(), picture.right(), edge.y()};
}

void Canvas::Private::paintSplit(QPainter &painter) const
{
    const QLineF line = splitLine();
    painter.save();
    painter.setPen(QPen(QColor(0, 0, 0, 70), 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(line);
    painter.setPen(QPen(Qt::white, 2, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(line);

    painter.translate(splitKnob());
    painter.rotate(view == View::Split ? 0 : 90);
    painter.setPen(QPen(QColor(0, 0, 0, 90), 1.25));
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(), knobRadius, knobRadius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(45, 45, 45));
    for (const double side : {-1.0, 1.0})
        painter.drawPolygon(QPolygonF{{3 * side, -5}, {9 * side, 0}, {3 * side, 5}});
    painter.restore();
}

QPointF Canvas::Private::splitKnob() const
{
    // Off-center, because many filters have a handle in the middle.
    return splitLine().pointAt(0.62);
}

void Canvas::Private::paintTags(QPainter &painter) const
{
    const auto area = [this](const ShownPicture &picture, const QRect &pane) {
        return toLogical(picture.painted().visible.translated(pane.topLeft()));
    };
    const auto tag = [&](const QString &text, const QRectF &within, Qt::Alignment alignment) {
        if (within.height() > 40)
            drawTag(painter, text, within.adjusted(10, 10, -10, -10), alignment);
    };
    const bool oneStep = baseline == Baseline::WithoutStep && document->currentStep();
    const QString step = document->stepName(document->currentStep());
    const QString beforeName = oneStep ? tr("Without %1").arg(step) : tr("Before");
    const int pass = after.request().inspection.pass;
    const QString afterName = pass >= 0 ? tr("Pass %1").arg(pass + 1) : oneStep ? tr("With %1").arg(step) : tr("After");
    constexpr Qt::Alignment corner = Qt::AlignTop | Qt::AlignLeft;
    const QRectF result = area(after, panes.after);

    if (pinned) {
        tag(pinned->name, area(pinnedPicture, panes.pinned), corner);
        if (const QString &failure = previewer->failure(PreviewSlot::Pinned); !failure.isEmpty())
            tag(failure, toLogical(panes.pinned), Qt::AlignCenter);
    }
    if (showsTrial())
        tag(tr("Preview: %1").arg(document->renderableTrial()->name), result, Qt::AlignBottom | Qt::AlignLeft);
    if (view == View::SideBySide)
        tag(beforeName, area(before, panes.before), corner);
    if (beforeShown) {
        tag(beforeName, area(before, panes.after), corner);
    } else if (view == View::Difference) {
        tag(oneStep ? tr("What %1 changes").arg(step) : tr("Difference"), result, corner);
    } else if (isSplit()) {
        const QRectF first = toLogical(beforePart());
        const QRectF second = toLogical((QRegion(panes.after) - beforePart()).boundingRect());
        tag(beforeName, result & first, corner);
        tag(afterName, result & second,
            view == View::Split ? Qt::AlignTop | Qt::AlignRight : Qt::AlignBottom | Qt::AlignLeft);
    } else if (panes.after.x() > 0 || pass >= 0) {
        tag(afterName, result, corner);
    }

    const QRectF pane = toLogical(panes.after).adjusted(14, 14, -14, -14);
    if (previewer->error())
        tag(tr("The edit cannot be shown"), pane, Qt::AlignBottom | Qt::AlignRight);
}

} // namespace pixkiln
