#pragma once

#include "editor/document/history.h"

namespace pixkiln {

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
