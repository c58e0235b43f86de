#include "cli/command.h"
#include "cli/editoptions.h"
#include "cli/engine.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "formats/exportrender.h"

#include <QFileInfo>

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    if (arguments.positional().isEmpty())
        return wrongUsage(Text::tr("generate needs a size, such as 1920x1080"));
    PK_TRY(size, parsePictureSize(arguments.positional().join(' ')));
    const QString path = arguments.value("output");
    if (path.isEmpty() || path.endsWith('/') || QFileInfo(path).isDir())
        return wrongUsage(Text::tr("generate needs a file to write, such as -o out.png"));
    if (!hasSteps(arguments))
        return wrongUsage(Text::tr("generate needs a step, such as -f fill:color=#336699"));
    PK_TRY(output, singleOutput(path, arguments));
    PK_TRY(options, readExportOptions(arguments, output.format));
    PK_TRY(engine, Engine::start(arguments, true, stop));
    PK_TRY(edit, readEdit(arguments));
    PK_CHECK(guardInputs(output.path, filesOf(edit) + arguments.values("recipe"), arguments));

    PK_TRY(blank, Image::create(size, Depth::Bits8));
    PK_TRY(assets, engine->assets(edit.recipe, edit.filters, blank.colorSpace()));
    Progress progress(1);
    PK_TRY(made, renderExport({blank, edit.recipe, edit.filters, assets}, {}, output.path, options,
                              [&](const RenderRequest &request) {
                                  return engine->render(request,
                                                        [&](double fraction) { progress.setRendered(fraction); });
                              }));
    const Rendering &result = made.rendering;
    progress.rendered(result, {}, output.path);
    PK_TRY(notices, engine->write(output.path, result.image, {}, options));
    progress.fileDone(notices);
    PK_CHECK(engine->writeTrace());
    return Status::Done;
}

} // namespace

Command generateCommand()
{
    const QList<Option> output{{"output", "OUT", Text::tr("The file to write."), 'o'}};
    return {"generate",
            "WIDTHxHEIGHT -o OUT -f STEP...",
            Text::tr("Runs steps on a transparent picture."),
            stepHelp(),
            output + stepOptions() + exportOptions() + engineOptions(),
            run};
}

} // namespace pixkiln::cli
