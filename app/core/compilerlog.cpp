#include "core/compilerlog.h"

#include "core/text.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

QString withAuthorsNames(QString text)
{
    static const QRegularExpression prefix(R"(\b(pk\d+_|_cl_))");
    return text.remove(prefix);
}

} // namespace

QList<CompilerMessage> compilerErrors(const QString &log)
{
    // PoCL puts the severity first, and NVIDIA the place.
    static const QRegularExpression form(R"(^(?|(?:fatal )?error: (.+?):(\d+):(\d+)(?: <[^>]*>)?: |(.+?):(\d+):(\d+): (?:fatal )?error: )(.*)$)",
                                         QRegularExpression::MultilineOption);
    QList<CompilerMessage> errors;
    for (const QRegularExpressionMatch &match : form.globalMatch(log))
        errors << CompilerMessage{match.captured(1), match.captured(2).toInt(), match.captured(3).toInt(), withAuthorsNames(match.captured(4))};
    return errors;
}

QString firstError(const QString &log)
{
    if (const QList<CompilerMessage> errors = compilerErrors(log); !errors.isEmpty())
        return QString("%1:%2: %3").arg(errors[0].file, QString::number(errors[0].line), errors[0].text);
    const QStringList lines = log.split('\n', Qt::SkipEmptyParts), errors = lines.filter("error", Qt::CaseInsensitive);
    return withAuthorsNames(errors.value(0, lines.value(0, Text::tr("the compiler gave no reason"))));
}

} // namespace pixkiln
