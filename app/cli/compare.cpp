#include "cli/command.h"
#include "cli/console.h"
#include "cli/editoptions.h"
#include "cli/engine.h"
#include "cli/outputs.h"
#include "color/colorconvert.h"
#include "color/iccprofile.h"
#include "core/base/text.h"
#include "platform/files.h"

#include <QJsonArray>

#include <future>

// The measuring is done by three private plugins: one that compares two pixels, and two reductions.

namespace pixkiln::cli {
namespace {

/// Differences are in 8-bit levels, whatever the pictures' depth.
struct Measures {
    double maximum = 0;
    double mean = 0;
    double psnr = 0;
    double xyzDistance = 0;
    double deltaE = 0;
};

struct Tools {
    FilterPtr difference, mean, maximum;
};

Result<FilterPtr> loadTool(const QString &name)
{
    PK_TRY(loaded, loadPlugin(dataPath("tools/" + name)));
    Filter tool = *loaded;
    tool.builtIn = true;
    return std::make_shared<const Filter>(std::move(tool));
}

Result<Tools> loadTools()
{
    PK_TRY(difference, loadTool("difference"));
    PK_TRY(mean, loadTool("mean"));
    PK_TRY(maximum, loadTool("maximum"));
    return Tools{difference, mean, maximum};
}

class Comparison
{
public:
    /// `b` has the size and the color space of `a`.
    Comparison(Image a, Image b, Tools tools, Engine &engine)
        : m_a(std::move(a)), m_b(std::move(b)), m_tools(std::move(tools)), m_engine(engine)
    {
    }

    Result<Measures> measure() const
    {
        PK_TRY(largest, reduced("gap", m_tools.maximum));
        PK_TRY(gaps, reduced("gap", m_tools.mean));
        PK_TRY(squares, reduced("square", m_tools.mean));
        PK_TRY(distances, reduced("color", m_tools.mean));
        const double channels = m_a.isKnownOpaque() && m_b.isKnownOpaque() ? 3 : 4;
        const auto mean = [&](const Color &each) { return (each.r + each.g + each.b + each.a) / channels; };
        return Measures{.maximum = 255 * std::max({largest.r, largest.g, largest.b, largest.a}),
                        .mean = 255 * mean(gaps),
                        .psnr = 10 * std::log10(1 / mean(squares)),
                        .xyzDistance = distances.r,
                        .deltaE = distances.g};
    }

    Result<Image> picture(double gain, Depth depth) const
    {
        RenderRequest request = differences("picture");
        request.recipe.steps.first().values["gain"] = gain;
        request.depth = depth;
        PK_TRY(rendering, m_engine.render(request));
        rendering.image.setColorSpace({});
        return rendering.image;
    }

private:
    RenderRequest differences(const QString &measure) const
    {
        const auto &[gamma, a, b, c, d] = m_a.colorSpace().curve;
        const std::array<double, 9> &m = m_a.colorSpace().toXyz.m;
        QJsonArray curve;
        curve.append(QJsonArray{gamma, a, b, c, d});
        Step step = makeStep(*m_tools.difference);
        step.values["other"] = "B";
        step.values["measure"] = measure;
        step.values["curve"] = curve;
        step.values["to_xyz"] =
            QJsonArray{QJsonArray{m[0], m[1], m[2]}, QJsonArray{m[3], m[4], m[5]}, QJsonArray{m[6], m[7], m[8]}};
        return {.source = m_a,
                .recipe = {.steps = {step}},
                .filters = {{step.filter, m_tools.difference}},
                .assets = {{"B", m_b}},
                .depth = Depth::Float};
    }

    Result<Color> reduced(const QString &measure, const FilterPtr &reduction) const
    {
        RenderRequest request = differences(measure);
        request.recipe.steps.append(makeStep(*reduction));
        request.filters.insert(reduction->id, reduction);
        PK_TRY(rendering, m_engine.render(request));
        for (const QString &notice : rendering.notices)
            tell(notice);
        return rendering.image.pixel(0, 0);
    }

