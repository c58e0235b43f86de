#include "bundles/installedplugins.h"
#include "cli/console.h"
#include "cli/plugin/plugin.h"

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    PK_TRY(id, onlyArgument(arguments, Text::tr("an id from \"pixkiln plugin list\"")));
    PK_CHECK(InstalledPlugins().remove(id));
    print(Text::tr("Removed %1.").arg(id));
    return Status::Done;
}

} // namespace

Command pluginRemoveCommand()
{
    return {"remove",
            "ID",
            Text::tr("Deletes an installed plugin."),
            Text::tr("Recipes that use it keep their settings, and need it back to render."),
            {},
            run};
}

} // namespace pixkiln::cli
