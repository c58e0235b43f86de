#include "cli/engine.h"

#include "authoring/mistakes.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "color/colorconvert.h"
#include "core/base/limits.h"
#include "core/recipe/steptree.h"
#include "formats/decoder.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln::cli {
namespace {

Timing fileTiming(Timing::Category category, const QString &path, qint64 startNs, const Image &image)
{
    return {.category = category,
            .name = QFileInfo(path).fileName(),
            .startNs = startNs,
            .durationNs = nowNs() - startNs,
            .pixels = qint64(image.width()) * image.height()};
}

Result<ReadOptions> readOptions(const Arguments &arguments, std::chrono::milliseconds timeLimit)
{
    // A limit that is tight for a kernel would not even let the decoder start on a busy machine.
    constexpr std::chrono::milliseconds shortest = std::chrono::seconds(5);
    PK_TRY(longestSide, arguments.wholeNumber("long-side", 1, limits::pictureSide, 0));
    PK_TRY(drawingSide, arguments.wholeNumber("svg-size", 1, limits::pictureSide, longestSide));
    const bool takesPart = arguments.has("readable-part");
    return ReadOptions{takesPart, !takesPart, drawingSide, std::max(timeLimit, shortest)};
}

} // namespace

Option pluginsOption()
{
    return {.name = "plugins",
            .valueName = "DIR",
            .help = Text::tr("Also load the plugins in this folder. May be repeated."),
            .repeats = true};
}

QList<Option> engineOptions()
{
    return {{"device", "INDEX|NAME", Text::tr("The OpenCL device, from \"pixkiln devices\". Default: the best one.")},
            pluginsOption(),
            {"timeout", "SECONDS",
             Text::tr("Give up on a filter or a file that makes no progress for so long. Default: 30.")},
            {"trace", "TRACE.json", Text::tr("Write where the time went, as a Chrome trace.")}};
}

QList<Option> readingOptions()
{
    return {{"readable-part", {}, Text::tr("Of a file that is cut off, take what can be read, instead of failing.")},
            {"svg-size", "PIXELS",
             Text::tr("Draw SVG files with this longer side. Default: --long-side, or their own size.")}};
}

Result<RendererOptions> rendererOptions(const Arguments &arguments)
{
    using Seconds = std::chrono::duration<double>;
    RendererOptions options{.device = arguments.value("device")};
    PK_TRY(seconds, arguments.number("timeout", 0.01, 1e6, Seconds(options.timeLimit).count()));
    options.timeLimit = std::chrono::round<std::chrono::milliseconds>(Seconds(seconds));
    return options;
}

Result<Catalog> loadCatalog(const Arguments &arguments, const QStringList &ids)
{
    for (const QString &folder : arguments.values("plugins")) {
        if (!QFileInfo(folder).isDir())
            return wrongUsage(Text::tr("--plugins: %1 is not a folder").arg(folder));
    }
    return ids.isEmpty() ? Catalog::load(arguments.values("plugins"))
                         : Catalog::loadFor(ids, arguments.values("plugins"));
}

Engine::Engine(const RendererOptions &options, QString tracePath, std::stop_token stop)
    : m_stop(std::move(stop)), m_renderer(std::make_unique<Renderer>(options)), m_tracePath(std::move(tracePath))
{
}

Result<std::unique_ptr<Engine>> Engine::start(const Arguments &arguments, bool render, const std::stop_token &stop)
{
    PK_TRY(options, rendererOptions(arguments));
    const QString trace = arguments.value("trace");
    PK_CHECK(guardReport("--trace", trace,
                         arguments.positional() + arguments.values("recipe") + arguments.values("output")));

    PK_TRY(reading, readOptions(arguments, options.timeLimit));
    std::unique_ptr<Engine> engine(new Engine(options, trace, stop));
    engine->m_reading = reading;
    warmUpDecoder();
    if (render)
        engine->m_renderer->warmUp();
    if (arguments.has("device"))
        PK_CHECK(engine->m_renderer->device(stop));
    return engine;
}

Result<QSize> Engine::readSize(const QString &path) const
{
    return readPictureInfo(path, m_reading, m_stop).map(&PictureInfo::size);
}

