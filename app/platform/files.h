#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace pixkiln {

/// The whole of a small file. The error names the file and the cause.
Result<QByteArray> readSmallFile(const QString &path, qint64 mostBytes);

/// Where pixkiln and its worker are. It is the running program's folder, unless a test kit has named another.
QString programFolder();
/// To be called before any other thread runs.
void setProgramFolder(const QString &binFolder);

/// The path of `name` in the share/pixkiln folder that belongs to programFolder().
QString dataPath(const QString &name);

} // namespace pixkiln
