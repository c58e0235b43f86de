// What the first use of a filter costs, in the worker's processor time, with empty caches.

#include "authoring/trials.h"
#include "bench.h"
#include "support/children.h"

#include <QFile>

#include <numeric>

namespace pixkiln::bench {
namespace {

/// The mean of the calmest quadrant, as a newcomer would write it.
constexpr auto quadrants = R"(
Pixel f(Area in, Place at, Params k)
{
    const int r = k.radius;
    const float share = 1.f / ((r + 1) * (r + 1));
    Pixel blend = rgba(0, 0, 0, 0);
    float weights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        Pixel mean = rgba(0, 0, 0, 0);
        float squares = 0;
        for (int y = 0; y <= r; ++y) {
            for (int x = 0; x <= r; ++x) {
                const Pixel p = sample(in, corner % 2 ? x : -x, corner / 2 ? y : -y);
                mean = add_pixel(mean, p, share);
                squares += share * gray(p) * gray(p);
            }
        }
        const float weight = pow(1 + 900 * fabs(squares - gray(mean) * gray(mean)), -4);
        blend = add_pixel(blend, mean, weight), weights += weight;
    }
    return scale_pixel(blend, 1 / weights);
})";

/// What each of `requests` costs in turn, in a new worker. The first includes its start.
std::vector<double> firstUses(Bench &bench, const QList<RenderRequest> &requests)
{
    const QTemporaryDir caches;
    qputenv("XDG_CACHE_HOME", QFile::encodeName(caches.path()));
    Renderer renderer(
        {.device = QString::number(bench.device.index), .timeLimit = std::chrono::minutes(5), .selfTest = false});
    std::vector<double> seconds;
    for (const RenderRequest &request : requests) {
        orExit(renderer.render(request));
        seconds.push_back(test::processorSeconds(renderer.workerProcessId()));
    }
    std::adjacent_difference(seconds.begin(), seconds.end(), seconds.begin());
    return seconds;
}

} // namespace

void timeCompiles(Bench &bench, const QStringList &wanted)
{
    const Image source = repeated(bench.source, {600, 400});
    bench.rig.assets = exampleAssets(source.size());
    const auto requestFor = [&](const QStringList &steps) { return bench.rig.request(source, steps); };
    const double unit = race({[&] { return firstUses(bench, {requestFor({"invert"})}).front(); }}, 3).front();
    printHeader({"First use", "Processor seconds", "× `invert`"});
    const auto print = [&](const QString &what, double seconds) {
        printRow({what, figure(seconds), figure(seconds / unit)});
    };
    for (const FilterPtr &filter : bench.rig.catalog.sorted()) {
        if (!isWanted(filter->id, wanted))
            continue;
        RenderRequest request = bench.rig.request(exampleSource(*filter, source), {});
        request.recipe.steps = {exampleStep(*filter)};
        print('`' + filter->id + '`', firstUses(bench, {request}).front());
    }
    if (isWanted("changes", wanted)) {
        const QString loops = bench.rig.plugin(
            "quadrants",
            R"("parameters": [{"id": "radius", "type": "int", "min": 0, "max": 30, "default": 15}],)"
            R"("passes": [{"kind": "area", "source": "filter.cl", "function": "f", "reach": "radius"}])",
            quadrants);
        std::vector<double> seconds = firstUses(bench, {requestFor({loops}), requestFor({loops + ":radius=14"})});
        print("an area function with loops to a radius of 15", seconds[0]);
        print("then another radius", seconds[1]);
        seconds = firstUses(bench, {requestFor({"lens-blur:radius=24"}), requestFor({"lens-blur:radius=6"}),
                                    requestFor({"lens-blur:radius=24", "vignette"})});
        print("another radius of `lens-blur`", seconds[1]);
        print("a step after it", seconds[2]);
    }
}

} // namespace pixkiln::bench
