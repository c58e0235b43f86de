#pragma once

#include "color/displayprofile.h"
#include "core/request/request.h"

#include <QImage>

namespace pixkiln {

/// What a preview is for. Each slot has at most one request waiting.
enum class PreviewSlot {
    // These four are on screen, and are rendered as soon as possible.
    After,
    Mask,
    Before,
    Pinned,
    // The rest are rendered only after the four above have been idle for a moment.
    Sample,   ///< The pixels that the eyedropper was clicked on.
    Probe,    ///< The pixel under the pointer, at full size.
    Overview, ///< The whole of After, small: for the histogram, and to fill in while panning.
    BeforeOverview,
    PinnedOverview,
    Histogram, ///< The whole of After, tiny and in the picture's own color space. Used if the display's space differs.
    Automatic, ///< The table in which a filter's Auto gives its values.
    Places,    ///< Where the pixels of After lie in the source picture, for drawing a mask that follows warps.
    StepInput, ///< The current step's whole input, small.
};

constexpr int previewSlotCount = int(PreviewSlot::StepInput) + 1;

constexpr bool isUrgent(PreviewSlot slot)
{
    return slot <= PreviewSlot::Pinned;
}

/// Whether the slot's frames are painted, and so converted to the display's colors.
constexpr bool isPainted(PreviewSlot slot)
{
    return slot != PreviewSlot::Mask && slot != PreviewSlot::Sample && slot != PreviewSlot::Probe
           && slot < PreviewSlot::Histogram;
}

/// What the canvas can draw.
struct Screen {
    bool isOpenGl = false; ///< It takes frames of 16 bits, and dithers them.
    QByteArray gpu;        ///< The UUID of its graphics card, if it takes frames that stay there.

    bool operator==(const Screen &) const = default;
};

/// A rendered preview.
struct Frame {
    RenderRequest request;
    Rendering rendering;
    QSize fullSize;   ///< The size of the whole result at scale 1.
    Matrix3 toSource; ///< From the full-size result to the source picture.
    QImage shown;     ///< The memory that the worker wrote, for painting. Null for a frame that only OpenGL can draw.
    /// The same pixels in the picture's own color space. If the display's space differs, or `shown` is null, this is
    /// null unless Previewer::setKeepsValues() is on.
    Image values;
    Depth depth = Depth::Bits8;
    quint64 id = nextId();

    static quint64 nextId();
    bool isNull() const { return rendering.image.isNull() && !rendering.onGpu; }
    bool isWhole() const { return !isNull() && rendering.region.size() == rendering.size; }
};

Result<Frame> makeFrame(RenderRequest request, Rendering rendering, Depth depth, Image values);

/// `shown`, which holds the pixels of `image`, marked as opaque if they are. Such a picture is painted by copying its
/// rows, with no blending and no checkerboard.
QImage forPainting(QImage shown, const Image &image);

/// A rough, small copy of `source` that needs no device: something to show until the first preview arrives.
Frame roughFrame(const Image &source, const DisplayProfile &displayProfile, int longSide = 1024);

/// A request for the whole of the same picture, just large enough for a histogram or a backdrop.
RenderRequest overviewOf(RenderRequest request, QSize fullSize, int longSide = 768);

/// Whether two requests render the same picture, at whatever scale and region.
bool samePicture(const RenderRequest &a, const RenderRequest &b);
/// Whether two requests render the same pixels.
bool samePixels(const RenderRequest &a, const RenderRequest &b);

} // namespace pixkiln
