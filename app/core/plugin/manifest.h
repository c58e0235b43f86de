#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

constexpr int pluginFormat = 1;

/// Parses and checks a plugin, given the text of its plugin.json and OpenCL files by their path in its folder.
/// Errors read like `halftone/plugin.json:14: parameter "size": default 0 is below min 1`.
Result<FilterPtr> parsePlugin(const QString &folderName, const QMap<QString, QString> &files);

} // namespace pixkiln
