#pragma once

#include "core/base/result.h"

#include <limits>

namespace pixkiln::testkit {

/// The last part of the path of a file or a folder, also for "photos/" and ".".
QString nameOfFile(const QString &path);

/// Copies a file, or a folder with all that is in it, to `to`, which must not exist. The copies are writable. Nothing
/// is copied if the files have more than `mostBytes` in all.
Result<> copyFiles(const QString &from, const QString &to, qint64 mostBytes = std::numeric_limits<qint64>::max());

} // namespace pixkiln::testkit
