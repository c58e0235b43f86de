#include "source/compilerlog.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

QString withAuthorsNames(QString text)
{
    static const QRegularExpression prefix(R"(\b(pk\d+_|_cl_))");
    return text.remove(prefix);
}

QString withHint(const QString &text)
{
    static const QRegularExpression noInput(R"(no member named 'input'|has no field "input")");
    return text.contains(noInput)
               ? Text::tr("%1; to read the picture through Params, list \"input\" among the pass's \"pictures\"")
                     .arg(text)
               : text;
}

} // namespace

QString applyLineDirectives(QString log, const QString &source)
{
    static const QRegularExpression place(R"(^<kernel>:(\d+):)", QRegularExpression::MultilineOption);
    static const QRegularExpression directive(R"(#line (\d+) "([^"]*)\")");
    const QStringList lines = source.split('\n');
    QRegularExpressionMatch found;
    for (qsizetype at = 0; (at = log.indexOf(place, at, &found)) >= 0; ++at) {
        const qsizetype line = std::clamp<qsizetype>(found.captured(1).toInt() - 1, 0, lines.size() - 1);
        if (const qsizetype last = lines.lastIndexOf(directive, line); last >= 0) {
            const QRegularExpressionMatch stated = directive.match(lines[last]);
            const qsizetype number = stated.captured(1).toInt() + line - last - 1;
            log.replace(at, found.capturedLength(), stated.captured(2) + ':' + QString::number(number) + ':');
        }
    }
    return log;
}

QList<CompilerMessage> compilerErrors(const QString &log)
{
    // PoCL prints the severity first, and NVIDIA the position.
    static const QRegularExpression form(
        R"(^(?|(?:fatal )?error: (.+?):(\d+):(\d+)(?: <[^>]*>)?: |(.+?):(\d+):(\d+): (?:fatal )?error: )(.*)$)",
        QRegularExpression::MultilineOption);
    QList<CompilerMessage> errors;
    for (const QRegularExpressionMatch &match : form.globalMatch(log))
        errors << CompilerMessage{match.captured(1), match.captured(2).toInt(), match.captured(3).toInt(),
                                  withHint(withAuthorsNames(match.captured(4)))};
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
