#include "editor/workshop/diagnostic.h"

#include "source/compilerlog.h"

#include <QRegularExpression>

namespace pixkiln {

namespace {

/// A message may name a file with or without its plugin's folder. Returns the matching entry of `files`, if any.
QString ownFile(const QString &named, const QStringList &files)
{
    const QString inFolder = named.section(u'/', 1);
    return files.contains(inFolder) ? inFolder : files.contains(named) ? named : QString();
}

} // namespace

Diagnostic diagnosticOf(const QString &message, const QStringList &files)
{
    static const QRegularExpression form(R"(^(.+?):(\d+)(?::(\d+))?: (.*)$)",
                                         QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = form.match(message);
    const QString file = ownFile(match.captured(1), files);
    if (file.isEmpty())
        return {.text = message};
    return {true, file, match.captured(2).toInt(), match.captured(3).toInt(), match.captured(4)};
}

QList<Diagnostic> diagnosticsOf(const Error &error, const QStringList &files)
{
    QList<Diagnostic> found;
    for (const CompilerMessage &message : compilerErrors(error.details)) {
        const QString file = ownFile(message.file, files);
        const Diagnostic next{true, file, file.isEmpty() ? 0 : message.line, message.column, message.text};
        // A file that two passes use is compiled twice.
        if (!found.contains(next))
            found.append(next);
    }
    if (found.isEmpty())
        found.append(diagnosticOf(error.message, files));
    for (Diagnostic &diagnostic : found)
        diagnostic.details = error.details;
    return found;
}

} // namespace pixkiln
