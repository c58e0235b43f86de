#include "bundles/bundle.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/plugin/plugin.h"
#include "platform/atomicfile.h"

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    PK_TRY(folder, onlyArgument(arguments, Text::tr("a plugin's folder")));
    const QString output = arguments.value("output");
    if (output.isEmpty())
        return wrongUsage(Text::tr("pack needs an output: -o FILE.pkf"));
    PK_CHECK(guardReport("-o", output));
    PK_TRY(bundle, bundleOfFolder(folder).map_error(notUsage));
    const QStringList paths = bundle.files.keys();
    if (std::ranges::any_of(paths, [&](const QString &path) { return isSameFile(folder + '/' + path, output); }))
        return wrongUsage(Text::tr("%1 is a file of the plugin; name the bundle FILE.pkf").arg(output));
    PK_CHECK(writeFileAtomically(output, packBundle(bundle)));
    tell(Text::tr("%1 holds %2 %3: %4").arg(output, bundle.filter->id, bundle.filter->version, paths.join(", ")));
    return Status::Done;
}

} // namespace

Command pluginPackCommand()
{
    return {"pack",
            "DIR -o F.pkf",
            Text::tr("Makes a bundle to share."),
            Text::tr("Hidden files, backups, other bundles and a \"build\" folder are left out."),
            {{"output", "F.pkf", Text::tr("The file to write."), 'o'}},
            run};
}

} // namespace pixkiln::cli
