#pragma once

#include "platform/sharedmemory.h"

#include <QMap>

// Whole folders, written so that a kill or a power cut leaves no half of one in use.

namespace pixkiln {

/// The content of a folder's files, by their path in it.
using FolderFiles = QMap<QString, QByteArray>;

/// Writes `files` into `folder`, making the folders that are missing, and syncs them. It replaces no file.
Result<> writeFolder(const QString &folder, const FolderFiles &files);

/// Gives `folder` the name `target`, beside it. What had that name, if anything, gets the name of `folder`: in the same
/// instant where the file system can, and otherwise by way of the name `spare`.
Result<> swapIn(const QString &folder, const QString &target, const QString &spare);

/// Removes a file or a folder, if it is there. Of a link, only the link goes.
Result<> removeTree(const QString &path);

/// Waits until no other process or thread holds `folder`, and holds it until the handle closes or the process ends.
Result<Handle> lockFolder(const QString &folder);

} // namespace pixkiln