std::jthread Engine::prepareFor(const QString &path, const Recipe &recipe, const Filters &filters)
{
    // The file may yet turn out to be broken, or to need a deeper result, so do not stake much memory on it.
    constexpr qint64 mostPixels = 64'000'000;
    const QSize size = readSize(path).value_or(QSize());
    if (size.isEmpty() || qint64(size.width()) * size.height() > mostPixels)
        return {};
    return std::jthread([=, this] {
        const std::scoped_lock lock(m_rendering);
        if (const Result<Image> blank = Image::create(size, Depth::Bits8))
            m_renderer->prepareFor({*blank, recipe, filters});
    });
}

Filters Engine::withStartingFilters(Filters filters, const Image &source)
{
    if (!source.capture().needsRendering())
        return filters;
    static const Filters all = Catalog::load({}).filters();
    for (const Filter::Role role : {Filter::Role::Develop, Filter::Role::Adjust}) {
        if (const FilterPtr filter = filterFor(role, all))
            filters[filter->id] = filter;
    }
    return filters;
}

Result<Picture> Engine::read(const QString &path, const std::optional<Recipe> &recipe)
{
    const qint64 start = nowNs();
    Result<Picture> picture = readPicture(path, recipe ? forRendering(m_reading, *recipe) : m_reading, m_stop);
    if (picture)
        record({fileTiming(Timing::Category::Decode, path, start, picture->image)});
    return picture;
}

Result<Assets> Engine::assets(const Recipe &recipe, const Filters &filters, const ColorSpace &space)
{
    return m_assets.load(recipe, filters, space).map_error([&](const Error &error) {
        return notUsage(withGroupNames(error, recipe));
    });
}

Result<Rendering> Engine::render(const RenderRequest &request, const Renderer::Progress &progress)
{
    if (request.recipe.steps.isEmpty() && request.scale == 1 && !request.source.capture().needsRendering()) {
        PK_TRY(image, convertImage(request.source, request.space.value_or(request.source.colorSpace()), request.depth));
        return Rendering{image};
    }
    const std::scoped_lock lock(m_rendering);
    Result<Rendering> rendering = m_renderer->render(request, m_stop, progress);
    if (!rendering)
        return fail(notUsage(withGroupNames(rendering.error(), request.recipe)));
    m_recipe = withIds(request.recipe);
    record(rendering->timings);
    if (!std::exchange(m_hasWarned, true))
        rendering->notices << warningsFor(request, rendering->timings);
    if (m_stop.stop_requested())
        return fail(Error::Kind::Canceled, {});
    return rendering;
}

Result<Image> Engine::measure(const RenderRequest &request)
{
    const std::scoped_lock lock(m_rendering);
    return m_renderer->render(request, m_stop).map(&Rendering::image).map_error(notUsage);
}

QStringList Engine::warningsFor(const RenderRequest &request, const Timings &timings)
{
    // Inspecting the result runs a whole-picture kernel twice more, so skip that for slow renders.
    constexpr double mostKernelMs = 10'000;
    const bool isQuick = totalMs(timings, Timing::Category::Kernel) < mostKernelMs;
    QStringList warnings;
    for (const Mistake &mistake :
         findMistakes(*m_renderer, request, m_stop, isQuick ? Search::SourceAndResult : Search::Source))
        warnings << Text::tr("warning: %1").arg(mistake.message());
    return warnings;
}

void Engine::finishRendering()
{
    m_finisher = std::jthread([renderer = std::move(m_renderer)]() mutable { renderer.reset(); });
}

Result<QStringList> Engine::write(const QString &path, const Image &image, const Metadata &metadata,
                                  const ExportOptions &options)
{
    const qint64 start = nowNs();
    Result<QStringList> notices = writePicture(path, image, metadata, options, m_stop).map_error(notUsage);
    if (notices)
        record({fileTiming(Timing::Category::Encode, path, start, image)});
    return notices;
}

Result<> Engine::writeTrace()
{
    const std::scoped_lock lock(m_tracing);
    return m_tracePath.isEmpty() ? Result<>() : writeFileAtomically(m_tracePath, chromeTrace(m_timings, m_recipe));
}

void Engine::record(const Timings &timings)
{
    const std::scoped_lock lock(m_tracing);
    if (!m_tracePath.isEmpty())
        m_timings += timings;
}

} // namespace pixkiln::cli
