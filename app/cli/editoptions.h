#pragma once

#include "cli/arguments.h"
#include "core/recipe/recipe.h"
#include "formats/outputnames.h"

// The options that `apply` and `generate` share: what to do, and how to write it.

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

/// --format, --quality, --depth and the like.
QList<Option> exportOptions();

/// The format of --format, if it is given.
Result<std::optional<FileFormat>> chosenFormat(const Arguments &arguments);
/// `path` as a single output. Its format comes from its extension or from --format, and its folder must exist.
Result<BatchOutput> singleOutput(const QString &path, const Arguments &arguments);
Result<ExportOptions> readExportOptions(const Arguments &arguments, FileFormat format);

/// Refuses, without --overwrite, an `output` that is one of `inputs`.
Result<> guardInputs(const QString &output, const QStringList &inputs, const Arguments &arguments);
/// The files that `edit` reads.
QStringList filesOf(const Edit &edit);

} // namespace pixkiln::cli
