#pragma once

#include "source/shaders/spirv.h"

#include <QMap>

namespace pixkiln::shaders {

using Files = QMap<QString, QString>;

struct GlslSource {
    QString path;          ///< In `files`, which also holds what it includes.
    QString before, after; ///< Pixkiln's own text around it.
    /// For a text without a #version: those to try, such as "300 es". Shaders on the web seldom say which they are.
    QStringList versions;
    bool isVertex = false;
};

/// Throws a Refusal that starts with the author's file and line. An error in `after` has no file, and starts with "@".
Module compileGlsl(const GlslSource &source, const Files &files);

} // namespace pixkiln::shaders
