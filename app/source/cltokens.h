#pragma once

#include <QString>

#include <vector>

namespace pixkiln {

/// A word, number, literal or sign of OpenCL C. Each sign is one character, but for `->`.
struct Token {
    QStringView text; ///< Points into the source.
    int line = 1;
    bool isName = false;
    bool inDirective = false;
};

/// Leaves out comments and space.
std::vector<Token> tokensOf(const QString &source);

bool isAnyOf(QStringView text, std::initializer_list<QStringView> choices);

/// A source's tokens outside its directives, for looking around in. Places beyond the ends hold empty text.
class Code
{
public:
    explicit Code(QString source);

    const QString &source() const { return m_source; }
    qsizetype size() const { return std::ssize(m_tokens); }
    const Token &token(qsizetype at) const;
    QStringView operator[](qsizetype at) const { return token(at).text; }
    /// The place of the bracket that closes the one at `open`, or the end.
    qsizetype closing(qsizetype open) const;
    /// The first and the one-past-last place of each argument between the bracket at `open` and its partner.
    std::vector<std::pair<qsizetype, qsizetype>> arguments(qsizetype open) const;
    /// The tokens from `from` up to `to`, with one space after each.
    QString joined(qsizetype from, qsizetype to) const;

private:
    QString m_source;
    std::vector<Token> m_tokens;
    std::vector<qsizetype> m_closing;
};

} // namespace pixkiln
