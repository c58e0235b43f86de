#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QMap>

namespace pixkiln {

/// Concatenates the sanitized files at `paths`, with their includes expanded. #line directives make compiler messages
/// refer to the original files, with `folder` prefixed to each path. Includes resolve only within `files`, and each
/// file is included once.
Result<QString> pluginSource(const QStringList &paths, const QMap<QString, QString> &files, const QString &folder);

/// Like pluginSource(), but for one file that is known to be clean, and so is not sanitized.
Result<QString> withIncludes(const QString &path, const QMap<QString, QString> &files, const QString &folder);

struct PrivateSource {
    QString text;
    /// For each function, by its original name, a #line directive that points at its definition.
    QHash<QString, QString> functions;
};

/// Makes `source` safe to put in one program with others, since OpenCL C has one namespace: each macro and each name at
/// file scope gets `prefix`. Each function is also marked to be inlined and each loop to be unrolled, which vectorizing
/// needs. Line numbers do not change.
///
///     #define K 2                         #define pk0_K 2
///     static float luma(Pixel p)    →     PK_INLINE float pk0_luma(Pixel p)
///     { return K * p.g; }                 { return pk0_K * p.g; }
PrivateSource makePrivate(const QString &source, const QString &prefix);

} // namespace pixkiln
