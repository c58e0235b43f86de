#include "cli/batch.h"

#include "cli/progress.h"
#include "core/base/naming.h"
#include "core/recipe/steptree.h"
#include "core/request/automatic.h"
#include "editor/storage/editfiles.h"
#include "formats/exportrender.h"
#include "photos/storedannotations.h"

#include <QDir>
#include <QSemaphore>
#include <QThread>

#include <atomic>
#include <thread>

namespace pixkiln::cli {
namespace {

/// The most megapixels in flight at once. A larger picture is processed alone.
constexpr int megapixelBudget = 150;

int megapixelsOf(QSize size)
{
    return int(std::min<qint64>(qint64(size.width()) * size.height() / 1'000'000, megapixelBudget));
}

/// `edit` with the steps that were saved for the picture at `path` in front.
Result<Edit> withOwnSteps(Edit edit, const QString &path)
{
    PK_TRY(saved, EditFiles(QFileInfo(path).absoluteFilePath()).read({edit.filters}));
    Recipe recipe = saved.shown.recipe;
    recipe.steps += withoutIds(edit.recipe.steps);
    PK_TRY(completed, completeRecipe(recipe, edit.filters).map_error(naming(path)));
    edit.recipe = completed;
    return edit;
}

/// The edit's steps, after the one that --auto asks for.
Result<Recipe> recipeFor(const Image &picture, const Edit &edit, Engine &engine)
{
    if (!edit.automatic)
        return edit.recipe;
    PK_TRY(table, engine.measure(measuringRequest({.source = picture, .filters = edit.filters}, *edit.automatic)));
    PK_TRY(values, automaticValues(*edit.automatic, table));
    Recipe recipe = edit.recipe;
    recipe.steps.prepend({.filter = edit.automatic->id, .values = values});
    return completeRecipe(recipe, edit.filters);
}

/// Takes the picture by value, so that its memory is free before the result is encoded.
Result<RenderedExport> rendered(Picture picture, const Job &job, const Edit &edit, Engine &engine, Progress &progress)
{
    PK_TRY(recipe, recipeFor(picture.image, edit, engine).map_error(naming(job.input)));
    PK_TRY(assets, engine.assets(recipe, edit.filters, picture.image.colorSpace()));
    const Filters filters = Engine::withStartingFilters(edit.filters, picture.image);
    PK_TRY(made, renderExport({std::move(picture.image), recipe, filters, assets}, picture.metadata, job.input,
                              job.options, [&](const RenderRequest &request) {
                                  return engine
                                      .render(request, [&](double fraction) { progress.setRendered(fraction); })
                                      .map_error(naming(job.input));
                              }));
    for (QString &notice : made.rendering.notices) {
        // These depend on the picture's size.
        if (made.geometry.warnings.contains(notice))
            notice.prepend(job.input + ": ");
    }
    return made;
}

/// Runs one job, and returns its notices.
Result<QStringList> runJob(const Job &job, bool isOnlyJob, const Edit &common, Engine &engine, Progress &progress)
{
    PK_TRY(edit, common.startsWithOwn ? withOwnSteps(common, job.input) : common);
    std::jthread preparing = isOnlyJob && !edit.recipe.steps.isEmpty()
                                 ? engine.prepareFor(job.input, edit.recipe, edit.filters)
                                 : std::jthread();
    PK_TRY(picture, engine.read(job.input, edit.recipe).map_error([&](Error error) {
        if (error.kind == Error::Kind::Truncated && !engine.reading().acceptTruncated)
            error.message += Text::tr(" (--readable-part takes what can be read)");
        return error;
    }));
    if (preparing.joinable())
        preparing.join();
    QStringList notices = picture.notices;
    Result<RenderedExport> made = rendered(std::move(picture), job, edit, engine, progress);
    const bool onlyConverts = edit.recipe.steps.isEmpty() && !edit.automatic && !job.options.hdr;
    if (!made && made.error().kind == Error::Kind::NoDevice && onlyConverts) {
        notices << Text::tr("%1: there is no OpenCL device, so it was developed in a simpler way").arg(job.input);
        PK_TRY(finished, engine.read(job.input));
        made = rendered(std::move(finished), job, edit, engine, progress);
    }
    PK_CHECK(made);
    const StoredAnnotations stored = readStoredAnnotations(job.input);
    made->metadata.annotations = stored.values;
    notices += stored.problems;
    progress.rendered(made->rendering, job.input, job.output);
    if (isOnlyJob)
        engine.finishRendering();
    QDir().mkpath(QFileInfo(job.output).path());
    PK_TRY(written, engine.write(job.output, made->rendering.image, made->metadata, job.options));
    return notices + written;
}

bool failsEveryJob(const Error &error, const Edit &edit)
{
    const bool inRecipesFile = error.step && error.kind == Error::Kind::File;
    return error.kind == Error::Kind::NoDevice
           || (!edit.startsWithOwn && (error.kind == Error::Kind::Compile || inRecipesFile));
}

} // namespace

Tally runBatch(const QList<Job> &jobs, const Edit &edit, Engine &engine, const std::stop_token &stop)
{
    Progress progress(jobs.size());
    QSemaphore room(megapixelBudget);
    std::atomic<qsizetype> next = 0, written = 0, failed = 0;
    std::atomic_bool hopeless = false;

    const auto work = [&] {
        for (qsizetype index = next++; index < jobs.size(); index = next++) {
            const Result<QSize> size = jobs.size() > 1 ? engine.readSize(jobs[index].input) : QSize(0, 0);
            const int megapixels = megapixelsOf(size.value_or(QSize(0, 0)));
            room.acquire(megapixels);
            const QSemaphoreReleaser releaser(room, megapixels);
            if (hopeless || stop.stop_requested())
                return;
            const Result<QStringList> notices =
                size.and_then([&](QSize) { return runJob(jobs[index], jobs.size() == 1, edit, engine, progress); });
            if (notices) {
                ++written;
                progress.fileDone(*notices);
            } else if (!stop.stop_requested() && !(failsEveryJob(notices.error(), edit) && hopeless.exchange(true))) {
                ++failed;
                progress.fileFailed(notices.error());
            }
        }
    };
    {
        const qsizetype threads = std::min<qsizetype>(jobs.size(), std::clamp(QThread::idealThreadCount(), 3, 8));
        std::vector<std::jthread> others;
        while (std::ssize(others) < threads - 1)
            others.emplace_back(work);
        work();
    }
    return {written, failed};
}

} // namespace pixkiln::cli
