#pragma once

#include "editor/preview/frame.h"
#include "ui/canvas/canvas.h"

namespace pixkiln {

/// Reads colors from the displayed picture. If the frame on screen cannot supply them, because it is reduced or shows
/// another recipe, the probe requests a render of just those pixels.
class PixelProbe
{
public:
    PixelProbe(Previewer *previewer, std::function<void(const std::optional<PixelReadout> &)> report);

    /// Reports the full-size pixel at `place` of `shown`, now or soon.
    void hover(const RenderRequest &shown, QPoint place);
    void leave();

    /// Hands `sampled` the mean of 3 × 3 pixels around `place` of `picture`, at that request's scale.
    void sample(RenderRequest picture, QPoint place, std::function<void(const Color &)> sampled);
    void forgetSample();

    void noteArrival(PreviewSlot slot);

private:
    void report(const Frame &frame, QPoint place);

    Previewer *m_previewer;
    std::function<void(const std::optional<PixelReadout> &)> m_report;
    std::function<void(const Color &)> m_sampled;
    bool m_reported = false;
};

} // namespace pixkiln
