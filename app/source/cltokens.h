#pragma once

#include <QString>

#include <vector>

namespace pixkiln {

/// A word, number, literal or punctuation mark of OpenCL C. Each punctuation token is one character, except for `->`.
struct Token {
    QStringView text; ///< Points into the source.
    int line = 1;
    bool isName = false;
    bool inDirective = false;
};

/// Omits comments and whitespace.
std::vector<Token> tokensOf(const QString &source);

bool isAnyOf(QStringView text, std::initializer_list<QStringView> choices);

/// Random access to a source's tokens, without preprocessor directives. An index out of range gives empty text.
class Code
{
public:
    explicit Code(QString source);

    const QString &source() const { return m_source; }
    qsizetype size() const { return std::ssize(m_tokens); }
    const Token &token(qsizetype at) const;
    QStringView operator[](qsizetype at) const { return token(at).text; }
    /// The index of the bracket that closes the one at `open`, or the end if it is never closed.
    qsizetype closing(qsizetype open) const;
    /// The half-open index range of each argument between the bracket at `open` and its closing bracket.
    std::vector<std::pair<qsizetype, qsizetype>> arguments(qsizetype open) const;
    /// The tokens from `from` up to `to`, with one space after each.
    QString joined(qsizetype from, qsizetype to) const;
    /// Where the token at `at` starts in the source.
    qsizetype offsetOf(qsizetype at) const { return (*this)[at].begin() - m_source.constBegin(); }

private:
    QString m_source;
    std::vector<Token> m_tokens;
    std::vector<qsizetype> m_closing;
};

} // namespace pixkiln
