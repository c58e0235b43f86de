#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

constexpr int pluginFormat = 1;

/// Whether `name` can be the id of a parameter.
bool isUsableName(const QString &name);

/// Whether a file's ending is one of GLSL, ISF or DCTL.
bool isShaderFile(const QString &path);
/// Whether a file in a plugin's folder is code, in any language.
bool isSourceFile(const QString &path);

/// Parses and checks a plugin, given the text of its plugin.json and OpenCL files by their path in its folder.
/// Errors read like `halftone/plugin.json:14: parameter "size": default 0 is below min 1`. For `blocks`, pass
/// builtInBlocks() of plan/block.h.
Result<FilterPtr> parsePlugin(const QString &folderName, const QMap<QString, QString> &files,
                              const BlockSignatures &blocks);

} // namespace pixkiln
