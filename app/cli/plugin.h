#pragma once

#include "cli/command.h"

// The subcommands of `pixkiln plugin`, a file each. plugin.cpp lists them.

namespace pixkiln::cli {

Command pluginNewCommand();
Command pluginImportCommand();
Command pluginCheckCommand();
Command pluginParamsCommand();
Command pluginPackCommand();
Command pluginInstallCommand();
Command pluginListCommand();
Command pluginEnableCommand();
Command pluginDisableCommand();
Command pluginRemoveCommand();

/// The argument of a subcommand that takes exactly one, which `what` describes.
Result<QString> onlyArgument(const Arguments &arguments, const QString &what);

} // namespace pixkiln::cli
