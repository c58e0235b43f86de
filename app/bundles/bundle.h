#pragma once

#include "core/plugin/filter.h"
#include "platform/folderfiles.h"

namespace pixkiln {

/// A plugin with all its files, in memory and checked: what a .pkf file holds. Nothing here writes to the disk or runs
/// the plugin's code.
struct Bundle {
    FilterPtr filter;
    FolderFiles files; ///< Expected pictures, license, tests and the like too.
};

/// Reads a zip archive, whoever made it. Errors start with `name`, and give the reason for the refusal.
Result<Bundle> parseBundle(const QByteArray &bytes, const QString &name);
Result<Bundle> readBundle(const QString &path);

/// The plugin in `folder`, held to the same rules, without hidden files, backups, bundles and a `build` folder.
Result<Bundle> bundleOfFolder(const QString &folder);

/// The bytes of a .pkf file. They depend on nothing but the files' names and content.
QByteArray packBundle(const Bundle &bundle);

} // namespace pixkiln
