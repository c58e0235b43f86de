#include "source/sanitize.h"

#include "core/base/text.h"
#include "source/cltokens.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

struct Typography {
    QStringView characters;
    QStringView plain;
    const char *remark;
};

constexpr Typography typography[] = {
    {u"\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", u" ",
     QT_TRANSLATE_NOOP("pixkiln", "non-breaking spaces were read as spaces")},
    {u"\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", u"",
     QT_TRANSLATE_NOOP("pixkiln", "zero-width characters were left out")},
    {u"\u201c\u201d\u201e", u"\"", QT_TRANSLATE_NOOP("pixkiln", "curly quotes were read as straight ones")},
    {u"\u2018\u2019", u"'", QT_TRANSLATE_NOOP("pixkiln", "curly quotes were read as straight ones")},
    {u"\u2013\u2212", u"-", QT_TRANSLATE_NOOP("pixkiln", "dashes were read as minus signs")},
};

void remark(SanitizedSource &sanitized, int line, const QString &text)
{
    if (std::ranges::count(sanitized.remarks, text, &SanitizedSource::Remark::text) == 0)
        sanitized.remarks << SanitizedSource::Remark{line, text};
}

/// Replaces typographic characters with ASCII. Comments and strings may contain anything, so they are left alone.
void fixTypography(const QString &source, SanitizedSource &sanitized)
{
    // The tokenizer skips all whitespace, so replace unusual spaces with a character that it reports as a token.
    QString visible = source;
    for (const QChar space : typography[0].characters)
        visible.replace(space, '@');
    qsizetype copied = 0;
    for (const Token &token : tokensOf(visible)) {
        const qsizetype at = token.text.data() - visible.constData();
        for (const auto &[characters, plain, text] : typography) {
            if (characters.contains(source[at])) {
                sanitized.text.append(QStringView(source).mid(copied, at - copied)).append(plain);
                copied = at + 1;
                remark(sanitized, token.line, Text::tr(text));
            }
        }
    }
    sanitized.text += QStringView(source).mid(copied);
}

/// Removes markup that was copied along with the code: Markdown fences and HTML entities.
void fixMarkup(SanitizedSource &sanitized)
{
    const QString source = std::exchange(sanitized.text, {});
    qsizetype copied = 0;
    for (const Token &token : tokensOf(source)) {
        const qsizetype at = token.text.data() - source.constData();
        const QStringView rest = QStringView(source).mid(at);
        const auto replace = [&](qsizetype length, QStringView plain, const QString &text) {
            sanitized.text.append(QStringView(source).mid(copied, at - copied)).append(plain);
            copied = at + length;
            remark(sanitized, token.line, text);
        };
        if (at >= copied && rest.startsWith(u"```"))
            replace(rest.left(rest.indexOf('\n')).size(), {}, Text::tr("the ``` lines around the code were left out"));
        for (const auto &[name, sign] :
             {std::pair<QStringView, QStringView>(u"&lt;", u"<"), {u"&gt;", u">"}, {u"&amp;", u"&"}})
            if (at >= copied && rest.startsWith(name))
                replace(name.size(), sign, Text::tr("HTML's &lt;, &gt; and &amp; were read as their signs"));
    }
    sanitized.text += QStringView(source).mid(copied);
}

void fixCode(SanitizedSource &sanitized)
{
    static const QRegularExpression doubleLiteral(
        QRegularExpression::anchoredPattern(R"((\d+\.\d*|\.\d+)([eE][-+]?\d+)?)"));
    const Code code(sanitized.text);
    for (qsizetype at = 0; at < code.size(); ++at) {
        const Token &token = code.token(at);
        if (isAnyOf(token.text,
                    {u"write_only", u"read_only", u"read_write", u"__write_only", u"__read_only", u"__read_write"})) {
            qsizetype next = at + 1;
            while (code.token(next).isName && next < at + 8)
                ++next;
            if (code[next] != u"*")
                continue;
            sanitized.text.replace(token.text.data() - code.source().constData(), token.text.size(),
                                   QString(token.text.size(), ' '));
            remark(sanitized, token.line, Text::tr("%1 is for images, and was left out on a pointer").arg(token.text));
        } else if (code[at + 1] == u"("
                   && isAnyOf(token.text, {u"pow", u"powr", u"clamp", u"min", u"max", u"fmin", u"fmax", u"mix", u"step",
                                           u"smoothstep", u"fmod", u"atan2", u"hypot", u"mad", u"fma"})) {
            // A build option makes these literals floats, so they only need a remark.
            for (const auto &[from, to] : code.arguments(at + 1))
                if (to - from <= 2 && doubleLiteral.match(code[to - 1].toString()).hasMatch())
                    remark(sanitized, token.line,
                           Text::tr(
                               "double literals were read as floats, since they make calls ambiguous; end them in f"));
        }
    }
}

} // namespace

SanitizedSource sanitizeSource(const QString &source)
{
    SanitizedSource sanitized;
    fixTypography(source, sanitized);
    fixMarkup(sanitized);
    fixCode(sanitized);
    return sanitized;
}

} // namespace pixkiln
