#include "authoring/trials.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/editoptions.h"
#include "cli/engine.h"
#include "cli/outputs.h"
#include "platform/atomicfile.h"
#include "render/timingreport.h"

#include <QJsonArray>

namespace pixkiln::cli {
namespace {

QString figure(double value)
{
    return value > 0 ? QString::number(value, 'f', value < 1 ? 3 : value < 100 ? 1 : 0) : QString();
}

/// How many times an 8-bit picture could be copied on the device while the kernels run.
double copiesFor(const Measurement &measured, QSize size)
{
    return totalMs(measured.timings, Timing::Category::Kernel) * measured.copyRate
           / (8e3 * size.width() * size.height());
}

QJsonObject toJson(const Measurement &measured, const Recipe &recipe, QSize size)
{
    QJsonArray rows;
    for (const ProfileRow &row : profileRows(measured.timings, measured.copyRate)) {
        const Timing &timing = row.timing;
        const QJsonObject steps = stepsJson(timing, recipe);
        rows << QJsonObject{
            {"category", categoryName(timing.category)},
            {"name", timing.name},
            {"steps", steps["steps"]},
            {"stepIds", steps["stepIds"]},
            {"ms", row.ms},
            {"megapixelsPerSecond", row.megapixelsPerSecond},
            {"gigabytesPerSecond", row.gigabytesPerSecond},
            {"shareOfCopyRate", row.shareOfCopyRate},
            {"group", timing.group.isEmpty() ? QJsonValue() : QJsonArray{timing.group.width(), timing.group.height()}}};
    }
    return {{"device", pixkiln::toJson(measured.device)},
            {"width", size.width()},
            {"height", size.height()},
            {"copyGigabytesPerSecond", measured.copyRate / 1e9},
            {"firstMs", measured.firstMs},
            {"medianMs", measured.medianMs},
            {"kernelMs", totalMs(measured.timings, Timing::Category::Kernel)},
            {"copies", copiesFor(measured, size)},
            {"deviceBytes", measured.use.bytes},
            {"programsCompiled", measured.use.programsCompiled},
            {"programsFound", measured.use.programsFound},
            {"passes", rows}};
}

QString report(const Measurement &measured, const Recipe &recipe, QSize size, int rounds)
{
    QList<QStringList> rows{
        {{}, {}, Text::tr("steps"), "ms", "MP/s", "GB/s", Text::tr("of copy rate"), Text::tr("group")}};
    for (const ProfileRow &row : profileRows(measured.timings, measured.copyRate)) {
        const Timing &timing = row.timing;
        rows << QStringList{
            categoryName(timing.category),
            timing.name,
            stepNumbers(timing, recipe).join('+'),
            QString::number(row.ms, 'f', 3),
            figure(row.megapixelsPerSecond),
            figure(row.gigabytesPerSecond),
            row.shareOfCopyRate > 0 ? QString::number(100 * row.shareOfCopyRate, 'f', 0) + '%' : "",
            timing.group.isEmpty() ? "" : QString("%1x%2").arg(timing.group.width()).arg(timing.group.height())};
    }
    return Text::tr("%1, which copies %2 GB/s\n%3 × %4 pixels in %5 ms (median of %6), and %7 ms the first time\n\n")
               .arg(measured.device.name, figure(measured.copyRate / 1e9), QString::number(size.width()),
                    QString::number(size.height()), figure(measured.medianMs), QString::number(rounds),
                    figure(measured.firstMs))
           + table(rows, 2)
           + Text::tr("\n\nThe kernels take as long as %1 copies of an 8-bit picture.")
                 .arg(figure(copiesFor(measured, size)))
           + Text::tr("\n%1 MB on the device; programs: %2 compiled, %3 found in the cache")
                 .arg(measured.use.bytes >> 20)
                 .arg(measured.use.programsCompiled)
                 .arg(measured.use.programsFound);
}

Result<Image> sourceOf(const Arguments &arguments, const Recipe &recipe, Engine &engine)
{
    if (arguments.positional().isEmpty()) {
        PK_TRY(size, arguments.has("size") ? parsePictureSize(arguments.value("size")) : QSize(6000, 4000));
        return benchmarkPicture(size);
    }
    if (arguments.has("size"))
        return wrongUsage(Text::tr("--size is for the generated picture; leave out either it or the file"));
    return engine.read(arguments.positional().first(), recipe).map_error(notUsage).map(&Picture::image);
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    if (arguments.positional().size() > 1)
        return wrongUsage(Text::tr("\"%1\" is one argument too many").arg(arguments.positional()[1]));
    PK_TRY(rounds, arguments.wholeNumber("rounds", 1, 10'000, 5));
    PK_TRY(options, rendererOptions(arguments));
    PK_TRY(engine, Engine::start(arguments, false, stop));
    PK_TRY(edit, readEdit(arguments));
    const QString csv = arguments.value("csv");
    PK_CHECK(guardReport(
        "--csv", csv, arguments.positional() + arguments.values("recipe") + arguments.values("trace") + filesOf(edit)));
    if (arguments.has("race") && arguments.has("device"))
        return wrongUsage(Text::tr("--race uses every device; leave out --device"));
    PK_TRY(source, sourceOf(arguments, edit.recipe, *engine));
    PK_TRY(assets, engine->assets(edit.recipe, edit.filters, source.colorSpace()));
    const RenderRequest request{.source = source,
                                .recipe = edit.recipe,
                                .filters = Engine::withStartingFilters(edit.filters, source),
                                .assets = assets,
                                .depth = source.depth()};

    QList<RaceEntry> entries;
    if (arguments.has("race")) {
        PK_TRY(raced, raceDevices(options, request, rounds, stop));
        entries = raced;
    } else {
        Renderer renderer(options);
        entries << RaceEntry{{}, measure(renderer, request, rounds, stop)};
    }
    PK_TRY(best, entries.first().measurement.map_error(notUsage));

    QJsonArray all;
    QStringList reports;
    for (const auto &[device, measured] : entries) {
        if (!measured) {
            tell(device.name + ": " + measured.error().message);
            continue;
        }
        all << toJson(*measured, edit.recipe, source.size());
        reports << report(*measured, edit.recipe, source.size(), rounds);
    }
    if (arguments.has("json"))
        print(arguments.has("race") ? QJsonDocument(all) : QJsonDocument(all.first().toObject()));
    else
        print(reports.join("\n\n"));
    if (!csv.isEmpty())
        PK_CHECK(writeFileAtomically(csv, profileCsv(profileRows(best.timings, best.copyRate), edit.recipe)));
    engine->record(best.timings);
    PK_CHECK(engine->writeTrace());
    return all.size() == entries.size() ? Status::Done : Status::Failed;
}

} // namespace

Command benchCommand()
{
    const QList<Option> own{
        {"rounds", "N", Text::tr("How often to render after the first time. Default: 5.")},
        {"size", "WIDTHxHEIGHT", Text::tr("Of the picture that stands in for IN. Default: 6000x4000.")},
        {"race", {}, Text::tr("Time every usable device, and list the fastest first.")},
        {"csv", "TABLE.csv", Text::tr("Write the table for a spreadsheet too.")},
        {"json", {}, Text::tr("Print JSON.")}};
    return {"bench",
            "[IN] [-f STEP]...",
            Text::tr("Shows where an edit's time goes."),
            stepHelp(),
            stepOptions() + own + engineOptions(),
            run};
}

} // namespace pixkiln::cli