    Image m_a, m_b;
    Tools m_tools;
    Engine &m_engine;
};

Result<std::pair<Image, Image>> readBoth(const QStringList &paths, Engine &engine)
{
    auto reading = std::async(std::launch::async, [&] { return engine.read(paths[1]); });
    PK_TRY(first, engine.read(paths[0]));
    PK_TRY(second, reading.get());
    for (const QString &notice : first.notices + second.notices)
        tell(notice);

    const Image &a = first.image, &b = second.image;
    if (a.size() != b.size())
        return fail(Error::Kind::Unsupported, Text::tr("the sizes differ: %1 is %2, and %3 is %4")
                                                  .arg(paths[0], sizeText(a.size()), paths[1], sizeText(b.size())));
    if (sameColors(a.colorSpace(), b.colorSpace()))
        return std::pair(a, b);
    tell(Text::tr("%1 is in %2, and was converted to %3 for the comparison")
             .arg(paths[1], b.colorSpace().name, a.colorSpace().name));
    PK_TRY(converted, convertImage(b, a.colorSpace(), Depth::Float));
    return std::pair(a, converted);
}

void printMeasures(const Measures &measures, bool asJson)
{
    // Round the numbers: the device works in single precision, so a difference of one level would print as 0.99998.
    const auto text = [](double value) { return QString::number(value, 'g', 5); };
    const auto json = [&](double value) { return std::isfinite(value) ? text(value).toDouble() : QJsonValue(); };
    const double maximum = measures.maximum < 0.5 ? measures.maximum : std::round(measures.maximum * 1000) / 1000;
    if (asJson) {
        print(QJsonDocument(QJsonObject{{"identical", measures.maximum == 0},
                                        {"maxDifference", json(maximum)},
                                        {"meanDifference", json(measures.mean)},
                                        {"psnr", json(measures.psnr)},
                                        {"meanXyzDistance", json(measures.xyzDistance)},
                                        {"meanDeltaE", json(measures.deltaE)}}));
        return;
    }
    print(table({{Text::tr("Maximum difference"), Text::tr("%1 of 255").arg(text(maximum))},
                 {Text::tr("Mean difference"), Text::tr("%1 of 255").arg(text(measures.mean))},
                 {Text::tr("PSNR"), std::isinf(measures.psnr) ? Text::tr("infinite") : text(measures.psnr) + " dB"},
                 {Text::tr("Mean XYZ distance"), text(measures.xyzDistance)},
                 {Text::tr("Mean ΔE"), text(measures.deltaE)}}));
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    const QStringList &paths = arguments.positional();
    if (paths.size() != 2)
        return wrongUsage(Text::tr("compare needs two pictures: pixkiln compare A B"));
    PK_TRY(gain, arguments.number("gain", 0, 65535, 1));
    std::optional<BatchOutput> output;
    if (arguments.has("output")) {
        PK_TRY(single, singleOutput(arguments.value("output"), arguments));
        PK_CHECK(guardInputs(single.path, paths, arguments));
        output = single;
    }

    PK_TRY(engine, Engine::start(arguments, true, stop));
    PK_TRY(pictures, readBoth(paths, *engine));
    PK_TRY(tools, loadTools().map_error(notUsage));
    const Comparison comparison(pictures.first, pictures.second, tools, *engine);
    PK_TRY(measures, comparison.measure());
    if (output) {
        const ExportOptions options{.format = output->format, .quality = 100};
        PK_TRY(picture, comparison.picture(gain, pictures.first.depth()));
        PK_CHECK(engine->write(output->path, picture, {}, options));
    }
    printMeasures(measures, arguments.has("json"));
    PK_CHECK(engine->writeTrace());
    return Status::Done;
}

} // namespace

Command compareCommand()
{
    const QList<Option> own{
        {"json", {}, Text::tr("Print an object.")},
        {"output", "OUT", Text::tr("Write a picture of the differences: black where there are none."), 'o'},
        {"gain", "FACTOR", Text::tr("Multiply the differences in that picture. Default: 1.")},
        {"overwrite", {}, Text::tr("Allow it to replace an input.")}};
    return {"compare",
            "A B [--json]",
            Text::tr("Measures how far apart two pictures are."),
            Text::tr("The exit status is 0 whether they differ or not."),
            own + engineOptions(),
            run};
}

} // namespace pixkiln::cli
