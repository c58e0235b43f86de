#pragma once

#include "editor/document/history.h"

namespace pixkiln {

struct SavedHistory {
    /// The maximum file size. The oldest entries that do not fit are left out.
    static constexpr qint64 mostBytes = 4 << 20;

    History history;
    PictureIdentity picture;
};

Result<SavedHistory> readHistoryFile(const QString &path);
/// Writes the file atomically, and creates its folder.
Result<> writeHistoryFile(const QString &path, SavedHistory saved);

} // namespace pixkiln
