#include "merge/merge.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/editoptions.h"
#include "cli/engine.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "editor/storage/startingedit.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln::cli {
namespace {

Result<> guardOutput(const QString &path, const Arguments &arguments)
{
    if (std::ranges::any_of(arguments.positional(), [&](const QString &input) { return isSameFile(input, path); }))
        return wrongUsage(Text::tr("%1 is one of the photos to merge; give the result a name of its own").arg(path));
    if (QFileInfo::exists(path) && !arguments.has("overwrite"))
        return wrongUsage(Text::tr("%1 exists already; to replace it, add --overwrite").arg(path));
    return {};
}

/// A line for each photo, with what the merge has found out about it.
QString report(const Merged &merged, MergeKind kind)
{
    const auto withSign = [](double value) { return QString::asprintf("%+.2f", std::round(value * 100) / 100 + 0.); };
    const QPointF middle = QRectF(merged.area).center();
    QList<QStringList> rows;
    for (const MergedPhoto &photo : merged.photos) {
        if (photo.path == merged.reference) {
            rows.append({photo.path, Text::tr("the reference")});
            continue;
        }
        const QPointF there = photo.motion.map(middle), shift = there - middle;
        const QPointF unit = photo.motion.map(middle + QPointF(1, 0)) - there;
        const QString difference =
            kind == MergeKind::Hdr ? Text::tr("%1 stops").arg(withSign(photo.stops))
                                   : Text::tr("%1% in size").arg(withSign(100 * std::hypot(unit.x(), unit.y()) - 100));
        rows.append({photo.path, Text::tr("%1, shifted by %2 pixels, rotated by %3°")
                                     .arg(difference)
                                     .arg(std::hypot(shift.x(), shift.y()), 0, 'f', 1)
                                     .arg(withSign(qRadiansToDegrees(std::atan2(unit.y(), unit.x()))))});
    }
    return table(rows);
}

Result<Merged> mergeAndWrite(const MergeRequest &request, const BatchOutput &output, const Arguments &arguments,
                             const std::stop_token &stop)
{
    PK_TRY(options, rendererOptions(arguments));
    Renderer renderer(options);
    Progress progress(1);
    PK_TRY(merged, mergePhotos(request, renderer, stop, [&](double done) { progress.setRendered(0.9 * done); }));
    PK_CHECK(guardOutput(output.path, arguments)); // The file may have appeared meanwhile.
    PK_TRY(notices,
           writeMerged(merged, output.path, output.format, request.filters, renderer, stop).map_error(notUsage));
    const Recipe edit = holdsFloats(output.format) ? merged.edit : Recipe();
    PK_TRY(editNotices, saveStartingEdit(output.path, edit, {request.filters}).map_error(notUsage));
    progress.fileDone(merged.notices + notices + editNotices);
    return merged;
}

template <MergeKind kind>
Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    const QString path = arguments.value("output");
    if (path.isEmpty() || path == u"-" || path.endsWith('/') || QFileInfo(path).isDir())
        return wrongUsage(Text::tr("merge needs a file to write, such as -o merged.tif"));
    PK_TRY(output, singleOutput(path, arguments));
    PK_CHECK(guardOutput(output.path, arguments));
    PK_TRY(catalog, loadCatalog(arguments));
    const MergeRequest request{
        kind, arguments.positional(), arguments.value("reference"), catalog.filters(), {.refuseDoubtful = true}};
    PK_TRY(merged, mergeAndWrite(request, output, arguments, stop));
    print(report(merged, kind));
    return Status::Done;
}

QList<Option> mergeOptions(const QString &referenceHelp)
{
    QList<Option> options{{"output", "OUT", Text::tr("The file to write. Its ending gives the format."), 'o'},
                          {"reference", "FILE", referenceHelp},
                          {"overwrite", {}, Text::tr("Allow the result to replace a file that exists.")}};
    std::ranges::copy_if(engineOptions(), std::back_inserter(options),
                         [](const Option &option) { return option.name == u"device"; });
    return options;
}

} // namespace

Command mergeCommand()
{
    const Command hdr{
        "hdr",
        "FILE... -o OUT",
        Text::tr("Merges an exposure bracket into an HDR picture."),
        Text::tr("The photos may be in any order. TIFF, OpenEXR and JPEG XL keep all the light, and get a sidecar with "
                 "an edit to start from. Any other format gets the picture as that edit shows it."),
        mergeOptions(Text::tr("The photo that decides where moving things are. Default: the best exposed one.")),
        run<MergeKind::Hdr>};
    const Command focus{
        "focus",
        "FILE... -o OUT",
        Text::tr("Merges a focus stack into a picture that is sharp throughout."),
        Text::tr("Give the photos in the order in which they were taken, since each is aligned with the next."),
        mergeOptions(Text::tr("The photo that the others are aligned to. Default: the most magnified one.")),
        run<MergeKind::Focus>};
    return {.name = "merge",
            .synopsis = "hdr|focus FILE... -o OUT",
            .summary = Text::tr("Merges an exposure bracket or a focus stack into a new picture."),
            .subcommands = {hdr, focus}};
}

} // namespace pixkiln::cli
