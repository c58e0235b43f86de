#include "cli/plugin/plugin.h"

namespace pixkiln::cli {

Command pluginCommand()
{
    return {.name = "plugin",
            .synopsis = "COMMAND ...",
            .summary = Text::tr("Starts, checks, packs and installs plugins."),
            .subcommands = {
                pluginNewCommand(),
                pluginImportCommand(),
                pluginCheckCommand(),
                pluginParamsCommand(),
                pluginPackCommand(),
                pluginInstallCommand(),
                pluginListCommand(),
                pluginEnableCommand(),
                pluginDisableCommand(),
                pluginRemoveCommand(),
                pluginIndexCommand(),
                pluginSourceCommand(),
                pluginSearchCommand(),
                pluginUpdateCommand(),
                pluginRestoreCommand(),
            }};
}

Result<QString> onlyArgument(const Arguments &arguments, const QString &what)
{
    const QStringList &words = arguments.positional();
    if (words.size() > 1)
        return wrongUsage(Text::tr("\"%1\" is one argument too many").arg(words[1]));
    if (words.value(0).isEmpty())
        return wrongUsage(Text::tr("this command needs %1").arg(what));
    return words.first();
}

} // namespace pixkiln::cli
