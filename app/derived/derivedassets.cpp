#include "derived/derivedassets.h"

#include "core/base/text.h"
#include "core/recipe/geometry.h"
#include "core/recipe/maskjson.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/startingsteps.h"
#include "core/recipe/steptree.h"
#include "derived/segmentation.h"
#include "derived/spotsources.h"

#include <QCache>
#include <QJsonDocument>

#include <mutex>

namespace pixkiln {

Result<DerivedAsset> cachedAsset(const QByteArray &key, const std::function<Result<DerivedAsset>()> &make)
{
    // Each asset holds a file descriptor, so even a small one has a cost.
    constexpr qsizetype megabytes = 256, leastCost = 2;
    static std::mutex mutex;
    static QCache<QByteArray, DerivedAsset> cache(megabytes);
    if (const std::scoped_lock lock(mutex); const DerivedAsset *known = cache.object(key))
        return *known;
    PK_TRY(made, make());
    const std::scoped_lock lock(mutex);
    cache.insert(key, new DerivedAsset(made), leastCost + (made.image.stride() * made.image.height() >> 20));
    return made;
}

Deriver::Deriver(RenderRequest &request, Rendering &made, Render render, std::stop_token stop)
    : m_request(request), m_made(made), m_render(std::move(render)), m_stop(std::move(stop))
{
}

Image Deriver::sourceOf(const Step &step) const
{
    const Step *layer = layerAround(m_request.recipe, step.id);
    const auto *picture = layer && layer->layer ? std::get_if<PictureSource>(&layer->layer->source) : nullptr;
    return picture ? m_request.assets.value(picture->file, m_request.source) : m_request.source;
}

/// A raw file is developed first, since correcting the lens moves things.
Result<Image> Deriver::pictureForSpots(const Step &step) const
{
    const Image source = sourceOf(step);
    const Step *develop = startingStep(m_request.recipe, m_request.filters, Filter::Role::Develop);
    if (source.capture().kind != Capture::Kind::Sensor || !develop)
        return source;
    const Recipe recipe{.steps = withoutIds({*develop})};
    return cachedAsset("developed " + QByteArray::number(source.id()) + recipeText(recipe),
                       [&] {
                           return m_render(
                                      {.source = source, .recipe = recipe, .filters = m_request.filters, .scale = 0.5})
                               .map([](const Rendering &made) { return DerivedAsset{made.image}; });
                       })
        .map(&DerivedAsset::image);
}

Result<> Deriver::chooseSources()
{
    const Recipe recipe = m_request.recipe;
    for (const Step *step : enabledSteps(recipe)) {
        for (const Parameter &parameter :
             step->isGroup() ? QList<Parameter>() : m_request.filters.value(step->filter)->parameters) {
            const QList<Spot> spots = parameter.hasSources ? toSpots(step->values.value(parameter.id)) : QList<Spot>();
            if (std::ranges::all_of(spots, [](const Spot &spot) { return spot.from.has_value(); }))
                continue;
            PK_TRY(picture, pictureForSpots(*step));
            QJsonObject &values = stepOf(m_request.recipe, step->id).values;
            values[parameter.id] = toJson(withSources(spots, picture));
            m_made.chosenValues[step->id] = values;
        }
    }
    return {};
}

Result<DerivedAsset> Deriver::selectionOf(const MaskShape &shape, const Image &source) const
{
    const SelectionWindow window = selectionWindow(shape, source.size()).value_or(SelectionWindow());
    PK_TRY(shown, m_render({.source = source,
                            .filters = m_request.filters,
                            .scale = window.scale,
                            .region = window.region,
                            .looksUpLens = false}));
    const auto *object = std::get_if<ObjectMask>(&shape.form);
    const Labels labels =
        object ? findObject(shown.image, *object, window, source.size(), m_stop) : findSky(shown.image, m_stop);
    if (m_stop.stop_requested())
        return fail(Error::Kind::Canceled, Text::tr("canceled"));

    PK_TRY(image, Image::create(shown.image.size(), Depth::Bits8));
    for (int y = 0; y < image.height(); ++y) {
        const auto row = labels.begin() + qsizetype(y) * image.width();
        std::transform(row, row + image.width(), reinterpret_cast<quint32 *>(image.row(y)),
                       [](uchar label) { return label ? 0xffffffff : 0xff000000; });
    }
    DerivedAsset asset{image};
    if (std::ranges::count(labels, 1) == 0)
        asset.notices << (object ? Text::tr("no object was found in the mask's box; mark it with a stroke")
                                 : Text::tr("no sky was found for the mask"));
    return asset;
}

Result<Assets> Deriver::findSelections()
{
    Assets found;
    for (const Step *step : allSteps(m_request.recipe)) {
        for (qsizetype index = 0; index < step->mask.shapes.size(); ++index) {
            const MaskShape shape{step->mask.shapes[index].form};
            const Image source = sourceOf(*step);
            if (!selectionWindow(shape, source.size()))
                continue;
            const QByteArray key =
                QByteArray::number(source.id()) + QJsonDocument(toJson(Mask{{shape}})).toJson(QJsonDocument::Compact);
            PK_TRY(asset, cachedAsset(key, [&] { return selectionOf(shape, source); }));
            found[selectionAssetName(step->id, index)] = asset.image;
            m_made.notices += asset.notices;
        }
    }
    return found;
}

} // namespace pixkiln
