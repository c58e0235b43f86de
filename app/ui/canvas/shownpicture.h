#pragma once

#include "ui/canvas/framedrawer.h"

#include <QBrush>

namespace pixkiln {

class Previewer;

/// A recolored copy of a frame, made once for each frame.
class RecoloredFrame
{
public:
    /// The frame with blown highlights in red and blocked shadows in blue.
    const QImage &withClipping(const Frame &frame);
    /// A red overlay whose opacity follows the brightness of a mask's frame.
    const QImage &asVeil(const Frame &frame);

private:
    quint64 m_id = 0;
    QImage m_image;
};

/// One of the pictures on the canvas: after, before or pinned. It requests the visible part at screen scale, and keeps
/// a coarse copy of the whole picture to fill any area that the newest frame does not cover.
class ShownPicture
{
public:
    struct Style {
        FrameDrawer &drawer;
        QBrush underlay; ///< What shows through transparency.
        bool clipping = false;
    };

    /// `viewport` must outlive this object.
    ShownPicture(Previewer *previewer, const Viewport &viewport, PreviewSlot slot, PreviewSlot overview);

    /// With `keepScale`, a fully visible picture keeps the scale of the last request if that is close enough. The
    /// engine then need not downscale the source again, and the frame is stretched a little instead.
    void show(RenderRequest request, bool keepScale = false);
    void clear();
    void noteArrival(PreviewSlot slot);

    /// The request last passed to show(), with its scale and region set to what is visible.
    const RenderRequest &request() const { return m_request; }
    /// From the requested picture at full size to its source.
    const Matrix3 &toSource() const { return m_toSource; }
    /// The newest frame; null if there is none.
    const Frame &frame() const;
    /// The coarse copy of the whole picture; null if there is none with the present crop and rotation.
    Frame backdrop() const;
    QSize fullSize() const { return m_fullSize; }
    /// Where paint() puts the picture. It lags behind request() until a frame of a new shape has arrived.
    Placement painted() const;

    /// Paints in screen pixels from the pane's top left.
    void paint(QPainter &painter, const Style &style);

private:
    Placement place(QSize size) const;
    const Matrix3 &paintedToSource() const;
    void paintBackdrop(QPainter &painter, FrameDrawer &drawer, const Placement &placement) const;

    Previewer *m_previewer;
    const Viewport &m_viewport;
    PreviewSlot m_slot, m_overview;
    RenderRequest m_request;
    QSize m_fullSize{1, 1};
    Matrix3 m_toSource;
    Frame m_backdrop;
    bool m_backdropIsRough = true;
    RecoloredFrame m_clipping;
};

} // namespace pixkiln
