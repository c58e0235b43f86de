#include "formats/exportrender.h"

#include "core/base/text.h"
#include "core/image/pixels.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"
#include "formats/assetcache.h"
#include "formats/reader.h"
#include "formats/textfields.h"
#include "formats/writer.h"

#include <cmath>

namespace pixkiln {
namespace {

/// Both pictures are floats in linear light.
Result<GainMap> gainMapBetween(const Image &ordinary, const Image &bright, const std::stop_token &stop)
{
    PK_TRY(stops, Image::create(ordinary.size(), Depth::Float));
    const auto rowOf = [](auto &image, int y) {
        return std::span(reinterpret_cast<const Rgba *>(image.row(y)), image.width());
    };
    constexpr auto offset = float(GainMap::offset);
    // The range must not be empty, even if the pictures are the same.
    float least = 0, most = 0.01f;
    std::vector<Rgba> row(stops.width());
    for (int y = 0; y < stops.height(); ++y) {
        for (size_t x = 0; x < row.size(); ++x) {
            for (size_t channel = 0; channel < 3; ++channel) {
                const float shown = std::clamp(rowOf(ordinary, y)[x][channel], 0.f, 1.f);
                const float wanted = std::clamp(rowOf(bright, y)[x][channel], 0.f, float(hdrHeadroom));
                row[x][channel] = std::log2((wanted + offset) / (shown + offset));
                least = std::min(least, row[x][channel]), most = std::max(most, row[x][channel]);
            }
        }
        storeRow(row, stops, y);
    }
    PK_TRY(levels, mapRows(stops, Depth::Bits8, [&](std::span<Rgba> pixels) {
               const auto level = [&](float value) { return (value - least) / (most - least); };
               for (Rgba &pixel : pixels)
                   pixel = {level(pixel[0]), level(pixel[1]), level(pixel[2]), 1};
           }));
    PK_TRY(jpeg, encodePicture(levels, {}, {.quality = 90}, stop));
    return GainMap{jpeg, least, most};
}

/// The ratio of two renders of one recipe, with and without headroom. `scale` is that of the picture that it goes with.
Result<GainMap> renderGainMap(RenderRequest request, const Image &brightSource, double scale, const Render &render,
                              const std::stop_token &stop)
{
    request.scale = scale / 2;
    request.depth = Depth::Float;
    request.space = {.curve = TransferCurve::power(1), .toXyz = request.space.value_or(ColorSpace()).toXyz};
    PK_TRY(ordinary, render(request));
    request.source = brightSource;
    request.headroom = hdrHeadroom;
    PK_TRY(bright, render(request));
    return gainMapBetween(ordinary.image, bright.image, stop);
}

Result<> addWatermark(RenderRequest &edit, const Watermark &mark)
{
    constexpr std::array<QPointF, 5> anchors{{{1, 1}, {0, 1}, {1, 0}, {0, 0}, {0.5, 0.5}}};
    PK_TRY(geometry, geometryOf(edit));
    const QSizeF size = geometry.size;
    const double shorter = std::min(size.width(), size.height()), margin = 0.025 * shorter;
    const double factor = mark.place == Watermark::Place::Center ? 2.5 : 1;
    const QPointF anchor = anchors.at(int(mark.place));
    Layer layer{
        TextSource{.text = mark.text, .size = 0.035 * factor, .shadow = 0.6},
        anchor + QPointF((1 - 2 * anchor.x()) * margin / size.width(), (1 - 2 * anchor.y()) * margin / size.height()),
        0, 0, anchor};
    if (!mark.picture.isEmpty()) {
        layer.source = PictureSource{mark.picture};
        static AssetCache cache;
        PK_TRY(assets, cache.load({.steps = {Step{.layer = layer}}}, {}, edit.source.colorSpace()));
        const QSizeF own = assets.value(mark.picture).size();
        layer.width = own.scaled(QSizeF(0.25, 0.15) * shorter * factor, Qt::KeepAspectRatio).width() / size.width();
        edit.assets.insert(assets);
    }
    edit.recipe.steps << Step{.opacity = 0.75, .layer = layer};
    return {};
}

bool hasText(const Recipe &recipe)
{
    return std::ranges::any_of(enabledSteps(recipe), [](const Step *step) {
        return step->layer && std::holds_alternative<TextSource>(step->layer->source);
    });
}

} // namespace

Result<RenderedExport> renderExport(RenderRequest edit, const Metadata &metadata, const QString &sourcePath,
                                    const ExportOptions &options, const Render &render, const std::stop_token &stop)
{
    if (!options.watermark.text.isEmpty() || !options.watermark.picture.isEmpty())
        PK_CHECK(addWatermark(edit, options.watermark));
    if (hasText(edit.recipe))
        edit.fields = textFieldsOf(sourcePath);
    Image brightSource = edit.source;
    if (options.hdr && metadata.hasGainMap && !sourcePath.isEmpty()) {
        PK_TRY(picture, readPicture(sourcePath, {.appliesGainMap = true}, stop));
        if (picture.image.size() != edit.source.size())
            return fail(Error::Kind::File,
                        Text::tr("the file has changed since it was opened, so its gain map no longer fits"));
        brightSource = picture.image;
    }
    if (options.writesPq())
        edit.source = brightSource;
    const RenderTarget target = renderTarget(edit.source, options);
    edit.depth = target.depth;
    edit.space = target.space;
    edit.headroom = target.headroom;
    PK_TRY(rendering, render(edit));
    PK_TRY(geometry, geometryOf(edit));
    RenderedExport made{rendering, afterEdit(metadata, geometry), geometry};

    if (options.hdr && !brightSource.capture().hasHighlights()) {
        made.rendering.notices
            << Text::tr("%1: it has no light above white, so HDR adds nothing to it").arg(sourcePath);
    } else if (options.hdr && !options.writesPq()) {
        // The encoder converts a picture that it has shrunk, and the map must be in the final colors.
        edit.space = writtenSpace(rendering.image, Depth::Bits8, options);
        const double scale = double(exportedSize(geometry.size, options).width()) / geometry.size.width();
        PK_TRY(gainMap, renderGainMap(edit, brightSource, scale, render, stop));
        made.metadata.gainMap = gainMap;
    }
    return made;
}

} // namespace pixkiln
