#pragma once

#include "platform/sharedmemory.h"

#include <QMap>

// Writes whole folders, so that a kill or a power cut never leaves a half-written folder in use.

namespace pixkiln {

/// The content of a folder's files, by their path in it.
using FolderFiles = QMap<QString, QByteArray>;

/// Writes `files` into `folder`, creating any missing folders, and syncs them. It never overwrites a file.
Result<> writeFolder(const QString &folder, const FolderFiles &files);

/// Renames `folder` to its sibling `target`. If `target` exists, the two swap names: atomically if the file system
/// supports that, and otherwise through the temporary name `spare`.
Result<> swapIn(const QString &folder, const QString &target, const QString &spare);

/// Removes a file or a folder, if it exists. A symbolic link is removed without touching its target.
Result<> removeTree(const QString &path);

/// Waits for an exclusive lock on `folder`, against other processes and threads. The lock is held until the handle is
/// closed or the process ends.
Result<Handle> lockFolder(const QString &folder);

} // namespace pixkiln
