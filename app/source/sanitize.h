#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

struct SanitizedSource {
    struct Remark {
        int line = 1;
        QString text;
    };
    QString text;          ///< Line numbers are the same as in the original.
    QList<Remark> remarks; ///< The first occurrence of each kind of problem that was fixed.
};

/// Repairs OpenCL source that was copied from a web page (curly quotes, HTML entities and the like), and fixes
/// nonstandard code that only lenient compilers accept.
SanitizedSource sanitizeSource(const QString &source);

} // namespace pixkiln
