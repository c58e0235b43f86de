#include "ui/canvas/shownpicture.h"

#include "core/recipe/geometry.h"
#include "core/request/requestgeometry.h"
#include "editor/preview/previewer.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/pixelloops.h"

namespace pixkiln {

namespace {

/// Fills `target` with `change(stored pixel, shown pixel)`.
template <typename Change>
void recolor(const Frame &frame, QImage &target, QImage::Format format, Change change)
{
    if (target.size() != frame.shown.size() || target.format() != format)
        target = QImage(frame.shown.size(), format);
    const int width = target.width();
    for (int y = 0; y < target.height(); ++y) {
        const auto *stored = reinterpret_cast<const QRgb *>(frame.values.row(y));
        const auto *shown = reinterpret_cast<const QRgb *>(frame.shown.constScanLine(y));
        combineRows(stored, shown, reinterpret_cast<QRgb *>(target.scanLine(y)), width, change);
    }
}

} // namespace

const QImage &RecoloredFrame::withClipping(const Frame &frame)
{
    if (std::exchange(m_id, frame.rendering.image.id()) != frame.rendering.image.id()) {
        recolor(frame, m_image, frame.shown.format(), [](QRgb stored, QRgb shown) {
            const bool blown = (qRed(stored) == 255) | (qGreen(stored) == 255) | (qBlue(stored) == 255);
            const QRgb marked = blown ? qRgb(255, 30, 30) : (stored & RGB_MASK) == 0 ? qRgb(40, 110, 255) : shown;
            return qAlpha(stored) == 0 ? shown : marked;
        });
    }
    return m_image;
}

const QImage &RecoloredFrame::asVeil(const Frame &frame)
{
    if (std::exchange(m_id, frame.rendering.image.id()) != frame.rendering.image.id()) {
        recolor(frame, m_image, QImage::Format_ARGB32_Premultiplied, [](QRgb stored, QRgb) {
            const int alpha = qGreen(stored) * qAlpha(stored) / 512;
            return qRgba(alpha, alpha / 8, alpha / 6, alpha);
        });
    }
    return m_image;
}

ShownPicture::ShownPicture(Previewer *previewer, const Viewport &viewport, PreviewSlot slot, PreviewSlot overview)
    : m_previewer(previewer), m_viewport(viewport), m_slot(slot), m_overview(overview)
{
}

void ShownPicture::show(RenderRequest request, bool keepScale)
{
    const bool otherSource = request.source.id() != m_request.source.id();
    if (otherSource)
        clear();
    const Geometry geometry = geometryOf(request).value_or(Geometry{request.source.size()});
    m_fullSize = geometry.size;
    m_toSource = geometry.toSource;

    const Placement placement = place(m_fullSize);
    const bool whole = placement.visible == placement.rect;
    const double lastScale = m_request.scale, stretch = placement.scale() / lastScale;
    const bool keeps = keepScale && whole && !otherSource && stretch > 0.6 && stretch < 1.5;
    m_request = std::move(request);
    m_request.scale = keeps ? lastScale : placement.scale();
    m_request.region = keeps ? QRect(QPoint(), scaledSize(m_fullSize, lastScale)) : placement.region();
    m_previewer->request(m_slot, m_request);

    if (m_request.region.size() == scaledSize(m_fullSize, m_request.scale)
        || (!m_backdropIsRough && samePicture(m_backdrop.request, m_request)))
        m_previewer->drop(m_overview);
    else
        m_previewer->request(m_overview, overviewOf(m_request, m_fullSize));
    if (otherSource)
        m_backdrop = roughFrame(m_request.source, m_previewer->displayProfile());
}

void ShownPicture::clear()
{
    m_previewer->drop(m_slot);
    m_previewer->drop(m_overview);
    m_request = {};
    m_backdrop = {};
    m_backdropIsRough = true;
    m_clipping = {};
}

void ShownPicture::noteArrival(PreviewSlot slot)
{
    if ((slot == m_slot || slot == m_overview) && m_previewer->frame(slot).isWhole()) {
        m_backdrop = m_previewer->frame(slot);
        m_backdropIsRough = false;
    }
}

const Frame &ShownPicture::frame() const
{
    return m_previewer->frame(m_slot);
}

Frame ShownPicture::backdrop() const
{
    return m_backdrop.fullSize == painted().picture && m_backdrop.toSource == paintedToSource() ? m_backdrop : Frame();
}

Placement ShownPicture::painted() const
{
    const Frame &frame = m_previewer->frame(m_slot);
    return place(frame.isNull() ? m_fullSize : frame.fullSize);
}

const Matrix3 &ShownPicture::paintedToSource() const
{
    return frame().isNull() ? m_toSource : frame().toSource;
}

Placement ShownPicture::place(QSize size) const
{
    return m_slot == PreviewSlot::Pinned ? m_viewport.placeInProportion(size) : m_viewport.place(size);
}

void ShownPicture::paint(QPainter &painter, const Style &style)
{
    const Frame &frame = m_previewer->frame(m_slot);
    const Placement placement = painted();
    painter.save();
    painter.setClipRect(placement.visible, Qt::IntersectClip);
    painter.setBrushOrigin(placement.visible.topLeft());

    QRegion bare(placement.visible);
    if (!frame.isNull()) {
        const QRectF reached = placement.target(frame.rendering.region, frame.rendering.size) & placement.visible;
        bare -= reached.toRect();
    }
    if (!bare.isEmpty() || frame.shown.isNull() || frame.shown.hasAlphaChannel())
        painter.fillRect(placement.visible, style.underlay);
    if (!bare.isEmpty()) {
        painter.save();
        painter.setClipRegion(bare, Qt::IntersectClip);
        paintBackdrop(painter, style.drawer, placement);
        painter.restore();
    }
    if (style.clipping && !frame.values.isNull())
        drawFrame(painter, placement, frame, m_clipping.withClipping(frame));
    else if (!frame.isNull())
        style.drawer.draw(painter, frame, placement);
    painter.restore();
}

void ShownPicture::paintBackdrop(QPainter &painter, FrameDrawer &drawer, const Placement &placement) const
{
    if (m_backdrop.isNull())
        return;
    if (!backdrop().isNull())
        return drawer.draw(painter, m_backdrop, placement);

    // The backdrop was rendered with another crop or rotation, so map it through the source's coordinates.
    const QSizeF full = m_backdrop.fullSize, small = m_backdrop.rendering.region.size();
    drawer.drawMapped(painter, m_backdrop,
                      QTransform::fromScale(full.width() / small.width(), full.height() / small.height())
                          * toTransform(m_backdrop.toSource) * toTransform(paintedToSource()).inverted()
                          * placement.toPane());
}

} // namespace pixkiln
