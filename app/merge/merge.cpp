#include "merge/merge.h"

#include "core/base/text.h"
#include "formats/exportrender.h"
#include "formats/writer.h"
#include "merge/methods.h"
#include "merge/tonemapping.h"

#include <bit>

namespace pixkiln {
namespace {

using namespace merge;

/// Rounds to twelve binary digits, which is far finer than any camera's noise. A file then compresses to about half.
float rounded(float value)
{
    constexpr quint32 dropped = 1 << 12;
    return std::bit_cast<float>((std::bit_cast<quint32>(value) + dropped / 2) & ~(dropped - 1));
}

} // namespace

Result<Image> merge::hdrPicture(const Raster<Rgba> &light, const ColorSpace &primaries, double flatness)
{
    PK_TRY(image, Image::create(light.size(), Depth::Float));
    Image &picture = image;
    std::vector<float> peaks(light.height(), 1);
    forEachPixel(light.size(), [&](int x, int y) {
        const Rgba &pixel = light(x, y);
        reinterpret_cast<Rgba *>(picture.row(y))[x] = {rounded(pixel[0]), rounded(pixel[1]), rounded(pixel[2]), 1};
        peaks[y] = std::max(peaks[y], rounded(maxRgb(pixel)));
    });
    image.setColorSpace({.name = Text::tr("Linear %1").arg(primaries.name),
                         .curve = TransferCurve::power(1),
                         .toXyz = primaries.toXyz});
    image.setCapture({Capture::Kind::Hdr, std::ranges::max(peaks), {{"light.flat", flatness}}});
    image.setKnownOpaque(true);
    return image;
}

Result<Merged> mergePhotos(const MergeRequest &request, Renderer &renderer, const std::stop_token &stop,
                           const Renderer::Progress &progress)
try {
    PK_TRY(series, Series::open(request, renderer, stop, progress));
    PK_TRY(merged, request.kind == MergeKind::Hdr ? mergeBracket(series) : mergeFocusStack(series));
    merged.notices = series.notices();
    const QRectF area = merged.area;
    merged.metadata.fromSource =
        Matrix3::scaling(1 / area.width(), 1 / area.height())
        * Matrix3{{double(series.size().width()), 0, -area.x(), 0, double(series.size().height()), -area.y(), 0, 0, 1}};
    if (request.kind == MergeKind::Hdr) {
        PK_TRY(edit, toneMappingFor(merged.image));
        merged.edit = edit;
    }
    return merged;
} catch (const std::bad_alloc &) {
    return fail(Error::Kind::Limit, Text::tr("there is not enough memory to merge photos of this size"));
}

bool holdsFloats(FileFormat format)
{
    return formatInfo(format).depths.contains(Depth::Float);
}

Result<QStringList> writeMerged(const Merged &merged, const QString &path, FileFormat format, const Filters &filters,
                                Renderer &renderer, const std::stop_token &stop)
{
    ExportOptions options{.format = format};
    if (!merged.image.capture().needsRendering() || holdsFloats(format)) {
        options.depth = writtenDepth(merged.image.depth(), options);
        if (options.depth == Depth::Float)
            options.quality = 100; // It is lossless, since an edit may brighten the shadows by many stops.
        return writePicture(path, merged.image, merged.metadata, options, stop);
    }
    const auto render = [&](const RenderRequest &request) { return renderer.render(request, stop); };
    PK_TRY(made, renderExport({merged.image, merged.edit, filters}, {}, {}, options, render, stop));
    PK_TRY(notices, writePicture(path, made.rendering.image, merged.metadata, options, stop));
    return made.rendering.notices + notices;
}

} // namespace pixkiln
