#pragma once

#include "cli/arguments.h"
#include "formats/outputnames.h"

// Where a command's files may go, and how its pictures are written.

namespace pixkiln::cli {

/// Whether `path` is standard output, or the file that standard output is redirected to.
bool isStandardOutput(const QString &path);

/// Checks the `path` given to `option` for a file that is not a picture, such as a trace. Refuses a picture's name,
/// "-", a missing folder, and any of `others`. An empty path is accepted.
Result<> guardReport(const QString &option, const QString &path, const QStringList &others = {});

/// --format, --quality, --depth and the like.
QList<Option> exportOptions();

/// The format of --format, if it is given.
Result<std::optional<FileFormat>> chosenFormat(const Arguments &arguments);
/// `path` as a single output. Its format comes from its extension or from --format, and its folder must exist.
Result<BatchOutput> singleOutput(const QString &path, const Arguments &arguments);
Result<ExportOptions> readExportOptions(const Arguments &arguments, FileFormat format);

/// Refuses, without --overwrite, an `output` that is one of `inputs`.
Result<> guardInputs(const QString &output, const QStringList &inputs, const Arguments &arguments);

} // namespace pixkiln::cli
