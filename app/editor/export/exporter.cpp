#include "editor/export/exporter.h"

#include "color/qimagebridge.h"
#include "formats/exportrender.h"
#include "formats/reader.h"
#include "formats/textfields.h"
#include "photos/storedannotations.h"
#include "platform/atomicfile.h"

#include <QDir>

#include <cstring>

namespace pixkiln {

Exporter::Exporter(Filters filters, QObject *parent) : QObject(parent), m_filters(std::move(filters)) {}

Exporter::~Exporter()
{
    m_stop.request_stop();
}

void Exporter::add(const QList<ExportJob> &jobs)
{
    m_total += int(jobs.size());
    for (const ExportJob &job : jobs) {
        m_tasks.run([this, job, filters = m_filters, device = m_device,
                     stop = m_stop.get_token()](auto &) { return run(job, filters, device, stop); },
                    [this, job](const Result<Outcome> &outcome) { note(job, outcome); });
    }
    report(0);
}

void Exporter::cancel()
{
    m_stop.request_stop();
    m_stop = {};
}

void Exporter::estimate(const RenderRequest &request, const Metadata &metadata, const ExportOptions &options)
{
    m_estimates.cancel();
    m_estimates.run(
        [this, request, metadata, options, device = m_device](const std::stop_token &stop) {
            if (!m_estimator)
                m_estimator = std::make_unique<Renderer>(RendererOptions{.device = device});
            return estimateExportBytes(*m_estimator, request, metadata, options, stop);
        },
        [this](const Result<qint64> &bytes) { Q_EMIT estimated(bytes.value_or(0)); });
}

void Exporter::endEstimates()
{
    m_estimates.cancel();
    m_estimates.run([this](auto &) { return std::exchange(m_estimator, {}) != nullptr; }, [](bool) {});
}

Result<Exporter::Outcome> Exporter::run(ExportJob job, const Filters &filters, const QString &device,
                                        const std::stop_token &stop)
{
    if (stop.stop_requested())
        return fail(Error::Kind::Canceled, {});
    if (!m_renderer) {
        m_renderer = std::make_unique<Renderer>(RendererOptions{.device = device});
        m_renderer->warmUp();
    }
    const auto *given = std::get_if<Recipe>(&job.recipe);
    PK_TRY(stored, given ? Result<Recipe>(*given) : std::get<EditStore::Pending>(job.recipe).get());
    PK_TRY(recipe, completeRecipe(stored, filters));

    Outcome outcome;
    if (job.image.isNull()) {
        PK_TRY(picture, readPicture(job.sourcePath, forRendering({}, recipe), stop));
        job.image = picture.image;
        job.metadata = picture.metadata;
        outcome.notices = picture.notices;
    }
    PK_TRY(assets, m_assets.load(recipe, filters, job.image.colorSpace()));

    const auto render = [&](const RenderRequest &request) {
        return m_renderer->render(request, stop, [this, &stop](double fraction) {
            m_tasks.post(stop, [this, fraction] { report(0.1 + 0.6 * fraction); });
        });
    };
    RenderRequest edit{job.image, recipe, filters, assets};
    if (job.outputPath.isEmpty()) {
        edit.space = ColorSpace();
        edit.fields = textFieldsOf(job.sourcePath);
        PK_TRY(copied, render(edit));
        outcome.notices += copied.notices;
        outcome.picture = toQImage(copied.image);
        return outcome;
    }
    if (!job.sourcePath.isEmpty()) {
        const StoredAnnotations annotations = readStoredAnnotations(job.sourcePath);
        job.metadata.annotations = annotations.values;
        outcome.notices += annotations.problems;
    }
    PK_TRY(made, renderExport(edit, job.metadata, job.sourcePath, job.options, render, stop));
    const auto &[rendering, metadata, geometry] = made;
    outcome.notices += rendering.notices;
    if (isSameFile(job.sourcePath, job.outputPath)) {
        PK_TRY(original, keepOriginal(job.sourcePath));
        outcome.replacement = {job.sourcePath, original, recipe, job.image.size(), geometry.size, geometry.toSource};
    }
    QDir().mkpath(QFileInfo(job.outputPath).absolutePath());
    const Result<QStringList> notices = writePicture(job.outputPath, rendering.image, metadata, job.options, stop);
    if (!notices && outcome.replacement)
        discardOriginal(outcome.replacement->original);
    PK_CHECK(notices);
    outcome.notices += *notices;
    return outcome;
}

void Exporter::note(const ExportJob &job, const Result<Outcome> &outcome)
{
    if (outcome && job.outputPath.isEmpty()) {
        Q_EMIT renderedForClipboard(outcome->picture);
    } else if (outcome) {
        m_summary.written.append(job.outputPath);
        m_summary.notices += outcome->notices;
        if (outcome->replacement)
            Q_EMIT sourceReplaced(*outcome->replacement);
    } else if (outcome.error().kind == Error::Kind::Canceled) {
        ++m_summary.canceled;
    } else {
        Error error = outcome.error();
        const QString name = QFileInfo(job.sourcePath).fileName();
        if (!error.message.contains(name))
            error.message = tr("%1: %2").arg(name, error.message);
        m_summary.failures.append(error);
    }

    if (++m_done < m_total)
        return report(0);
    m_done = m_total = 0;
    // End the worker, which would otherwise keep the last picture in memory.
    m_tasks.run([this](auto &) { return std::exchange(m_renderer, {}) != nullptr; }, [](bool) {});
    Q_EMIT finished(std::exchange(m_summary, {}));
}

void Exporter::report(double fractionOfJob)
{
    if (m_total > 0)
        Q_EMIT progressed(m_done, m_total, (m_done + fractionOfJob) / m_total);
}

Result<qint64> estimateExportBytes(Renderer &renderer, RenderRequest request, const Metadata &metadata,
                                   ExportOptions options, const std::stop_token &stop)
{
    // Strips of whole coding blocks, so that their seams cost little.
    constexpr int strips = 6;
    constexpr int stripRows = 48;

    PK_TRY(geometry, geometryOf(request.recipe, request.filters, request.source.size(), request.assets));
    request.scale = double(exportedSize(geometry.size, options).width()) / geometry.size.width();
    const RenderTarget target = renderTarget(request.source, options);
    request.depth = target.depth;
    request.space = target.space;
    request.headroom = target.headroom;
    const QSize size = scaledSize(geometry.size, request.scale);
    const bool whole = size.height() <= 2 * strips * stripRows;
    const int rows = whole ? size.height() : stripRows;
    const int count = whole ? 1 : strips;

    PK_TRY(sample, Image::create({size.width(), rows * count}, request.depth));
    sample.setColorSpace(target.space);
    for (int strip = 0; strip < count; ++strip) {
        // Align the strips to the whole picture's block grid, which matters when the source is itself a JPEG.
        const int top = int(qint64(size.height() - rows) * (2 * strip + 1) / (2 * count)) / 16 * 16;
        request.region = {0, top, size.width(), rows};
        PK_TRY(part, renderer.render(request, stop));
        for (int y = 0; y < rows; ++y)
            std::memcpy(sample.row(strip * rows + y), part.image.row(y), size.width() * bytesPerPixel(request.depth));
    }

    const bool keepsDepth = !options.hdr && !request.source.capture().needsRendering();
    if (!options.depth && keepsDepth && formatInfo(options.format).depths.contains(request.source.depth()))
        options.depth = metadata.depth.value_or(request.source.depth());
    options.longestSide = 0;
    PK_TRY(encoded, encodePicture(sample, metadata, options, stop));
    PK_TRY(dot, Image::create({1, 1}, request.depth));
    dot.setColorSpace(sample.colorSpace());
    PK_TRY(header, encodePicture(dot, metadata, options, stop));
    return header.size() + (encoded.size() - header.size()) * size.height() / sample.height();
}

} // namespace pixkiln
