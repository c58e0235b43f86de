#include "source/sourcetext.h"

#include "core/base/text.h"
#include "source/cltokens.h"
#include "source/sanitize.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace pixkiln {
namespace {

/// What makePrivate() needs to know of a source's file scope.
struct Declarations {
    QSet<QStringView> names;
    QSet<size_t> keepingNames; ///< Tokens that must not get the prefix: struct members and directive keywords.
    struct Function {
        size_t start; ///< The first token of a definition or prototype.
        size_t name;
    };
    std::vector<Function> functions;
};

/// Finds the declarations at file scope from punctuation alone, without a full parse.
class Scanner
{
public:
    explicit Scanner(const std::vector<Token> &tokens) : m_tokens(tokens)
    {
        for (size_t i = 0; i < tokens.size(); ++i) {
            const QStringView before = i > 0 ? tokens[i - 1].text : QStringView();
            if (isAnyOf(before, {u".", u"->"})
                || (before == u"#" && tokens[i - 1].line > (i > 1 ? tokens[i - 2].line : 0)))
                m_found.keepingNames << i;
            if (!tokens[i].inDirective)
                m_code.push_back(i);
            else if (i >= 2 && tokens[i - 2].text == u"#" && tokens[i - 1].text == u"define")
                m_macros << tokens[i].text;
        }
        m_found.names = m_macros;
    }

    Declarations scan()
    {
        for (size_t at = 0; at < m_code.size(); ++at)
            if (isAnyOf(text(at), {u"struct", u"union"}))
                keepMembers(text(at + 1) == u"{" ? at + 1 : at + 2);
        for (size_t at = 0; at < m_code.size();)
            at = declaration(at);
        return m_found;
    }

private:
    QStringView text(size_t at) const { return at < m_code.size() ? m_tokens[m_code[at]].text : QStringView(); }
    bool isName(size_t at) const { return at < m_code.size() && m_tokens[m_code[at]].isName; }

    /// The index after the bracket that closes the one at `at`.
    size_t afterBrackets(size_t at) const
    {
        int depth = 0;
        do {
            depth += isAnyOf(text(at), {u"(", u"[", u"{"}) - isAnyOf(text(at), {u")", u"]", u"}"});
        } while (++at < m_code.size() && depth > 0);
        return at;
    }

    void keepMembers(size_t open)
    {
        if (text(open) != u"{")
            return;
        for (size_t at = open, end = afterBrackets(open); at < end; ++at)
            if (isAnyOf(text(at + 1), {u";", u",", u"["}))
                m_found.keepingNames << m_code[at];
    }

    void addEnumerators(size_t open)
    {
        for (size_t at = open, end = afterBrackets(open); at < end; ++at)
            if (isAnyOf(text(at), {u"{", u","}) && isName(at + 1))
                m_found.names << text(at + 1);
    }

    /// Returns the index after the declaration that starts at `start`.
    size_t declaration(size_t start)
    {
        // A macro invocation may expand to whole declarations.
        if (m_macros.contains(text(start)) && text(start + 1) == u"(")
            return afterBrackets(start + 1);
        bool inValue = false;
        for (size_t at = start; at < m_code.size();) {
            const QStringView token = text(at), next = text(at + 1);
            if (token == u";")
                return at + 1;
            if (isAnyOf(token, {u"(", u"[", u"{"})) {
                if (token == u"{" && at > start && text(at - 1) == u")" && !inValue)
                    return afterBrackets(at);
                if (token == u"{" && at > start && (text(at - 1) == u"enum" || (at > 1 && text(at - 2) == u"enum")))
                    addEnumerators(at);
                at = afterBrackets(at);
                continue;
            }
            inValue = token == u"=" || (inValue && token != u",");
            const bool declares = isName(at) && at > start && !inValue
                                  && !isAnyOf(token, {u"__attribute__", u"struct", u"union", u"enum"});
            if (declares && isAnyOf(next, {u"(", u"[", u"{", u"=", u",", u";"}))
                m_found.names << token;
            if (declares && next == u"(")
                m_found.functions.push_back({m_code[start], m_code[at]});
            ++at;
        }
        return m_code.size();
    }

