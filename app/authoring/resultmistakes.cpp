#include "authoring/mistakes.h"
#include "core/base/text.h"
#include "core/plugin/kernelpass.h"
#include "core/recipe/geometry.h"
#include "core/recipe/steptree.h"

#include <cmath>

namespace pixkiln {
namespace {

using Watch = Inspection::Watch;

struct Survey {
    qint64 notFinite = 0;
    double mostAlpha = 0;
    double mostColor = 0; ///< Among the visible pixels.
    double meanSize = 0;  ///< The mean magnitude of each pixel's largest channel.
    bool hasHoles = false;
};

Survey surveyOf(const Image &image)
{
    Survey survey;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Color c = image.pixel(x, y);
            if (!std::isfinite(c.r + c.g + c.b + c.a)) {
                ++survey.notFinite;
                continue;
            }
            survey.mostAlpha = std::max(survey.mostAlpha, c.a);
            survey.mostColor = std::max(survey.mostColor, c.a > 0 ? std::max({c.r, c.g, c.b}) : 0);
            survey.meanSize +=
                std::max({std::abs(c.r), std::abs(c.g), std::abs(c.b), c.a}) / image.width() / image.height();
            survey.hasHoles |= c.a < 0.999;
        }
    }
    return survey;
}

/// What changes under Inspection::Watch::Gaps, where a kernel's output starts white instead of transparent and every
/// reach is wider. Each member is a fraction of the picture's pixels.
struct Gaps {
    double alpha = 0; ///< Alpha was never written.
    double color = 0; ///< The color was never written.
    double other = 0; ///< Changed in another way.
};

Gaps gapsBetween(const Image &usual, const Image &watched)
{
    Gaps gaps;
    const double share = 1. / usual.width() / usual.height();
    for (int y = 0; y < usual.height(); ++y) {
        for (int x = 0; x < usual.width(); ++x) {
            const Color a = usual.pixel(x, y), b = watched.pixel(x, y);
            const double alpha = b.a - a.a;
            const auto [least, most] =
                std::minmax({b.r * b.a - a.r * a.a, b.g * b.a - a.g * a.a, b.b * b.a - a.b * a.a});
            if (alpha > 1e-4) {
                gaps.alpha += share * alpha;
                gaps.color += least > 0.999 * alpha ? share * alpha : 0;
            } else if (std::max({-least, most, -alpha}) > 1. / 255) {
                gaps.other += share;
            }
        }
    }
    return gaps;
}

QString percent(double share)
{
    return share < 0.01 ? Text::tr("under 1%") : QString::number(std::round(100 * share)) + '%';
}

} // namespace

