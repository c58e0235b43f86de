#pragma once

#include <QStringList>

// Each of these sandboxes the calling process, by dropping the rights that its job does not need (see
// docs/security.md). Call it before any thread starts.

namespace pixkiln {

/// For running kernels; call it before any driver loads. The process and its children may still read the system's
/// folders and `driverFolders`, and write `cacheFolder`. Returns the restrictions that the system supported, out of
/// "files", "network" and "processes".
QStringList confineWorker(const QString &cacheFolder, const QStringList &driverFolders);

/// For running codecs; load them all first. The process can only compute, use the handles that it is given, and read
/// the system's fonts, which the text in a drawing needs.
void confineDecoder();

} // namespace pixkiln
