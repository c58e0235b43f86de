#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace pixkiln {

/// Reads a whole file of at most `mostBytes`. The error names the file and the cause.
Result<QByteArray> readSmallFile(const QString &path, qint64 mostBytes);

/// The folder that holds pixkiln and its worker. It is the running program's folder, unless the test kit has set
/// another.
QString programFolder();
/// To be called before any other thread runs.
void setProgramFolder(const QString &binFolder);

/// The path of `name` in the share/pixkiln folder that belongs to programFolder().
QString dataPath(const QString &name);
/// The path of `name` in the folder where the user's presets and unsaved work are kept.
QString userDataPath(const QString &name);

} // namespace pixkiln
