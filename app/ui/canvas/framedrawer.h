#pragma once

#include "editor/preview/frame.h"
#include "ui/canvas/viewport.h"

class QPainter;

namespace pixkiln {

class ShownPicture;

/// Puts frames on the screen. The painter counts in screen pixels from a pane's top left, and its clip applies.
class FrameDrawer
{
public:
    FrameDrawer() = default;
    virtual ~FrameDrawer() = default;
    Q_DISABLE_COPY_MOVE(FrameDrawer)

    /// Magnified pixels are not smoothed.
    virtual void draw(QPainter &painter, const Frame &frame, const Placement &placement) = 0;
    /// `toPane` maps the frame's own pixels.
    virtual void drawMapped(QPainter &painter, const Frame &frame, const QTransform &toPane) = 0;
    /// Each side is laid over black first, so that transparent pixels are compared as they look.
    virtual void drawDifference(QPainter &painter, ShownPicture &after, ShownPicture &before) = 0;
};

/// Draws with the painter itself, which works everywhere.
class PainterDrawer : public FrameDrawer
{
public:
    void draw(QPainter &painter, const Frame &frame, const Placement &placement) override;
    void drawMapped(QPainter &painter, const Frame &frame, const QTransform &toPane) override;
    void drawDifference(QPainter &painter, ShownPicture &after, ShownPicture &before) override;
    void releaseMemory() { m_flattened = {}; }

private:
    std::array<QImage, 2> m_flattened; ///< Reused, since allocating is slow.
};

/// Draws `pixels`, which are the image of `frame` or a recolored copy, at `placement`.
void drawFrame(QPainter &painter, const Placement &placement, const Frame &frame, const QImage &pixels);

bool isMagnified(const Frame &frame, const Placement &placement);

} // namespace pixkiln
