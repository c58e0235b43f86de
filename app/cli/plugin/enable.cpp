#include "bundles/installedplugins.h"
#include "cli/plugin/plugin.h"

namespace pixkiln::cli {
namespace {

template <bool enabled>
Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    PK_TRY(id, onlyArgument(arguments, Text::tr("an id from \"pixkiln plugin list\"")));
    PK_CHECK(InstalledPlugins().setEnabled(id, enabled));
    return Status::Done;
}

} // namespace

Command pluginEnableCommand()
{
    return {"enable", "ID", Text::tr("Switches a disabled plugin on again."), {}, {}, run<true>};
}

Command pluginDisableCommand()
{
    return {"disable", "ID", Text::tr("Keeps an installed plugin from loading."), {}, {}, run<false>};
}

} // namespace pixkiln::cli
