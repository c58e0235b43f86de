#pragma once

#include "cli/arguments.h"
#include "core/recipe/recipe.h"

// The options that `apply` and `generate` share for saying what to do.

namespace pixkiln::cli {

/// -f and --recipe.
QList<Option> stepOptions();
QString stepHelp();

struct Edit {
    Recipe recipe; ///< Completed.
    Filters filters;
    FilterPtr automatic; ///< With --auto, the filter that goes first, with the values that it chooses for each picture.
    bool startsWithOwn = false; ///< With --edits, each picture's own saved edit goes before all that.
};

bool hasSteps(const Arguments &arguments);
/// The steps of --recipe, then those of -f. Warns about steps that were saved with another version of their plugin.
Result<Edit> readEdit(const Arguments &arguments);

/// The files that `edit` reads.
QStringList filesOf(const Edit &edit);

} // namespace pixkiln::cli
