#pragma once

#include "cli/command.h"

// The subcommands of `pixkiln plugin`. plugin.cpp lists them.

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
Command pluginIndexCommand();
Command pluginSourceCommand();
Command pluginSearchCommand();
Command pluginUpdateCommand();
Command pluginRestoreCommand();

/// `plugin install` for an id.
Result<Status> installFromSource(const QString &id, const QString &source, const std::stop_token &stop);

/// The argument of a subcommand that takes exactly one, which `what` describes.
Result<QString> onlyArgument(const Arguments &arguments, const QString &what);

} // namespace pixkiln::cli
