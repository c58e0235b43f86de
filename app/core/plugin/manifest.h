#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

constexpr int pluginFormat = 1;

/// Parses and checks a plugin, given the text of its plugin.json and OpenCL files by their path in its folder.
/// Errors read like `halftone/plugin.json:14: parameter "size": default 0 is below min 1`. For `blocks`, pass
/// builtInBlocks() of plan/block.h.
Result<FilterPtr> parsePlugin(const QString &folderName, const QMap<QString, QString> &files,
                              const BlockSignatures &blocks);

} // namespace pixkiln
