#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace pixkiln {

/// The kinds of pass, each of which has a template, with the simplest first.
const QStringList &templateKinds();

/// The id that a new plugin in `folder` gets: "me.soft-glow" for "Soft Glow", and "ann.glow" for "ann.glow".
QString idForFolder(const QString &folder);

/// Writes a working plugin of `kind`, named after `folder`, which must be absent or hold only hidden files. With
/// `guiTest` it gets a folder gui-test, a CMake project that tests it in the editor's window.
Result<> createPlugin(const QString &folder, const QString &kind, bool guiTest = false);

} // namespace pixkiln
