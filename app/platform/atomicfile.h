#pragma once

#include "core/base/result.h"

#include <QByteArrayView>

namespace pixkiln {

/// Replaces `path` with `bytes` only after they are completely written and synced. If anything fails, or the process is
/// killed, the old file is unchanged. The old file's permissions are kept, and symbolic links are followed. A device or
/// a pipe is written in place.
Result<> writeFileAtomically(const QString &path, QByteArrayView bytes);

/// Moves a file, to another file system too, and never replaces one. It is whole under one of its names at all times,
/// and keeps its time of change.
Result<> moveFile(const QString &from, const QString &to);

/// For a process that is about to exit: waits for the writes in progress, and blocks any new ones.
void endFileWrites();

/// A value that is equal for all paths to the same file, including links. Empty if the file does not exist.
QByteArray fileIdentity(const QString &path);

/// Whether two paths lead to one existing file.
bool isSameFile(const QString &a, const QString &b);

} // namespace pixkiln
