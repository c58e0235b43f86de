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
Option pluginsOption();
/// What --device and --timeout say.
Result<RendererOptions> rendererOptions(const Arguments &arguments);

/// The built-in and installed plugins, and those of --plugins; or, given `ids`, at least those among them.
Result<Catalog> loadCatalog(const Arguments &arguments, const QStringList &ids = {});

/// Reads, renders and writes for a subcommand, and keeps the trace of it. Any number of threads may use one.
class Engine
{
public:
    /// Starts the worker at once if it is going to `render`.
    static Result<std::unique_ptr<Engine>> start(const Arguments &arguments, bool render, const std::stop_token &stop);

    Result<Picture> read(const QString &path);
    /// Loads the files that the recipe refers to.
    Result<Assets> assets(const Recipe &recipe, const Filters &filters, const ColorSpace &space);
    /// One at a time. A request without steps needs no device. The first one's notices warn of mistakes in plugins.
    Result<Rendering> render(const RenderRequest &request, const Renderer::Progress &progress = {});
    /// Ends the worker in the background, so that its memory goes while the caller writes. No render() may follow.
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
    AssetCache m_assets;
    std::mutex m_rendering;
    std::unique_ptr<Renderer> m_renderer;
    bool m_hasWarned = false;
    std::jthread m_finisher;
    QString m_tracePath;
    std::mutex m_tracing;
    Timings m_timings;
    Recipe m_recipe; ///< The latest that was rendered, whose steps the timings name.
};

} // namespace pixkiln::cli
