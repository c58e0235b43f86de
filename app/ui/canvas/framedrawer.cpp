#include "ui/canvas/framedrawer.h"

#include "ui/canvas/pixelloops.h"
#include "ui/canvas/shownpicture.h"

#include <QPainter>

namespace pixkiln {

bool isMagnified(const Frame &frame, const Placement &placement)
{
    return frame.rendering.size == frame.fullSize && placement.zoom > 1 && !placement.isStretched();
}

void drawFrame(QPainter &painter, const Placement &placement, const Frame &frame, const QImage &pixels)
{
    const Rendering &rendering = frame.rendering;
    if (rendering.size == placement.rect.size())
        return painter.drawImage(placement.rect.topLeft() + rendering.region.topLeft(), pixels);

    // Draw only the visible part: at 3200%, the whole of an older frame would exceed the painter's coordinate range.
    const QRectF whole = placement.target(rendering.region, rendering.size);
    const QTransform toFrame =
        QTransform::fromTranslate(-whole.x(), -whole.y())
        * QTransform::fromScale(pixels.width() / whole.width(), pixels.height() / whole.height());
    const QRect part = toFrame.mapRect(QRectF(placement.visible)).toAlignedRect() & pixels.rect();
    // Any other stretched frame is about to be replaced, so skip the smoothing on a large screen. Qt shares that work
    // out to other threads, and this one then waits until the busy renderer has left each of them a processor.
    const bool large = qint64(placement.visible.width()) * placement.visible.height() > 1'000'000;
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          placement.isStretched() || (!isMagnified(frame, placement) && !large));
    if (!part.isEmpty())
        painter.drawImage(placement.target(part.translated(rendering.region.topLeft()), rendering.size), pixels, part);
}

void PainterDrawer::draw(QPainter &painter, const Frame &frame, const Placement &placement)
{
    drawFrame(painter, placement, frame, frame.shown);
}

void PainterDrawer::drawMapped(QPainter &painter, const Frame &frame, const QTransform &toPane)
{
    painter.setTransform(toPane, true);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(0, 0, frame.shown);
}

void PainterDrawer::drawDifference(QPainter &painter, ShownPicture &after, ShownPicture &before)
{
    const QRect visible = after.painted().visible;
    const auto flatten = [&](ShownPicture &picture, QImage &flat) {
        if (flat.size() != visible.size())
            flat = QImage(visible.size(), QImage::Format_RGB32);
        if (picture.painted().visible != visible)
            flat.fill(Qt::black);
        QPainter flatPainter(&flat);
        flatPainter.translate(-visible.topLeft());
        picture.paint(flatPainter, {*this, Qt::black});
    };
    auto &[difference, other] = m_flattened;
    flatten(after, difference);
    flatten(before, other);
    for (int y = 0; y < difference.height(); ++y) {
        uchar *bytes = difference.scanLine(y);
        combineRows(bytes, other.constScanLine(y), bytes, difference.bytesPerLine(),
                    [](uchar a, uchar b) { return uchar(std::max(a, b) - std::min(a, b)); });
        auto *pixels = reinterpret_cast<QRgb *>(bytes);
        combineRows(pixels, pixels, pixels, difference.width(), [](QRgb pixel, QRgb) { return pixel | ~RGB_MASK; });
    }

    painter.drawImage(visible.topLeft(), difference);
}

} // namespace pixkiln
