#pragma once

#include <QStringList>

namespace pixkiln {

/// Gives up, for this process and its children, what running kernels does not need. docs/security.md says what that
/// is. It must come before any thread starts and any driver loads. Returns what the system let it give up: "files",
/// "network" and "processes".
QStringList confine(const QString &cacheFolder);

} // namespace pixkiln
