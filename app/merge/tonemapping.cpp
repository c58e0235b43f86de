#include "merge/tonemapping.h"

#include "formats/recipefile.h"
#include "platform/files.h"

namespace pixkiln::merge {
namespace {

/// The brightness of evenly spread pixels, in stops above white and in ascending order.
std::vector<double> sortedStops(const Image &picture)
{
    const int step = std::max(1, std::max(picture.width(), picture.height()) / 200);
    std::vector<double> stops;
    for (int y = 0; y < picture.height(); y += step) {
        for (int x = 0; x < picture.width(); x += step)
            stops.push_back(std::log2(std::max(picture.pixel(x, y).g, 1e-6)));
    }
    std::ranges::sort(stops);
    return stops;
}

double strengthBetween(double none, double full, double value)
{
    return std::clamp((value - none) / (full - none), 0., 1.);
}

} // namespace

Result<Recipe> toneMappingFor(const Image &picture)
{
    const std::vector<double> stops = sortedStops(picture);
    const double dark = stops[stops.size() / 4], light = stops[stops.size() * 97 / 100];
    Step sum;
    for (const auto &[name, strength] : {std::pair("merge/highlights.json", strengthBetween(-1.5, 2.5, light)),
                                         {"merge/shadows.json", strengthBetween(-2.7, -5.7, dark)}}) {
        PK_TRY(recipe, readRecipe(dataPath(name), {}));
        const Step step = recipe.steps.value(0);
        sum.filter = step.filter;
        for (const QString &id : step.values.keys()) {
            const double value = sum.values.value(id).toDouble() + strength * step.values[id].toDouble();
            sum.values[id] = std::round(100 * value) / 100;
        }
    }
    return Recipe{.steps = {sum}};
}

} // namespace pixkiln::merge
