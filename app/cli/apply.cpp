#include "cli/batch.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "formats/picturefiles.h"
#include "lenses/lenses.h"
#include "platform/atomicfile.h"

#include <QDir>

namespace pixkiln::cli {
namespace {

Result<QList<BatchOutput>> chooseOutputs(const QList<BatchInput> &inputs, const Arguments &arguments)
{
    const QString output = arguments.value("output");
    if (output.endsWith('/') || QFileInfo(output).isDir()) {
        if (QFileInfo(QDir::cleanPath(output)).isFile())
            return wrongUsage(Text::tr("%1 is a file, not a folder").arg(QDir::cleanPath(output)));
        PK_TRY(format, chosenFormat(arguments));
        OutputNaming naming{.folder = output, .format = format};
        if (arguments.has("name"))
            naming.pattern = arguments.value("name");
        return nameOutputs(inputs, naming);
    }
    if (arguments.positional().size() > 1 || QFileInfo(arguments.positional().first()).isDir())
        return wrongUsage(Text::tr("several pictures need a folder to go to, such as -o %1/")
                              .arg(QFileInfo(output).suffix().isEmpty() ? output : QStringLiteral("out")));
    if (arguments.has("name"))
        return wrongUsage(Text::tr("--name needs a folder as the output, such as -o out/"));
    return singleOutput(output, arguments).map([](const BatchOutput &single) { return QList{single}; });
}

QString summary(const Tally &tally, qsizetype skipped, const Inputs &inputs, double seconds)
{
    const qsizetype pictures = inputs.pictures.size() + inputs.unreachable.size();
    QString text =
        Text::tr("%1 of %2 pictures written in %3").arg(tally.written).arg(pictures).arg(durationText(seconds));
    if (skipped > 0)
        text += Text::tr(", %1 skipped").arg(skipped);
    if (tally.failed > 0)
        text += Text::tr(", %1 failed").arg(tally.failed);
    if (const qsizetype left = pictures - tally.written - skipped - tally.failed; left > 0)
        text += Text::tr(", %1 not done").arg(left);
    if (!inputs.notChosen.isEmpty())
        text += Text::tr("; %1 not chosen").arg(inputs.notChosen.size());
    if (inputs.passedOver > 0)
        text += (inputs.passedOver == 1 ? Text::tr("; %1 other file or folder passed over")
                                        : Text::tr("; %1 other files or folders passed over"))
                    .arg(inputs.passedOver);
    return text;
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    if (arguments.positional().isEmpty())
        return wrongUsage(Text::tr("apply needs a picture or a folder: pixkiln apply IN... -o OUT"));
    if (!arguments.has("output"))
        return wrongUsage(Text::tr("apply needs an output: -o FILE or -o FOLDER/"));
    QElapsedTimer clock;
    clock.start();
    const bool hasRaw = std::ranges::any_of(arguments.positional(), hasRawSuffix);
    if (hasRaw)
        warmUpLenses();
    PK_TRY(engine, Engine::start(arguments, hasSteps(arguments) || hasRaw, stop));
    PK_TRY(edit, readEdit(arguments));
    PK_TRY(found, gatherInputs(arguments, stop));
    const QList<BatchInput> &inputs = found.pictures;
    PK_TRY(outputs, chooseOutputs(inputs, arguments));

    const QStringList otherInputs = filesOf(edit) + arguments.values("recipe");
    QHash<QByteArray, QString> notChosen;
    for (const QString &path : std::as_const(found.notChosen))
        notChosen.insert(fileIdentity(path), path);
    QList<Job> jobs;
    for (qsizetype index = 0; index < inputs.size(); ++index) {
        const auto &[path, format] = outputs[index];
        PK_TRY(options, readExportOptions(arguments, format));
        if (arguments.has("skip-existing") && QFileInfo::exists(path))
            continue;
        if (edit.startsWithOwn && isSameFile(path, inputs[index].path))
            return wrongUsage(Text::tr("%1 would keep its saved edit, and so get it twice; write to another file, or "
                                       "export it from the editor")
                                  .arg(path));
        PK_CHECK(guardInputs(path, otherInputs + QStringList{inputs[index].path, notChosen.value(fileIdentity(path))},
                             arguments));
        jobs.append({inputs[index].path, path, options});
    }

    for (const QString &complaint : std::as_const(found.unreachable))
        tell(complaint);
    Tally tally = runBatch(jobs, edit, *engine, stop);
    tally.failed += found.unreachable.size();
    if (inputs.size() > 1 || !found.unreachable.isEmpty() || found.passedOver > 0 || !found.notChosen.isEmpty())
        tell(summary(tally, inputs.size() - jobs.size(), found, double(clock.elapsed()) / 1000));
    else if (jobs.isEmpty())
        tell(Text::tr("%1 exists, and was skipped").arg(outputs.first().path));
    if (tally.written > 0 || jobs.isEmpty())
        PK_CHECK(engine->writeTrace());
    return tally.written == jobs.size() && tally.failed == 0 ? Status::Done : Status::Failed;
}

} // namespace

Command applyCommand()
{
    const QList<Option> output{
        {"output", "OUT", Text::tr("A file; or a folder, if it ends in / or is one already."), 'o'}};
    const QList<Option> automatic{
        {"auto", {}, Text::tr("First adjust each picture, with the values that Auto chooses.")},
        {"edits", {}, Text::tr("Start with each picture's own saved edit.")}};
    const QList<Option> batch{
        {"recursive", {}, Text::tr("Take the pictures in subfolders too, and make the same folders in OUT."), 'r'},
        {"name", "PATTERN",
         Text::tr("Names in a folder, from {name}, {ext}, {folder}, {n} and {n:4}. Default: {name}.")},
        {"min-stars", "N", Text::tr("Take only the pictures that have so many stars, and are not rejected.")},
        {"picked", {}, Text::tr("Take only the pictures that are flagged as picks.")},
        {"skip-existing", {}, Text::tr("Leave out the pictures whose output is there already.")}};
    return {"apply",
            "IN... -o OUT [-f STEP]...",
            Text::tr("Filters or converts pictures, or whole folders."),
            stepHelp(),
            output + automatic + stepOptions() + readingOptions() + exportOptions() + batch + engineOptions(),
            run};
}

} // namespace pixkiln::cli
