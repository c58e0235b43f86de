#pragma once

#include "catalog/catalog.h"
#include "cli/arguments.h"
#include "formats/assetcache.h"
#include "formats/reader.h"
#include "formats/writer.h"
#include "render/renderer.h"

#include <thread>

namespace pixkiln::cli {

/// --device, --plugins, --timeout and --trace.
QList<Option> engineOptions();
/// --readable-part and --svg-size.
QList<Option> readingOptions();
Option pluginsOption();
/// What --device and --timeout say.
Result<RendererOptions> rendererOptions(const Arguments &arguments);

/// The built-in and installed plugins, and those of --plugins. If `ids` is given, other plugins may be left out, for
/// speed.
Result<Catalog> loadCatalog(const Arguments &arguments, const QStringList &ids = {});

/// Reads, renders and writes pictures for a subcommand, and records timings for --trace. It is thread-safe.
class Engine
{
public:
    /// Starts a decoder at once and, if `render` is true, the worker.
    static Result<std::unique_ptr<Engine>> start(const Arguments &arguments, bool render, const std::stop_token &stop);

    const ReadOptions &reading() const { return m_reading; }
    Result<QSize> readSize(const QString &path) const;
    /// Prepares for rendering the file with these steps, on a thread of its own, while the caller decodes it.
    std::jthread prepareFor(const QString &path, const Recipe &recipe, const Filters &filters);
    /// With a `recipe`, the picture is read forRendering() it.
    Result<Picture> read(const QString &path, const std::optional<Recipe> &recipe = {});
    /// `filters`, and those of the steps that `source` starts with.
    static Filters withStartingFilters(Filters filters, const Image &source);
    /// Loads the files that the recipe refers to.
    Result<Assets> assets(const Recipe &recipe, const Filters &filters, const ColorSpace &space);
    /// Concurrent calls run one at a time. A request that only converts needs no device. The notices of the first
    /// render include warnings about mistakes in plugins.
    Result<Rendering> render(const RenderRequest &request, const Renderer::Progress &progress = {});
    /// Renders a table, without looking for mistakes in plugins.
    Result<Image> measure(const RenderRequest &request);
    /// Ends the worker in the background, to free its memory while the caller writes. Do not call render() afterward.
    void finishRendering();
    Result<QStringList> write(const QString &path, const Image &image, const Metadata &metadata,
                              const ExportOptions &options);

    /// Adds to the trace.
    void record(const Timings &timings);
    /// Writes the file of --trace, if there is one.
    Result<> writeTrace();

private:
    Engine(const RendererOptions &options, QString tracePath, std::stop_token stop);
    QStringList warningsFor(const RenderRequest &request, const Timings &timings);

    std::stop_token m_stop;
    ReadOptions m_reading;
    AssetCache m_assets;
    std::mutex m_rendering;
    std::unique_ptr<Renderer> m_renderer;
    bool m_hasWarned = false;
    std::jthread m_finisher;
    QString m_tracePath;
    std::mutex m_tracing;
    Timings m_timings;
    Recipe m_recipe; ///< The last recipe rendered, whose steps the timings refer to.
};

} // namespace pixkiln::cli
