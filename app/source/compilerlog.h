#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

struct CompilerMessage {
    QString file; ///< The plugin's folder name, a slash, and the path in it.
    int line = 0;
    int column = 0;
    QString text; ///< With names as their author wrote them.
};

/// NVIDIA ignores #line directives, and calls all of `source` `<kernel>`. This puts the places that they state in
/// `log`.
QString withStatedPlaces(QString log, const QString &source);

/// The errors in a build log of PoCL, NVIDIA, or another compiler that is made from clang.
QList<CompilerMessage> compilerErrors(const QString &log);

/// The first of those as `file:line: reason`, or else the log's most telling line.
QString firstError(const QString &log);

} // namespace pixkiln
