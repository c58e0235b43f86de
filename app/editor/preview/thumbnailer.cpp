#include "editor/preview/thumbnailer.h"

#include "color/displaytransform.h"
#include "core/recipe/geometry.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"
#include "editor/preview/frame.h"

namespace pixkiln {

Thumbnailer::Thumbnailer(Filters filters) : m_filters(std::move(filters)), m_renderer({.background = true}) {}

void Thumbnailer::request(const void *owner, const QString &key, Request request,
                          std::function<void(const QImage &)> done)
{
    m_queue.request(owner, key,
                    [this, filters = m_filters, device = m_device, request = std::move(request),
                     done = std::move(done)](const std::stop_token &stop) -> std::function<void()> {
                        if (std::exchange(m_rendererDevice, device) != device)
                            m_renderer.setDevice(device);
                        return [done, picture = render(request, filters, stop).value_or(QImage())] { done(picture); };
                    });
}

Result<Image> Thumbnailer::reduce(const Subject &subject, const std::stop_token &stop)
{
    RenderRequest request = subject.edit;
    PK_TRY(geometry, geometryOf(request));
    request.scale = scaleToFit(geometry.size, subjectSide);
    request.depth = Depth::Float;
    // The canvas has built these programs already, whereas a fused one would be new for each edit.
    request.tuning.fuse = false;
    PK_TRY(reduced, m_renderer.render(request, stop));
    return reduced.image;
}

Result<QImage> Thumbnailer::render(const Request &request, const Filters &filters, const std::stop_token &stop)
{
    Subject &subject = *request.subject;
    if (!subject.reduced)
        subject.reduced = reduce(subject, stop);
    PK_TRY(source, Result<Image>(*subject.reduced));
    PK_TRY(recipe, completeRecipe(request.recipe, filters));
    PK_TRY(assets, m_assets.load(recipe, filters, source.colorSpace()));
    PK_TRY(geometry, geometryOf(recipe, filters, source.size(), assets));
    RenderRequest small{
        .source = source, .recipe = recipe, .filters = filters, .assets = assets, .space = ColorSpace()};
    // Unfused and on floats, each filter has the same programs in every look, and a preview starts with those too.
    small.tuning.fuse = false;
    if (request.closeUp) {
        small.region = QRect(0, 0, side * 2 / 3, side / 2);
        small.region.moveCenter(QRect(QPoint(), geometry.size).center());
    } else {
        small.scale = scaleToFit(geometry.size, side);
    }
    PK_TRY(rendering, m_renderer.render(small, stop));
    // A copy, because each shared picture holds a file descriptor.
    return forPainting(DisplayTransform(ColorSpace(), request.display).apply(rendering.image).copy(), rendering.image);
}

Recipe scaledRecipe(Recipe recipe, const Filters &filters, double factor)
{
    forEachStep(recipe.steps, [&](Step &step) {
        const FilterPtr filter = filters.value(step.filter);
        if (!filter || filter->needsFullSize) {
            step.enabled &= step.isGroup();
            return;
        }
        for (const Parameter &parameter : filter->parameters) {
            if (parameter.type != Parameter::Type::Length || !step.values.contains(parameter.id))
                continue;
            const double length = step.values.value(parameter.id).toDouble() * factor;
            step.values.insert(parameter.id,
                               std::clamp(parameter.whole ? std::round(length) : length, parameter.min, parameter.max));
        }
    });
    return recipe;
}

} // namespace pixkiln
