#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

struct SanitizedSource {
    struct Remark {
        int line = 1;
        QString text;
    };
    QString text;          ///< With every line where it was.
    QList<Remark> remarks; ///< The first place of each kind of damage.
};

/// Mends what a web page does to OpenCL source, and what lenient compilers let its author get away with.
SanitizedSource sanitizeSource(const QString &source);

} // namespace pixkiln
