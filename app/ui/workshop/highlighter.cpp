#include "ui/workshop/highlighter.h"

#include <QRegularExpression>

namespace pixkiln {

void Highlighter::setPalette(const QPalette &palette)
{
    using Colors = std::array<QColor, PartCount>;
    const Colors dark{0x8a8f87, 0x9bc98a, 0xf5a45c, 0xc99be8, 0x6fc3c9, 0x86b5f0, 0xe08a93};
    const Colors light{0x6f756c, 0x2d7a2a, 0xac4806, 0x8034b8, 0x0b7580, 0x1f5cb8, 0xb02a3c};
    const Colors &colors = palette.base().color().lightness() < 128 ? dark : light;
    if (std::exchange(m_colors, colors) != colors)
        rehighlight();
}

void Highlighter::highlightBlock(const QString &text)
{
    // There is one capture group for each Part, in the same order.
    static const QRegularExpression code(
        R"re((//.*|/\*.*?(?:\*/|$))|("(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])')|((?<![\w.])\.?\d[\w.]*|\bCLK_\w+|\bPI\b)|)re"
        R"re(\b((?:__)?(?:kernel|global|local|constant|private|read_only|write_only|read_write)|if|else|for|while|do|)re"
        R"re(switch|case|default|break|continue|return|const|volatile|restrict|static|inline|struct|union|enum|)re"
        R"re(typedef|sizeof|true|false|uniform|varying|in|out|inout|precision|(?:low|medium|high)p|discard|__DEVICE__)\b|)re"
        R"re(\b((?:u?(?:char|short|int|long)|float|half|double)(?:2|3|4|8|16)?|void|bool|unsigned|size_t|sampler_t|)re"
        R"re([biu]?vec[234]|mat[234]|sampler2D|)re"
        R"re(image[123]d_t|Pixel|Place|Params|Point|Rect|Area|Picture|Curve|Gradient|Matrix|Lut)\b|)re"
        R"re(\b([A-Za-z_]\w*+)(?=\s*\()|^\s*(#\s*\w+))re");
    static const QRegularExpression json(
        R"re((?!)()|("(?:\\.|[^"\\])*+")(?!\s*:)|(-?\d[\d.eE+-]*)|\b(true|false|null)\b|(?!)()|("(?:\\.|[^"\\])*+"))re");
    constexpr int inComment = 1;

    qsizetype from = 0;
    setCurrentBlockState(0);
    if (previousBlockState() == inComment) {
        const qsizetype end = text.indexOf("*/");
        from = end < 0 ? text.size() : end + 2;
        setFormat(0, int(from), m_colors[Comment]);
        setCurrentBlockState(end < 0 ? inComment : 0);
    }
    for (const QRegularExpressionMatch &match : (m_language == Language::Json ? json : code).globalMatch(text, from)) {
        const int group = match.lastCapturedIndex();
        setFormat(int(match.capturedStart(group)), int(match.capturedLength(group)), m_colors.at(group - 1));
        if (match.capturedView().startsWith(u"/*") && !match.capturedView().mid(2).endsWith(u"*/"))
            setCurrentBlockState(inComment);
    }
}

} // namespace pixkiln
