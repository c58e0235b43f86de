#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

/// parsePlugin() for a plugin in any language. The decoder translates GLSL and DCTL to OpenCL first, and what it made
/// is cached on disk, so that installed shaders cost a start nothing.
Result<FilterPtr> compilePlugin(const QString &folderName, const QMap<QString, QString> &files);

/// The plugin.json of a plugin that is just the shader in `fileName`.
QString manifestForShader(const QString &fileName);

} // namespace pixkiln
