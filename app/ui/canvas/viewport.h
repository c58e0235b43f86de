#pragma once

#include <QRect>
#include <QTransform>

namespace pixkiln {

/// Where one picture lies in a pane. Everything here is in screen pixels, from the pane's top left.
struct Placement {
    QSize picture; ///< Its full size.
    double zoom = 1;
    /// The whole picture. At 100% and below, it has exactly its preview's size, so that no resampling is needed.
    QRect rect;
    QRect visible; ///< The part of `rect` inside the pane.
    bool isFit = false;

    /// Whether the picture was enlarged a little to fill the pane. It is then drawn smoothly, not as square pixels.
    bool isStretched() const { return isFit && zoom > 1 && zoom < 4; }
    QTransform toPane() const;
    /// The scale and region of a RenderRequest for what is visible.
    double scale() const { return std::min(zoom, 1.0); }
    QRect region() const;
    /// Where `region` of a preview of `size` goes.
    QRectF target(const QRect &region, QSize size) const;
};

/// Zoom and pan, which all panes share. The zoom runs from fit, or from 100% if that is less, to `maxZoom`.
class Viewport
{
public:
    explicit Viewport(double maxZoom) : m_maxZoom(maxZoom) {}

    /// `margin` is the space kept free around a picture's edge.
    void setPane(QSize size, int margin);
    void setPicture(QSize size) { m_picture = size; }

    bool isFit() const { return m_zoom == 0; }
    double zoom() const { return zoomOf(m_picture); }
    void fit();
    /// Zooms while keeping the point under `anchor` fixed. A `zoom` of 0 fits.
    void zoomAround(double zoom, QPointF anchor);
    void panBy(QPointF distance);

    Placement placement() const { return place(m_picture); }
    /// A picture of another size, at the same zoom.
    Placement place(QSize picture) const { return place(picture, zoomOf(picture)); }
    /// A picture of another size, zoomed so that the same fraction of it is visible.
    Placement placeInProportion(QSize picture) const;

private:
    double fitZoom(QSize picture) const;
    double zoomOf(QSize picture) const;
    Placement place(QSize picture, double zoom) const;
    QPointF limitedCenter(QSizeF shown) const;

    double m_maxZoom;
    QSize m_pane{1, 1};
    int m_margin = 0;
    QSize m_picture{1, 1};
    double m_zoom = 0;          ///< 0 for fit.
    QPointF m_center{0.5, 0.5}; ///< The point in the middle of the pane, as a fraction of the picture.
};

} // namespace pixkiln
