#pragma once

#include <QPalette>
#include <QSyntaxHighlighter>

namespace pixkiln {

enum class Language { OpenCl, Json };

/// Colors OpenCL C with Pixkiln's header, or JSON.
class Highlighter : public QSyntaxHighlighter
{
public:
    Highlighter(QTextDocument *document, Language language) : QSyntaxHighlighter(document), m_language(language) {}

    void setPalette(const QPalette &palette);

protected:
    void highlightBlock(const QString &text) override;

private:
    enum Part { Comment, Literal, Number, Keyword, Type, Call, Directive, PartCount };

    Language m_language;
    std::array<QColor, PartCount> m_colors;
};

} // namespace pixkiln
