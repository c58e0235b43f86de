#include "catalog/catalog.h"
#include "cli/console.h"
#include "cli/plugin/cppheader.h"
#include "cli/plugin/plugin.h"
#include "core/plugin/manifest.h"
#include "core/recipe/steptext.h"

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    PK_TRY(text, onlyArgument(arguments, Text::tr("a plugin's folder")));
    PK_TRY(size, arguments.has("size") ? parsePictureSize(arguments.value("size")) : QSize(64, 48));
    PK_TRY(filter, loadPlugin(stepTextId(text)).map_error(notUsage));
    if (std::ranges::any_of(filter->passes, isShaderFile, &Pass::source))
        return fail(Error::Kind::Unsupported,
                    Text::tr("%1: only functions in OpenCL C can be tested as C++").arg(filter->id));
    PK_TRY(step, parseStepText(text, *filter));
    PK_TRY(header, cppHeader(filter, step, size));
    print(header);
    return Status::Done;
}

} // namespace

Command pluginParamsCommand()
{
    return {
        "params",
        "DIR[:name=value,...]",
        Text::tr("Prints a header for testing a plugin as plain C++."),
        Text::tr("It declares Params, includes the plugin's source, and has a FUNCTION_setup() for each function."),
        {{"size", "WIDTHxHEIGHT", Text::tr("The picture that lets and reaches are worked out for. Default: 64x48.")}},
        run};
}

} // namespace pixkiln::cli
