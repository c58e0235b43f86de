#pragma once

#include "core/result.h"

#include <QByteArray>

namespace pixkiln {

/// The whole of a small file. The error names the file and the cause.
Result<QByteArray> readSmallFile(const QString &path, qint64 mostBytes);

/// The path of `name` in the share/pixkiln folder that belongs to the running program.
QString dataPath(const QString &name);

} // namespace pixkiln