    const std::vector<Token> &m_tokens;
    std::vector<size_t> m_code; ///< The tokens outside directives.
    QSet<QStringView> m_macros;
    Declarations m_found;
};

QString lineDirective(qsizetype line, QString file)
{
    static const QRegularExpression awkward(R"(["\\\n])");
    return QString("#line %1 \"%2\"\n").arg(QString::number(line), file.replace(awkward, "_"));
}

/// A #line directive that gives the next line the same file and line number as the end of `text`.
QString lineAtEnd(const QString &text)
{
    static const QRegularExpression directive(R"(#line (\d+) "([^"]*)\"\n)");
    QRegularExpressionMatch match;
    if (text.lastIndexOf(directive, &match) < 0)
        return {};
    return lineDirective(match.captured(1).toInt() + text.mid(match.capturedEnd()).count('\n'), match.captured(2));
}

Result<> appendFile(QString &out, const QString &path, const QMap<QString, QString> &files, const QString &folder,
                    bool sanitize, QSet<QString> &taken)
{
    static const QRegularExpression include(R"(^\s*#\s*include\b\s*(?:["<]([^">]*)[">])?)");
    taken << path;
    const QString shown = folder + '/' + path;
    out += lineDirective(1, shown);
    const QStringList lines = (sanitize ? sanitizeSource(files.value(path)).text : files.value(path)).split('\n');
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const QRegularExpressionMatch match = include.match(lines[i]);
        if (!match.hasMatch()) {
            out += lines[i] + '\n';
            continue;
        }
        const QString name = match.captured(1), beside = QDir::cleanPath(QFileInfo(path).path() + '/' + name);
        if (!files.contains(beside)) {
            return fail(
                Error::Kind::Compile,
                Text::tr("%1:%2: \"%3\" is not a file of this plugin").arg(shown, QString::number(i + 1), name));
        }
        if (!taken.contains(beside))
            PK_CHECK(appendFile(out, beside, files, folder, sanitize, taken));
        out += lineDirective(i + 2, shown);
    }
    return {};
}

} // namespace

Result<QString> pluginSource(const QStringList &paths, const QMap<QString, QString> &files, const QString &folder)
{
    QString text;
    QSet<QString> taken;
    for (const QString &path : paths)
        if (!taken.contains(path))
            PK_CHECK(appendFile(text, path, files, folder, true, taken));
    return text;
}

Result<QString> withIncludes(const QString &path, const QMap<QString, QString> &files, const QString &folder)
{
    QString text;
    QSet<QString> taken;
    PK_CHECK(appendFile(text, path, files, folder, false, taken));
    return text;
}

PrivateSource makePrivate(const QString &source, const QString &prefix)
{
    const std::vector<Token> tokens = tokensOf(source);
    const Declarations found = Scanner(tokens).scan();
    const auto offsetOf = [&](size_t token) { return tokens[token].text.data() - source.data(); };

    PrivateSource result;
    QSet<size_t> starts, dropped;
    for (const auto &[start, name] : found.functions) {
        result.functions[tokens[name].text.toString()] = lineAtEnd(source.left(offsetOf(name)));
        starts << start;
        for (size_t i = start; i < name; ++i)
            if (isAnyOf(tokens[i].text, {u"static", u"inline", u"PK_INLINE"}))
                dropped << i;
    }
    qsizetype copied = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const Token &token = tokens[i];
        result.text += QStringView(source).mid(copied, offsetOf(i) - copied);
        copied = offsetOf(i) + (dropped.contains(i) ? token.text.size() : 0);
        if (starts.contains(i))
            result.text += u"PK_INLINE ";
        // Do not mark a loop for unrolling if its author has put a pragma on it.
        if (token.text == u"for" && !token.inDirective && i > 3 && !tokens[i - 1].inDirective
            && tokens[i - 4].text != u"_Pragma")
            result.text += u"PK_UNROLL ";
        if (token.isName && !found.keepingNames.contains(i) && !dropped.contains(i) && found.names.contains(token.text))
            result.text += prefix;
    }
    result.text += QStringView(source).mid(copied);
    return result;
}

} // namespace pixkiln
