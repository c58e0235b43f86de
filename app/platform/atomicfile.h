#pragma once

#include "core/base/result.h"

#include <QByteArrayView>

namespace pixkiln {

/// Puts `bytes` at `path` only once they are whole and on the disk: if anything fails, or the process is killed, what
/// was there stays as it was. It keeps the permissions of the file that it replaces, and follows a symbolic link. A
/// device or a pipe is written to in place.
Result<> writeFileAtomically(const QString &path, QByteArrayView bytes);

/// For a process that is about to end: waits for the writes that are under way, and lets no other begin.
void endFileWrites();

/// The same for all paths that lead to one file, through links or not; empty if there is no such file.
QByteArray fileIdentity(const QString &path);

/// Whether two paths lead to one existing file.
bool isSameFile(const QString &a, const QString &b);

} // namespace pixkiln
