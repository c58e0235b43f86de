#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

struct CompilerMessage {
    QString file; ///< The plugin's folder name, a slash, and the path in it.
    int line = 0;
    int column = 0;
    QString text; ///< With the prefixes that makePrivate() added to names removed.
};

/// NVIDIA's compiler ignores #line directives and reports every position as a line of `<kernel>`. This rewrites the
/// positions in `log` to the files and lines that the directives in `source` state.
QString applyLineDirectives(QString log, const QString &source);

/// The errors in a build log of PoCL, NVIDIA, or another clang-based compiler.
QList<CompilerMessage> compilerErrors(const QString &log);

/// The first of compilerErrors() as `file:line: reason`, or else the most informative line of the log.
QString firstError(const QString &log);

} // namespace pixkiln
