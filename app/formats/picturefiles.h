#pragma once

#include <QStringList>

// Which files count as pictures, going by their names alone.

namespace pixkiln {

/// The usual extensions of the readable formats, in lower case without the dot.
const QStringList &readableSuffixes();

bool hasRawSuffix(const QString &path);

/// Accounts for every entry of a folder that is not hidden.
struct FolderListing {
    /// The files with one of readableSuffixes(), ignoring case, in natural order.
    QStringList pictures;
    /// A sentence for each picture or folder that cannot be reached, which names it and the cause.
    QStringList unreachable;
    /// How many other files and folders there are, apart from sidecars.
    qsizetype passedOver = 0;
};

/// With `recursive`, it goes into subfolders, but not through links to folders.
FolderListing listFolder(const QString &folder, bool recursive = false);

} // namespace pixkiln
