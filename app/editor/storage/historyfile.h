#pragma once

#include "editor/document/history.h"

namespace pixkiln {

struct SavedHistory {
    /// A file takes at most this much. It leaves out the oldest entries that do not fit.
    static constexpr qint64 mostBytes = 4 << 20;

    History history;
    PictureIdentity picture;
};

Result<SavedHistory> readHistoryFile(const QString &path);
/// Writes the file whole or not at all, and makes its folder.
Result<> writeHistoryFile(const QString &path, SavedHistory saved);

} // namespace pixkiln
