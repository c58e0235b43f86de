#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace pixkiln {

/// Something wrong with a plugin, and where.
struct Diagnostic {
    bool isError = true; ///< False for a warning.
    QString file;        ///< Its path in the plugin; empty if it is in none of the plugin's files.
    int line = 0;
    int column = 0;
    QString text;
    QString details; ///< The compiler's raw log, or the like.

    bool operator==(const Diagnostic &) const = default;
};

/// Parses a message that may start with `folder/file:line: `, where the file is one of `files`.
Diagnostic diagnosticOf(const QString &message, const QStringList &files);

/// One diagnostic for each error in the compiler's log or, if there is none, one for the error's message.
QList<Diagnostic> diagnosticsOf(const Error &error, const QStringList &files);

} // namespace pixkiln
