#pragma once

#include <QStringList>

namespace pixkiln {

/// Sandboxes this process and its children, by dropping the rights that running kernels does not need (see
/// docs/security.md). Call it before any thread starts and any driver loads. Returns the restrictions that the system
/// supported, out of "files", "network" and "processes". It may still read the system's folders and `driverFolders`.
QStringList confine(const QString &cacheFolder, const QStringList &driverFolders);

} // namespace pixkiln
