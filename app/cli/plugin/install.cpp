#include "bundles/installedplugins.h"
#include "cli/console.h"
#include "cli/plugin/plugin.h"

#include <QFileInfo>

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    PK_TRY(path, onlyArgument(arguments, Text::tr("a .pkf or .zip file, or a plugin's id")));
    if (!QFileInfo::exists(path) && path.contains(u'.') && !path.contains(u'/') && !path.endsWith(".pkf")
        && !path.endsWith(".zip"))
        return installFromSource(path, arguments.value("from"), stop);
    PK_TRY(bundle, (QFileInfo(path).isDir() ? bundleOfFolder(path) : readBundle(path)).map_error(notUsage));
    const Filter &filter = *bundle.filter;
    const InstalledPlugins plugins;
    const Result<InstalledPlugin> old = plugins.find(filter.id);
    PK_CHECK(plugins.install(bundle));

    if (old && old->filter)
        print(Text::tr("Installed %1 %2 in place of %3.").arg(filter.id, filter.version, (*old->filter)->version));
    else
        print(Text::tr("Installed %1 %2.").arg(filter.id, filter.version));
    if (old && !old->enabled)
        tell(Text::tr("it is still disabled; \"pixkiln plugin enable %1\" switches it on").arg(filter.id));
    else if (!old)
        tell(Text::tr("a plugin is code, which runs when you use the filter; keep only those that you trust"));
    return Status::Done;
}

} // namespace

Command pluginInstallCommand()
{
    return {"install",
            "F.pkf | ID",
            Text::tr("Installs or updates a plugin."),
            Text::tr("A zip of a plugin's folder will do, or the folder itself. An id is looked up in the sources.\n"
                     "A plugin is code: install only what you trust."),
            {{"from", "SOURCE", Text::tr("A part of the source's address, if several offer that id.")}},
            run};
}

} // namespace pixkiln::cli