QList<Mistake> mistakesInResult(Renderer &renderer, const RenderRequest &request, const StepId &step,
                                const std::stop_token &stop)
{
    RenderRequest probe{
        .source = request.source, .filters = request.filters, .assets = request.assets, .depth = Depth::Float};
    probe.recipe = outputOf(request.recipe, request.filters, step);
    const QString id = probe.recipe.steps.last().filter;
    const Result<Geometry> geometry = geometryOf(probe.recipe, probe.filters, probe.source.size(), probe.assets);
    if (!geometry || geometry->steps.constFind(step).value().passes.isEmpty())
        return {};
    const QList<PassLayout> &passes = geometry->steps.constFind(step).value().passes;
    const bool hasReach =
        std::ranges::any_of(passes, [](const PassLayout &layout) { return !layout.pass->reach[0].isNull(); });
    const KernelPass *kernel = passes.last().pass->kernel.get();

    probe.scale = std::min(1., 256. / std::max(geometry->size.width(), geometry->size.height()));
    // For a warp or a kernel, too small a reach shows only at tile edges, so force small tiles.
    probe.tuning.tileSide =
        hasReach
                && !std::ranges::any_of(
                    passes,
                    [](const PassLayout &layout) { return layout.pass->kernel && layout.pass->reach[0].isNull(); })
            ? 48
            : 0;
    const auto render = [&](Watch watch) {
        probe.inspection = {.step = step, .watch = watch};
        return renderer.render(probe, stop).map(&Rendering::image);
    };
    const Result<Image> result = render(Watch::Values);
    if (!result)
        return {};
    const Survey after = surveyOf(*result);
    Gaps gaps;
    if (hasReach || (kernel && !kernel->startsAsCopy && after.hasHoles))
        gaps = render(Watch::Gaps)
                   .map([&](const Image &watched) { return gapsBetween(*result, watched); })
                   .value_or(Gaps());

    QList<Mistake> found;
    const auto add = [&](const QString &text) { found << Mistake{.step = step, .text = id + ": " + text}; };
    const bool isEmpty = after.mostAlpha < 0.5 / 255, isBlack = after.mostColor<1.5 / 255, isHuge = after.meanSize> 16;
    Survey before;
    if (isEmpty || isBlack || isHuge || after.notFinite > 0) {
        probe.recipe.steps.last().enabled = false;
        before = render(Watch::None).map(surveyOf).value_or(after);
    }
    if (after.notFinite > 0 && before.notFinite == 0) {
        add(Text::tr("%1 of its pixels are NaN or infinite; look for a division by zero, or sqrt or log of a negative "
                     "number")
                .arg(percent(double(after.notFinite) / result->width() / result->height())));
    } else if (kernel && gaps.color > 0.9995) {
        add(Text::tr("the kernel never wrote a pixel, so the result is transparent; check that it writes to its "
                     "output, and its bounds test"));
    } else if (kernel && gaps.alpha > 0.9995 && gaps.color < 0.5) {
        add(Text::tr("the kernel writes colors but never alpha, so the result is all transparent; write alpha too, or "
                     "set \"start\": \"copy\""));
    } else if (isEmpty && before.mostAlpha > 0) {
        add(Text::tr("the result is all transparent; alpha is the fourth channel, and 0 hides a pixel"));
    } else if (isBlack && !isEmpty && before.mostColor > 0.1) {
        add(Text::tr(
            "the result is all black; check the settings, and that values are not rounded or scaled down to 0"));
    } else if (isHuge && before.meanSize < 2) {
        add(Text::tr("its values are around %1, but pixels run from 0 to 1 here; it seems to be written for 0 to 255")
                .arg(std::round(after.meanSize)));
    } else if (kernel && gaps.color > 0 && !kernel->hasExplicitStart) {
        add(Text::tr("the kernel never wrote %1 of the pixels, which stay transparent; if that is meant, say how they "
                     "\"start\" in plugin.json")
                .arg(percent(gaps.color)));
    }
    // In the reduced picture, distances are so short that they may fit a reach that is too small.
    if (gaps.other == 0 && probe.scale < 1 && probe.tuning.tileSide > 0) {
        const QRect whole({}, geometry->size);
        probe.recipe.steps.last().enabled = true;
        probe.scale = 1;
        probe.region = whole & QRect(whole.center() - QPoint(96, 96), QSize(192, 192));
        if (const Result<Image> usual = render(Watch::Values), watched = render(Watch::Gaps); usual && watched)
            gaps = gapsBetween(*usual, *watched);
    }
    if (hasReach && gaps.other > 0) {
        add(Text::tr(
            "it reads beyond its declared reach, and gets the wrong pixels there; raise \"reach\" in plugin.json"));
        found.last().isBeyondReach = true;
    }
    return found;
}

QList<Mistake> findMistakes(Renderer &renderer, const RenderRequest &request, const std::stop_token &stop,
                            Search search)
{
    QList<Mistake> found;
    for (const Step *step : enabledSteps(request.recipe)) {
        const FilterPtr filter = request.filters.value(step->filter);
        if (!filter || filter->builtIn)
            continue;
        const bool forCpu =
            renderer.device().map([](const DeviceInfo &device) { return device.isCpu(); }).value_or(true);
        for (Mistake &mistake : mistakesInSource(*filter, step->order, forCpu)) {
            mistake.step = step->id;
            found << mistake;
        }
        if (search == Search::SourceAndResult)
            found << mistakesInResult(renderer, request, step->id, stop);
    }
    return found;
}

} // namespace pixkiln
