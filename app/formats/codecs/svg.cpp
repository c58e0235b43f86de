#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/deflate.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <librsvg/rsvg.h>

// librsvg draws. It is given no address to resolve references against, so it follows none. It is not called through
// libvips, which takes an inch for 72 pixels, and so cuts off drawings whose size is in millimeters.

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
    QStringList outside;          ///< The references to other files.
    bool hasHtml = false;         ///< Some that has no alternative in SVG.
    bool hasOtherFormats = false; ///< Embedded pictures for which librsvg may need a plugin, which it cannot load.
};

Survey survey(const QByteArray &text)
{
    static const QRegularExpression otherFormat("^data:image/(?!png|jpe?g|svg)",
                                                QRegularExpression::CaseInsensitiveOption);
    Survey found;
    int switches = 0;
    QXmlStreamReader reader(text);
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.name() == u"switch")
            switches += reader.isStartElement() ? 1 : -1;
        // The target of a link is not part of the picture.
        if (!reader.isStartElement() || reader.name() == u"a")
            continue;
        found.hasHtml |= reader.name() == u"foreignObject" && switches == 0;
        for (const QXmlStreamAttribute &attribute : reader.attributes()) {
            const QStringView target = attribute.value().trimmed().left(100);
            if (attribute.name() != u"href" || target.isEmpty() || target.startsWith('#'))
                continue;
            if (target.startsWith(u"data:"))
                found.hasOtherFormats |= target.toString().contains(otherFormat);
            else
                found.outside << target.toString();
        }
    }
    found.truncated = reader.error() == QXmlStreamReader::PrematureEndOfDocumentError;
    found.outside.removeDuplicates();
    return found;
}

using Drawing = std::unique_ptr<RsvgHandle, decltype(&g_object_unref)>;

Error takeError(GError *error)
{
    const std::unique_ptr<GError, decltype(&g_error_free)> owner(error, g_error_free);
    return {Error::Kind::Damaged, error ? QString::fromUtf8(error->message).simplified() : QString()};
}

Result<Drawing> parse(const QByteArray &text)
{
    const std::unique_ptr<GInputStream, decltype(&g_object_unref)> stream(
        g_memory_input_stream_new_from_data(text.constData(), text.size(), nullptr), g_object_unref);
    GError *error = nullptr;
    // A drawing may embed a photo, which is more text than the XML parser takes unless it is unlimited.
    Drawing drawing(
        rsvg_handle_new_from_stream_sync(stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &error),
        g_object_unref);
    if (!drawing)
        return fail(takeError(error));
    rsvg_handle_set_dpi(drawing.get(), 96); // As in CSS.
    return drawing;
}

/// In pixels: the size that the drawing states, or else that of its view box, or else as much as it draws.
QSizeF sizeOf(RsvgHandle *drawing)
{
    QSizeF size;
    if (rsvg_handle_get_intrinsic_size_in_pixels(drawing, &size.rwidth(), &size.rheight()))
        return size;
    gboolean hasViewBox = FALSE;
    RsvgRectangle area{};
    rsvg_handle_get_intrinsic_dimensions(drawing, nullptr, nullptr, nullptr, nullptr, &hasViewBox, &area);
    if (hasViewBox)
        return {area.width, area.height};
    const RsvgRectangle asInBrowsers{0, 0, 300, 150};
    rsvg_handle_get_geometry_for_layer(drawing, nullptr, &asInBrowsers, &area, nullptr, nullptr);
    return {area.x + area.width, area.y + area.height};
}

/// Draws into `image`, with premultiplied alpha.
Result<> draw(RsvgHandle *drawing, QSizeF size, Image &image)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(image.row(0), CAIRO_FORMAT_ARGB32, image.width(),
                                                                   image.height(), int(image.stride()));
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> painter(cairo_create(surface), cairo_destroy);
    cairo_surface_destroy(surface);
    cairo_scale(painter.get(), image.width() / size.width(), image.height() / size.height());
    const RsvgRectangle viewport{0, 0, size.width(), size.height()};
    if (GError *error = nullptr; !rsvg_handle_render_document(drawing, painter.get(), &viewport, &error))
        return fail(takeError(error));
    return {};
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

    PK_TRY(drawing, parse(stored));
    const QSizeF size = sizeOf(drawing.get());
    if (!(size.width() > 0 && size.height() > 0 && std::isfinite(size.width() + size.height())))
        return fail(Error::Kind::Damaged, Text::tr("it has no size"));
    const int side = request.drawingSide > 0 ? request.drawingSide : request.enoughSide;
    const QSizeF wanted = side > 0 ? size * (side / std::max(size.width(), size.height())) : size;
    const auto pixels = [](double length) { return std::llround(std::clamp(length, 1., 1e9)); };
    Decoded decoded{.hasAlpha = true, .premultiplied = true, .isDrawing = true};
    PK_CHECK(decoded.setSize(pixels(wanted.width()), pixels(wanted.height())));
    if (request.headerOnly)
        return decoded;
    if (constexpr int cairosLongestSide = 32767; std::max(wanted.width(), wanted.height()) > cairosLongestSide)
        return fail(Error::Kind::Limit, Text::tr("a drawing may have at most %1 pixels a side").arg(cairosLongestSide));
    PK_CHECK(decoded.allocate(request, Depth::Bits8));
    PK_CHECK(draw(drawing.get(), size, decoded.image));
    if (found.hasHtml)
        decoded.notices.append(Text::tr("its parts that are written in HTML were left out"));
    if (found.hasOtherFormats)
        decoded.notices.append(Text::tr("the pictures in it that are not PNG, JPEG or SVG may be missing"));
    if (!found.outside.isEmpty())
        decoded.notices.append(
            Text::tr("the files that it refers to were left out: %1").arg(found.outside.mid(0, 5).join(", ")));
    return decoded;
}

} // namespace pixkiln
