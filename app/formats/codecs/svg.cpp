#include "core/base/text.h"
#include "formats/codecs/deflate.h"
#include "formats/codecs/vips.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

// librsvg draws, by way of libvips. It is given no address to resolve references against, so it follows none.

namespace pixkiln {
namespace {

/// Up to `most` bytes of a drawing's text, which an .svgz file has compressed with gzip.
QByteArray textOf(QByteArrayView bytes, qsizetype most)
{
    if (!bytes.startsWith("\x1f\x8b"))
        return QByteArray::fromRawData(bytes.data(), std::min(bytes.size(), most));
    return gunzipped(bytes, most);
}

struct Survey {
    bool truncated = false;
    QStringList outside; ///< The references to other files.
};

Survey survey(const QByteArray &text)
{
    Survey found;
    QXmlStreamReader reader(text);
    while (!reader.atEnd()) {
        // The target of a link is not part of the picture.
        if (reader.readNext() != QXmlStreamReader::StartElement || reader.name() == u"a")
            continue;
        for (const QXmlStreamAttribute &attribute : reader.attributes()) {
            const QStringView target = attribute.value().trimmed();
            if (attribute.name() == u"href" && !target.isEmpty() && !target.startsWith('#')
                && !target.startsWith(u"data:"))
                found.outside << target.left(100).toString();
        }
    }
    found.truncated = reader.error() == QXmlStreamReader::PrematureEndOfDocumentError;
    found.outside.removeDuplicates();
    return found;
}

} // namespace

bool isSvg(QByteArrayView bytes)
{
    constexpr qsizetype longestProlog = 1 << 16;
    // The start tag alone may be longer, so its first letters must do.
    const QString start = decodeText(textOf(bytes, longestProlog));
    static const QRegularExpression root(
        R"(\A(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+<(?:\w+:)?svg[\s>/])",
        QRegularExpression::DotMatchesEverythingOption);
    return start.contains(root);
}

Result<Decoded> decodeSvg(const DecodeRequest &request)
{
    constexpr qsizetype longest = 256 << 20;
    const QByteArray stored = textOf(request.bytes, longest + 1);
    if (stored.size() > longest)
        return fail(Error::Kind::Limit, Text::tr("a drawing may have at most %1 MB of text").arg(longest >> 20));
    const Survey found = survey(stored);
    if (found.truncated)
        return fail(Error::Kind::Truncated, {});

    DecodeRequest drawing = request;
    drawing.bytes = stored;
    drawing.headerOnly = true;
    double scale = 1;
    if (const int side = request.drawingSide > 0 ? request.drawingSide : request.enoughSide; side > 0) {
        PK_TRY(stated, decodeWithVips({.loader = "svgload_buffer", .scale = 1}, drawing));
        scale = double(side) / std::max(stated.size.width(), stated.size.height());
    }
    drawing.headerOnly = request.headerOnly;
    PK_TRY(decoded, decodeWithVips({.loader = "svgload_buffer", .scale = scale}, drawing));
    decoded.isDrawing = true;
    if (!found.outside.isEmpty())
        decoded.notices.append(
            Text::tr("the files that it refers to were left out: %1").arg(found.outside.mid(0, 5).join(", ")));
    return std::move(decoded);
}

} // namespace pixkiln
