#include "ui/canvas/viewport.h"

#include "core/recipe/geometry.h"

namespace pixkiln {

namespace {

QSize shownSize(QSize picture, double zoom)
{
    return zoom <= 1 ? scaledSize(picture, zoom) : picture * zoom;
}

} // namespace

QTransform Placement::toPane() const
{
    return QTransform::fromScale(double(rect.width()) / picture.width(), double(rect.height()) / picture.height())
           * QTransform::fromTranslate(rect.x(), rect.y());
}

QRect Placement::region() const
{
    if (zoom <= 1)
        return visible.translated(-rect.topLeft());
    return toPane().inverted().mapRect(QRectF(visible)).toAlignedRect() & QRect(QPoint(), picture);
}

QRectF Placement::target(const QRect &region, QSize size) const
{
    const double across = double(rect.width()) / size.width(), down = double(rect.height()) / size.height();
    return {rect.x() + region.x() * across, rect.y() + region.y() * down, region.width() * across,
            region.height() * down};
}

void Viewport::setPane(QSize size, int margin)
{
    m_pane = size.expandedTo({1, 1});
    m_margin = std::min({margin, m_pane.width() / 4, m_pane.height() / 4});
}

void Viewport::fit()
{
    m_zoom = 0;
    m_center = {0.5, 0.5};
}

void Viewport::zoomAround(double zoom, QPointF anchor)
{
    const double fitting = fitZoom(m_picture);
    if (zoom <= 0 || (zoom <= fitting && fitting < 1))
        return fit();

    // From the exact center rather than the rounded placement, so that errors do not add up over many small zooms.
    const QPointF offset = anchor - QPointF(m_pane.width(), m_pane.height()) / 2;
    const auto fraction = [&](QSizeF shown) {
        return QPointF(offset.x() / shown.width(), offset.y() / shown.height());
    };
    const QSizeF before = shownSize(m_picture, this->zoom());
    const QPointF held = limitedCenter(before) + fraction(before);
    m_zoom = std::clamp(zoom, std::min(fitting, 1.0), m_maxZoom);
    const QSizeF after = shownSize(m_picture, m_zoom);
    m_center = held - fraction(after);
    m_center = limitedCenter(after);
}

void Viewport::panBy(QPointF distance)
{
    const QSizeF shown = shownSize(m_picture, zoom());
    m_center = limitedCenter(shown) - QPointF(distance.x() / shown.width(), distance.y() / shown.height());
    m_center = limitedCenter(shown);
}

Placement Viewport::placeInProportion(QSize picture) const
{
    if (isFit())
        return place(picture);
    const double ratio =
        std::min(double(m_picture.width()) / picture.width(), double(m_picture.height()) / picture.height());
    return place(picture, std::min(zoom() * ratio, m_maxZoom));
}

double Viewport::fitZoom(QSize picture) const
{
    return std::min({m_maxZoom, double(m_pane.width() - 2 * m_margin) / picture.width(),
                     double(m_pane.height() - 2 * m_margin) / picture.height()});
}

double Viewport::zoomOf(QSize picture) const
{
    return isFit() ? fitZoom(picture) : m_zoom;
}

Placement Viewport::place(QSize picture, double zoom) const
{
    const QSize shown = shownSize(picture, zoom);
    const QPointF center = limitedCenter(shown);
    const QPoint corner(int(std::floor(m_pane.width() / 2.0 - center.x() * shown.width() + 0.25)),
                        int(std::floor(m_pane.height() / 2.0 - center.y() * shown.height() + 0.25)));
    const QRect rect(corner, shown);
    return {picture, zoom, rect, rect & QRect(QPoint(), m_pane), isFit()};
}

QPointF Viewport::limitedCenter(QSizeF shown) const
{
    const auto limited = [this](double center, double picture, int pane) {
        const double least = (pane / 2.0 - m_margin) / picture;
        return least >= 0.5 ? 0.5 : std::clamp(center, least, 1 - least);
    };
    return {limited(m_center.x(), shown.width(), m_pane.width()),
            limited(m_center.y(), shown.height(), m_pane.height())};
}

} // namespace pixkiln
