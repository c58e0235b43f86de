#pragma once

#include "core/base/result.h"

#include <QStringList>

// Where a command's files may go.

namespace pixkiln::cli {

/// Whether `path` is the standard output itself, or a file that it was sent to.
bool isStandardOutput(const QString &path);

/// Refuses a `path` of `option` that cannot be meant for a file that is no picture, or that is one of `others`. An
/// empty one passes.
Result<> guardReport(const QString &option, const QString &path, const QStringList &others = {});

} // namespace pixkiln::cli
