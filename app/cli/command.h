#pragma once

#include "cli/arguments.h"

#include <stop_token>

namespace pixkiln::cli {

enum class Status { Done = 0, Failed = 1, WrongUsage = 2 };

/// A subcommand.
struct Command {
    QString name;
    QString synopsis; ///< What follows the name.
    QString summary;
    QString notes; ///< Printed at the end of the command's help.
    QList<Option> options;
    /// The caller prints a returned error. Kind::Invalid counts as wrong usage.
    Result<Status> (*run)(const Arguments &arguments, const std::stop_token &stop) = nullptr;
    std::vector<Command> subcommands; ///< In place of options and `run`.
};

Command applyCommand();
Command generateCommand();
Command mergeCommand();
Command compareCommand();
Command infoCommand();
Command rateCommand();
Command filtersCommand();
Command devicesCommand();
Command benchCommand();
Command pluginCommand();

inline tl::unexpected<Error> wrongUsage(const QString &message)
{
    return fail(Error::Kind::Invalid, message);
}

/// Marks an error as being in a file rather than in the arguments, so that it does not count as wrong usage.
inline Error notUsage(Error error)
{
    if (error.kind == Error::Kind::Invalid)
        error.kind = Error::Kind::Damaged;
    return error;
}

} // namespace pixkiln::cli
