#include "source/cltokens.h"

#include <algorithm>

namespace pixkiln {
namespace {

bool isWordPart(QChar c)
{
    return c == '_' || (c.unicode() < 128 && c.isLetterOrNumber());
}

/// The length of the token, comment or space that `rest` starts with.
qsizetype lengthOfFirst(QStringView rest)
{
    const auto upTo = [&](QStringView end, qsizetype more) {
        const qsizetype found = rest.indexOf(end, 2);
        return found < 0 ? rest.size() : found + more;
    };
    if (rest.startsWith(u"//"))
        return upTo(u"\n", 0);
    if (rest.startsWith(u"/*"))
        return upTo(u"*/", 2);
    if (rest.startsWith(u"\\\n") || rest.startsWith(u"->"))
        return 2;
    qsizetype length = 1;
    if (rest[0] == '"' || rest[0] == '\'') {
        while (length < rest.size() && rest[length] != rest[0] && rest[length] != '\n')
            length += rest[length] == '\\' ? 2 : 1;
        return std::min(length + (length < rest.size() && rest[length] == rest[0]), rest.size());
    }
    const bool isNumber = rest[0].isDigit() || (rest[0] == '.' && rest.size() > 1 && rest[1].isDigit());
    const auto continues = [&](QChar c, QChar before) {
        return isWordPart(c)
               || (isNumber
                   && (c == '.' || ((c == '-' || c == '+') && before.toLower() == 'e' && !rest.startsWith(u"0x"))));
    };
    while ((isNumber || isWordPart(rest[0])) && length < rest.size() && continues(rest[length], rest[length - 1]))
        ++length;
    return length;
}

} // namespace

std::vector<Token> tokensOf(const QString &source)
{
    std::vector<Token> tokens;
    bool inDirective = false;
    int line = 1;
    for (QStringView rest = source; !rest.isEmpty();) {
        const QStringView text = rest.left(lengthOfFirst(rest));
        rest = rest.mid(text.size());
        inDirective = text == u"#" || (inDirective && text != u"\n");
        if (!text[0].isSpace() && !text.startsWith(u"//") && !text.startsWith(u"/*") && text != u"\\\n")
            tokens.push_back({text, line, isWordPart(text[0]) && !text[0].isDigit(), inDirective});
        line += int(text.count('\n'));
    }
    return tokens;
}

bool isAnyOf(QStringView text, std::initializer_list<QStringView> choices)
{
    return std::ranges::find(choices, text) != choices.end();
}

Code::Code(QString source) : m_source(std::move(source)), m_tokens(tokensOf(m_source))
{
    std::erase_if(m_tokens, [](const Token &token) { return token.inDirective; });
    m_closing.assign(m_tokens.size(), size());
    std::vector<qsizetype> open;
    for (qsizetype at = 0; at < size(); ++at) {
        if (isAnyOf(m_tokens[at].text, {u"(", u"[", u"{"})) {
            open.push_back(at);
        } else if (isAnyOf(m_tokens[at].text, {u")", u"]", u"}"}) && !open.empty()) {
            m_closing[open.back()] = at;
            open.pop_back();
        }
    }
}

const Token &Code::token(qsizetype at) const
{
    static const Token none;
    return at >= 0 && at < size() ? m_tokens[at] : none;
}

qsizetype Code::closing(qsizetype open) const
{
    return open >= 0 && open < size() ? m_closing[open] : size();
}

std::vector<std::pair<qsizetype, qsizetype>> Code::arguments(qsizetype open) const
{
    std::vector<std::pair<qsizetype, qsizetype>> found;
    const qsizetype end = closing(open);
    for (qsizetype start = open + 1, at = start; start < end; ++at) {
        if (at >= end || (*this)[at] == u",") {
            found.emplace_back(start, std::min(at, end));
            start = at + 1;
        } else if (isAnyOf((*this)[at], {u"(", u"[", u"{"})) {
            at = closing(at);
        }
    }
    return found;
}

QString Code::joined(qsizetype from, qsizetype to) const
{
    QString text;
    for (qsizetype at = std::max<qsizetype>(from, 0); at < std::min(to, size()); ++at)
        text.append((*this)[at]).append(' ');
    return text;
}

} // namespace pixkiln
