#pragma once

#include "core/plugin/filter.h"
#include "platform/folderfiles.h"

namespace pixkiln {

/// A plugin with all its files, in memory and checked: what a .pkf file holds. Nothing here writes to the disk or runs
/// the plugin's code.
struct Bundle {
    FilterPtr filter;
    FolderFiles files; ///< Includes reference pictures, the license, tests and so on.
};

/// Reads a zip archive, which may be untrusted. Errors start with `name`, and give the reason for the refusal.
Result<Bundle> parseBundle(const QByteArray &bytes, const QString &name);
Result<Bundle> readBundle(const QString &path);

/// Reads the plugin in `folder`, with the same checks as parseBundle(). Hidden files, backups, bundles and a `build`
/// folder are left out.
Result<Bundle> bundleOfFolder(const QString &folder);

/// The bytes of a .pkf file. They depend on nothing but the files' names and content.
QByteArray packBundle(const Bundle &bundle);

} // namespace pixkiln
