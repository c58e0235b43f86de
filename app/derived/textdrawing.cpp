#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "derived/drawing.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPainter>
#include <QPainterPath>
#include <QRawFont>
#include <QRegularExpression>
#include <QTextLayout>

namespace pixkiln {
namespace {

/// Text is laid out at this size and then scaled, so that it has the same shape at every size.
constexpr int layoutSize = 200;

struct Line {
    QPainterPath letters;
    double width = 0;
    bool lacksLetters = false;
};

/// Qt shapes the line, puts right-to-left parts in their order, and finds fonts for the scripts that `font` lacks.
Line shaped(const QString &text, const QFont &font)
{
    QTextLayout layout(text, font);
    layout.beginLayout();
    const QTextLine laidOut = layout.createLine();
    layout.endLayout();
    Line line{.width = laidOut.naturalTextWidth()};
    for (const QGlyphRun &run : laidOut.glyphRuns()) {
        const QList<quint32> glyphs = run.glyphIndexes();
        const QList<QPointF> places = run.positions();
        for (qsizetype index = 0; index < glyphs.size(); ++index) {
            const QPainterPath glyph = run.rawFont().pathForGlyph(glyphs[index]);
            line.letters.addPath(
                glyph.translated(places[index] - QPointF(laidOut.naturalTextRect().left(), laidOut.ascent())));
            line.lacksLetters |= glyphs[index] == 0;
        }
    }
    return line;
}

/// Ever wider outlines, each nearly transparent, add up to a soft edge.
void paintShadow(QPainter &painter, const QPainterPath &letters, double outline, double opacity)
{
    constexpr int rings = 8;
    const QPainterPath shifted = letters.translated(0.03 * layoutSize, 0.045 * layoutSize);
    const QColor faint = toQColor({0, 0, 0, 1 - std::pow(1 - 0.85 * opacity, 1. / (rings + 1))});
    for (int ring = 1; ring <= rings; ++ring)
        painter.strokePath(
            shifted, QPen(faint, 2 * outline + 0.016 * layoutSize * ring, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(shifted, toQColor({0, 0, 0, 0.5 * opacity}));
}

} // namespace

QString withFields(QString text, const QMap<QString, QString> &fields)
{
    static const QRegularExpression field(R"(\{(\w+)\})");
    for (QRegularExpressionMatch match = field.match(text); match.hasMatch();) {
        const QString value = fields.value(match.captured(1), match.captured());
        const qsizetype start = match.capturedStart();
        text.replace(start, match.capturedLength(), value);
        match = field.match(text, start + value.size());
    }
    return text;
}

QFont fontOf(const TextSource &text, int pixels)
{
    QFont font(QFontDatabase::hasFamily(text.font) ? text.font : "sans-serif");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(std::max(pixels, 1));
    font.setBold(text.bold);
    font.setItalic(text.italic);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

Artwork artworkOf(const TextSource &text, QSize under, const QMap<QString, QString> &fields)
{
    const QFont font = fontOf(text, layoutSize);
    const QFontMetricsF metrics(font);
    QList<Line> lines;
    for (const QString &line : withFields(text.text, fields).remove('\r').split('\n'))
        lines << shaped(line, font);
    const QRectF block(0, 0, std::ranges::max(lines, {}, &Line::width).width,
                       double(lines.size()) * metrics.lineSpacing() - metrics.leading());
    QPainterPath letters;
    letters.setFillRule(Qt::WindingFill);
    for (double baseline = metrics.ascent(); const Line &line : std::as_const(lines)) {
        letters.addPath(line.letters.translated((block.width() - line.width) * int(text.align) / 2, baseline));
        baseline += metrics.lineSpacing();
    }

    const double factor = text.size * std::min(under.width(), under.height()) / layoutSize,
                 outline = text.outline * layoutSize;
    const QRectF frame = block + QMarginsF(0.35, 0.15, 0.35, 0.15) * layoutSize;
    const QRectF inked = letters.boundingRect() + QMarginsF(1, 1, 1, 1) * (outline + 0.12 * layoutSize);
    const QTransform toPixels = QTransform::fromScale(factor, factor);
    Artwork artwork{toPixels.mapRect(frame), toPixels.mapRect(frame | inked), [=](QPainter &painter) {
                        painter.scale(factor, factor);
                        painter.setPen(Qt::NoPen);
                        painter.setBrush(toQColor(text.background));
                        painter.drawRoundedRect(frame, 0.12 * layoutSize, 0.12 * layoutSize);
                        if (text.shadow > 0)
                            paintShadow(painter, letters, outline, text.shadow);
                        if (outline > 0)
                            painter.strokePath(letters, QPen(toQColor(text.outlineColor), 2 * outline, Qt::SolidLine,
                                                             Qt::RoundCap, Qt::RoundJoin));
                        painter.fillPath(letters, toQColor(text.color));
                    }};
    if (!text.font.isEmpty() && !QFontDatabase::hasFamily(text.font))
        artwork.notices << Text::tr("the font \"%1\" is not installed, so another stands in for it").arg(text.font);
    if (std::ranges::any_of(lines, &Line::lacksLetters))
        artwork.notices << Text::tr("no installed font has all the characters of \"%1\"").arg(text.text.left(40));
    return artwork;
}

} // namespace pixkiln
