#pragma once

#include "core/base/result.h"

#include <QStringList>

// Where a command's files may go.

namespace pixkiln::cli {

/// Whether `path` is standard output, or the file that standard output is redirected to.
bool isStandardOutput(const QString &path);

/// Checks the `path` given to `option` for a file that is not a picture, such as a trace. Refuses a picture's name,
/// "-", a missing folder, and any of `others`. An empty path is accepted.
Result<> guardReport(const QString &option, const QString &path, const QStringList &others = {});

} // namespace pixkiln::cli
