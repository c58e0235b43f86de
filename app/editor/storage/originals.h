#pragma once

#include "core/base/result.h"

#include <QDateTime>

// An export may overwrite the picture that it was made from. The original file is then kept for this many days, with
// its edit and history, so that the user can get it back.

namespace pixkiln {

constexpr int originalsKeptDays = 30;

/// Each original is in a folder of its own below this one.
QString originalsFolder();
/// Copies the file at `path` into originalsFolder(), and returns the copy's path.
Result<QString> keepOriginal(const QString &path);
/// Deletes a copy that turned out not to be needed.
void discardOriginal(const QString &copy);
/// Deletes the originals that have been kept for originalsKeptDays.
void discardOldOriginals(const QDateTime &now = QDateTime::currentDateTime());

} // namespace pixkiln
