#include "ui/canvas/pixelprobe.h"

#include "editor/preview/previewer.h"

namespace pixkiln {

namespace {

Color meanColor(const Image &image)
{
    Color sum{0, 0, 0, 0};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Color color = image.pixel(x, y);
            sum = {sum.r + color.r * color.a, sum.g + color.g * color.a, sum.b + color.b * color.a, sum.a + color.a};
        }
    }
    if (sum.a == 0)
        return sum;
    return {sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, sum.a / (image.width() * image.height())};
}

} // namespace

PixelProbe::PixelProbe(Previewer *previewer, std::function<void(const std::optional<PixelReadout> &)> report)
    : m_previewer(previewer), m_report(std::move(report))
{
}

void PixelProbe::hover(const RenderRequest &shown, QPoint place)
{
    const Frame &frame = m_previewer->frame(PreviewSlot::After);
    if (shown.scale == 1 && !frame.values.isNull()) {
        // If the frame is not ready yet, this function is called again when it arrives.
        m_previewer->drop(PreviewSlot::Probe);
        if (frame.request.scale == 1 && frame.rendering.region.contains(place))
            report(frame, place);
        return;
    }
    RenderRequest probe = shown;
    probe.scale = 1;
    probe.region = {place, QSize(1, 1)};
    m_previewer->request(PreviewSlot::Probe, std::move(probe));
}

void PixelProbe::leave()
{
    m_previewer->drop(PreviewSlot::Probe);
    if (std::exchange(m_reported, false))
        m_report(std::nullopt);
}

void PixelProbe::sample(RenderRequest picture, QPoint place, std::function<void(const Color &)> sampled)
{
    forgetSample();
    m_sampled = std::move(sampled);
    picture.region = {place - QPoint(1, 1), QSize(3, 3)};
    m_previewer->request(PreviewSlot::Sample, std::move(picture));
}

void PixelProbe::forgetSample()
{
    m_previewer->drop(PreviewSlot::Sample);
    m_sampled = nullptr;
}

void PixelProbe::noteArrival(PreviewSlot slot)
{
    const Frame &frame = m_previewer->frame(slot);
    if (frame.isNull())
        return;
    if (slot == PreviewSlot::Probe)
        report(frame, frame.rendering.region.topLeft());
    else if (slot == PreviewSlot::Sample && m_sampled)
        std::exchange(m_sampled, nullptr)(meanColor(frame.rendering.image));
}

void PixelProbe::report(const Frame &frame, QPoint place)
{
    const QPoint inFrame = place - frame.rendering.region.topLeft();
    PixelReadout readout{.place = place, .after = frame.values.pixel(inFrame.x(), inFrame.y())};
    const Image &source = frame.request.source;
    const QPointF origin = frame.toSource.map(place + QPointF(0.5, 0.5));
    if (origin.x() >= 0 && origin.y() >= 0 && origin.x() < source.width() && origin.y() < source.height())
        readout.before = source.pixel(int(origin.x()), int(origin.y()));
    m_reported = true;
    m_report(readout);
}

} // namespace pixkiln
