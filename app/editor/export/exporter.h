#pragma once

#include "editor/storage/editstore.h"
#include "editor/storage/originals.h"
#include "editor/storage/replacement.h"
#include "formats/assetcache.h"
#include "formats/writer.h"
#include "render/renderer.h"

#include <QImage>

namespace pixkiln {

/// One picture to export.
struct ExportJob {
    QString sourcePath; ///< The file to read, unless `image` is given.
    Image image;
    Metadata metadata;
    std::variant<Recipe, EditStore::Pending> recipe;
    QString outputPath; ///< Empty for the clipboard.
    ExportOptions options;
};

struct ExportSummary {
    QStringList written;
    QList<Error> failures;
    QStringList notices;
    int canceled = 0;
};

/// Exports pictures in the background, with a worker of its own, so that editing goes on meanwhile. A picture that
/// fails does not stop the others.
class Exporter : public QObject
{
    Q_OBJECT

public:
    explicit Exporter(Filters filters, QObject *parent = nullptr);
    ~Exporter() override;

    void setFilters(Filters filters) { m_filters = std::move(filters); }
    void setDevice(const QString &choice) { m_device = choice; }
    /// Jobs that are added while others run join their batch.
    void add(const QList<ExportJob> &jobs);
    /// Finished files are kept, and no partial file is left behind.
    void cancel();
    bool isBusy() const { return m_total > 0; }

    /// Starts estimating the file size of exporting `request`, and cancels any earlier estimate.
    void estimate(const RenderRequest &request, const Metadata &metadata, const ExportOptions &options);
    void cancelEstimate() { m_estimates.cancel(); }
    /// Ends the worker that is kept running for estimates.
    void endEstimates();

Q_SIGNALS:
    /// `fraction` is of the whole batch.
    void progressed(int done, int total, double fraction);
    /// The result of a job without an output path, in sRGB.
    void renderedForClipboard(const QImage &picture);
    /// `bytes` is 0 if the estimate failed.
    void estimated(qint64 bytes);
    /// An export has overwritten its own source file.
    void sourceReplaced(const pixkiln::Replacement &replacement);
    void finished(const pixkiln::ExportSummary &summary);

private:
    struct Outcome {
        QStringList notices;
        QImage picture;
        std::optional<Replacement> replacement;
    };

    Result<Outcome> run(ExportJob job, const Filters &filters, const QString &device, const std::stop_token &stop);
    void note(const ExportJob &job, const Result<Outcome> &outcome);
    void report(double fractionOfJob);

    Filters m_filters;
    QString m_device;
    int m_total = 0;
    int m_done = 0;
    ExportSummary m_summary;
    std::stop_source m_stop;
    AssetCache m_assets;
    std::unique_ptr<Renderer> m_renderer; ///< Used only on the thread of m_tasks.
    TaskQueue m_tasks;
    std::unique_ptr<Renderer> m_estimator; ///< Used only on the thread of m_estimates.
    TaskQueue m_estimates;
};

/// About how many bytes an export of `request` will take, from encoding a few strips of it. Blocks.
Result<qint64> estimateExportBytes(Renderer &renderer, RenderRequest request, const Metadata &metadata,
                                   ExportOptions options, const std::stop_token &stop = {});

} // namespace pixkiln
