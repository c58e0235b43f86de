#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QMap>

namespace pixkiln {

/// `paths`, sanitized, with the files that they include written out, and #line directives that lead messages back to
/// each. Includes resolve only within `files`, and each file is taken once. `folder` goes before paths in messages.
Result<QString> pluginSource(const QStringList &paths, const QMap<QString, QString> &files, const QString &folder);

/// The same for one file that is known to be clean, and so is not sanitized.
Result<QString> withIncludes(const QString &path, const QMap<QString, QString> &files, const QString &folder);

struct PrivateSource {
    QString text;
    /// For each function, under the name that its author gave it, a #line directive for where it is defined.
    QHash<QString, QString> functions;
};

/// Makes `source` safe to put in one program with others, since OpenCL C has one namespace: each macro and each name
/// at file scope gets `prefix`. Each function is also marked to be inlined and each loop to be unrolled, which
/// vectorizing needs. Lines stay put.
///
///     #define K 2                         #define pk0_K 2
///     static float luma(Pixel p)    →     PK_INLINE float pk0_luma(Pixel p)
///     { return K * p.g; }                 { return pk0_K * p.g; }
PrivateSource makePrivate(const QString &source, const QString &prefix);

} // namespace pixkiln
