#pragma once

#include "editor/document/history.h"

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

/// A picture whose file was overwritten by an export of its edit.
struct Replacement {
    QString path;
    QString original; ///< From keepOriginal().
    Recipe exported;
    QSize sourceSize;
    QSize size;       ///< The size of the exported result.
    Matrix3 toSource; ///< From the result to the original.

    /// The initial history of the new file, given the original's `present` recipe. It holds the steps that were added
    /// while the export ran, with their masks transformed to the new picture's coordinates.
    History carryOver(const Recipe &present) const;
    /// Whether `present` has changes to the exported steps, which cannot be carried over.
    bool leavesChanges(const Recipe &present) const;
};

} // namespace pixkiln
