#include "editor/preview/frame.h"

#include "color/displaytransform.h"
#include "color/qimagebridge.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"

#include <atomic>
#include <cstring>

namespace pixkiln {

namespace {

template <int pixelBytes>
void pickNearest(const Image &source, Image &target)
{
    const qint64 step = (qint64(source.width()) << 16) / target.width();
    for (int y = 0; y < target.height(); ++y) {
        const uchar *from = source.row(int((2 * qint64(y) + 1) * source.height() / (2 * target.height())));
        uchar *to = target.row(y);
        qint64 place = step / 2;
        for (int x = 0; x < target.width(); ++x, place += step)
            std::memcpy(to + x * pixelBytes, from + (place >> 16) * pixelBytes, pixelBytes);
    }
}

bool sameSteps(const RenderRequest &a, const RenderRequest &b)
{
    return std::ranges::equal(enabledSteps(a.recipe), enabledSteps(b.recipe), [&](const Step *one, const Step *other) {
        return *one == *other && a.filters.value(one->filter) == b.filters.value(one->filter);
    });
}

bool sameAssets(const RenderRequest &a, const RenderRequest &b)
{
    return std::ranges::all_of(filesUsed(a.recipe, a.filters), [&](const FileUse &file) {
        return a.assets.value(file.path).id() == b.assets.value(file.path).id();
    });
}

} // namespace

quint64 Frame::nextId()
{
    static std::atomic<quint64> count = 0;
    return ++count;
}

Result<Frame> makeFrame(RenderRequest request, Rendering rendering, Depth depth, Image values)
{
    PK_TRY(geometry, geometryOf(request));
    QImage shown =
        rendering.onGpu || depth != request.depth ? QImage() : forPainting(toQImage(rendering.image), rendering.image);
    return Frame{std::move(request), std::move(rendering), geometry.size, geometry.toSource,
                 std::move(shown),   std::move(values),    depth};
}

QImage forPainting(QImage shown, const Image &image)
{
    if (!image.hasTransparency())
        shown.reinterpretAsFormat(QImage::Format_RGB32);
    return shown;
}

Frame roughFrame(const Image &source, const DisplayProfile &displayProfile, int longSide)
{
    if (source.isNull() || source.capture().needsRendering())
        return {};
    const double scale = scaleToFit(source.size(), longSide);
    Result<Image> small = Image::create(scaledSize(source.size(), scale), source.depth());
    if (!small)
        return {};
    small->memory()->populate();
    switch (source.depth()) {
    case Depth::Bits8: pickNearest<bytesPerPixel(Depth::Bits8)>(source, *small); break;
    case Depth::Bits16: pickNearest<bytesPerPixel(Depth::Bits16)>(source, *small); break;
    case Depth::Float: pickNearest<bytesPerPixel(Depth::Float)>(source, *small); break;
    }
    small->setColorSpace(source.colorSpace());
    small->setKnownOpaque(source.isKnownOpaque());
    const QImage shown = DisplayTransform(source.colorSpace(), displayProfile).apply(*small);
    const bool isUnchanged = shown.constBits() == small->row(0);
    return {.request = {.source = source, .scale = scale},
            .rendering = {.image = isUnchanged ? *small : fromQImage(shown).value_or(Image()),
                          .size = small->size(),
                          .region = {QPoint(), small->size()}},
            .fullSize = source.size(),
            .shown = forPainting(shown, *small)};
}

RenderRequest overviewOf(RenderRequest request, QSize fullSize, int longSide)
{
    request.scale = scaleToFit(fullSize, longSide);
    request.region = {};
    request.interactive = true;
    return request;
}

bool samePicture(const RenderRequest &a, const RenderRequest &b)
{
    return a.source.id() == b.source.id() && a.maskOfStep == b.maskOfStep && a.inspection.step == b.inspection.step
           && a.inspection.pass == b.inspection.pass && a.dimsHighlights == b.dimsHighlights
           && a.showsPlaces == b.showsPlaces && a.lastStartingStep == b.lastStartingStep && sameSteps(a, b)
           && sameAssets(a, b);
}

bool samePixels(const RenderRequest &a, const RenderRequest &b)
{
    return a.scale == b.scale && a.region == b.region && samePicture(a, b);
}

} // namespace pixkiln
