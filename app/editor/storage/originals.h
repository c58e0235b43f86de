#pragma once

#include "editor/document/history.h"

#include <QDateTime>

// An export may replace the picture that it was made from. The former file is then kept for a while, with its edit and
// history, so that this too can be taken back.

namespace pixkiln {

constexpr int originalsKeptDays = 30;

/// Each original is in a folder of its own below this one.
QString originalsFolder();
/// Copies the file at `path` there, and returns the copy's path.
Result<QString> keepOriginal(const QString &path);
/// Deletes a copy that turned out not to be needed.
void discardOriginal(const QString &copy);
/// Deletes the originals that have been kept for originalsKeptDays.
void discardOldOriginals(const QDateTime &now = QDateTime::currentDateTime());

/// A picture whose file now holds the result of its edit.
struct Replacement {
    QString path;
    QString original; ///< From keepOriginal().
    Recipe exported;
    QSize sourceSize;
    QSize size;       ///< Of the result.
    Matrix3 toSource; ///< From the result to the original.

    /// The history that the new file starts with, given the original's `present` recipe. It holds the steps that were
    /// added while the export ran, with their masks moved to where their subjects are now.
    History carryOver(const Recipe &present) const;
    /// Whether `present` has changes to the exported steps, which cannot be carried over.
    bool leavesChanges(const Recipe &present) const;
};

} // namespace pixkiln
