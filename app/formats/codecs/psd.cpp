#include "core/base/text.h"
#include "formats/codecs/cie.h"
#include "formats/codecs/cursor.h"
#include "formats/meta/iptc.h"

#include <bit>

// The merged picture of a Photoshop document, PSD or PSB. The file has five parts: a header, a palette, numbered
// resources, the layers, and that picture, one channel after another.

namespace pixkiln {
namespace {

enum Mode { Bitmap, Grayscale, Indexed, Rgb, Cmyk, Multichannel = 7, Duotone, Lab };

struct Document {
    int sizeBytes = 4; ///< Some sizes have 8 bytes in a PSB file.
    int channels = 0, bits = 0, mode = 0;
    QByteArrayView palette; ///< All 256 reds, then the greens and the blues.
    int transparentIndex = -1;
    bool hasMergedPicture = true;
};

void readResources(Cursor resources, Document &document, Decoded &decoded)
{
    enum { Resolution = 1005, Iptc = 1028, Profile = 1039, TransparentIndex = 1047, Version = 1057, Exif, Xmp = 1060 };
    Metadata &metadata = decoded.metadata;
    while (!resources.rest().isEmpty()) {
        resources.take(4);
        const quint64 id = resources.bigEndian(2);
        resources.take(resources.byte() | 1); // The name. It and the content are padded to even sizes.
        const QByteArrayView content = resources.take(resources.bigEndian(4));
        resources.take(content.size() % 2);
        Cursor fields(content);
        switch (id) {
        case Iptc: metadata.iptc = iptcRecords(content); break;
        case Profile: decoded.icc = content.toByteArray(); break;
        case Exif: metadata.exif = content.toByteArray(); break;
        case Xmp: metadata.xmp = content.toByteArray(); break;
        case TransparentIndex: document.transparentIndex = int(fields.bigEndian(2)); break;
        case Version: document.hasMergedPicture = content.size() < 5 || content[4] != 0; break;
        case Resolution:
            metadata.pixelsPerInchX = double(fields.bigEndian(8) >> 32) / 65536;
            metadata.pixelsPerInchY = double(fields.bigEndian(4)) / 65536;
            break;
        default: break;
        }
    }
}

/// Whether the first channel after the colors is the merged picture's transparency, rather than a saved selection. A
/// negative count of layers says so, and so do some of the tagged blocks that follow the layers.
bool hasTransparency(Cursor section, const Document &document)
{
    const auto countIsNegative = [](QByteArrayView layers) { return !layers.isEmpty() && layers.front() & 0x80; };
    if (countIsNegative(section.take(section.bigEndian(document.sizeBytes))))
        return true;
    section.take(section.bigEndian(4)); // The mask.
    static const QByteArrayList layerKeys{"Layr", "Lr16", "Lr32"}, transparencyKeys{"Mtrn", "Mt16", "Mt32"},
        otherLongKeys{"LMsk", "Alph", "FMsk", "lnk2", "FEid", "FXid", "PxSD"};
    while (section.take(4).startsWith("8B")) {
        const QByteArray key = section.take(4).toByteArray();
        if (transparencyKeys.contains(key))
            return true;
        const bool isLong = layerKeys.contains(key) || otherLongKeys.contains(key);
        const QByteArrayView content = section.take(section.bigEndian(isLong ? document.sizeBytes : 4));
        section.take(-content.size() & 3);
        if (layerKeys.contains(key) && countIsNegative(content))
            return true;
    }
    return false;
}

/// Undoes PackBits. Returns false unless the result has exactly the size of `row`.
bool unpackBits(QByteArrayView packed, std::span<char> row)
{
    Cursor cursor(packed);
    while (!row.empty() && !cursor.metEnd()) {
        const int code = cursor.byte();
        const size_t count = code < 128 ? code + 1 : code > 128 ? 257 - code : 0;
        if (count > row.size())
            return false;
        if (code < 128)
            std::ranges::copy(cursor.take(count), row.begin());
        else if (code > 128)
            std::fill_n(row.begin(), count, char(cursor.byte()));
        row = row.subspan(count);
    }
    return !cursor.metEnd();
}

/// The stored rows of the first `channels` channels, which are packed if `isPacked`.
Result<std::vector<QByteArrayView>> findRows(Cursor &cursor, const Document &document, int channels, int height,
                                             qsizetype rowBytes, bool isPacked)
{
    Cursor sizes(cursor.take(isPacked ? quint64(document.channels) * height * document.sizeBytes / 2 : 0));
    std::vector<QByteArrayView> rows;
    for (int row = 0; row < channels * height && !cursor.metEnd(); ++row)
        rows.push_back(cursor.take(isPacked ? sizes.bigEndian(document.sizeBytes / 2) : rowBytes));
    if (cursor.metEnd())
        return fail(Error::Kind::Truncated, {});
    return rows;
}

float sampleAt(QByteArrayView row, qsizetype x, int bits)
{
    if (bits == 1)
        return float(~row[x / 8] >> (7 - x % 8) & 1);
    const auto value = quint32(Cursor(row.sliced(x * bits / 8)).bigEndian(bits / 8));
    return bits == 32 ? std::bit_cast<float>(value) : float(value) / float((1 << bits) - 1);
}

/// Whether a pixel with alpha is too dark to have been laid over white, as 0 with an alpha of 0.5 is.
bool cannotBeOverWhite(std::span<const float> pixel, const Document &document)
{
    constexpr float rounding = 2.f / 255;
    const float darkest = document.mode == Lab ? pixel[0] : std::ranges::min(pixel.first(pixel.size() - 1));
    return pixel.back() > 0 && darkest < 1 - pixel.back() - rounding;
}

/// Turns a pixel's stored samples into those of the picture's model.
void interpret(std::span<float> pixel, const Document &document, bool hasAlpha, bool isOverWhite)
{
    const std::span colors = pixel.first(pixel.size() - hasAlpha);
    if (document.mode == Indexed) {
        const int index = qRound(pixel[0] * 255);
        for (size_t channel = 0; channel < 3; ++channel)
            pixel[channel] = float(uchar(document.palette[256 * qsizetype(channel) + index])) / 255;
        if (hasAlpha)
            pixel[3] = float(index != document.transparentIndex);
        return;
    }
    for (size_t channel = 0; channel < colors.size(); ++channel) {
        const float white = document.mode == Lab && channel > 0 ? 128.f / 255 : 1;
        if (isOverWhite && pixel.back() > 0)
            colors[channel] = white + (colors[channel] - white) / pixel.back();
        if (document.mode == Cmyk)
            colors[channel] = 1 - colors[channel];
    }
}

Result<> readPixels(Cursor &cursor, const Document &document, Decoded &decoded)
{
    const quint64 compression = cursor.bigEndian(2);
    if (compression > 1)
        return fail(Error::Kind::Unsupported, Text::tr("its merged picture is compressed with ZIP"));
    const int width = decoded.size.width(), height = decoded.size.height(), channels = decoded.channels();
    const int stored = document.mode == Indexed ? 1 : channels;
    const qsizetype rowBytes = (qsizetype(width) * document.bits + 7) / 8;
    PK_TRY(rows, findRows(cursor, document, stored, height, rowBytes, compression == 1));

    std::vector<char> unpacked(rowBytes);
    std::vector<float> samples(size_t(width) * channels);
    const auto readRow = [&](int y) -> Result<> {
        for (int channel = 0; channel < stored; ++channel) {
            QByteArrayView row = rows[size_t(channel) * height + y];
            if (compression == 1 && !unpackBits(std::exchange(row, unpacked), unpacked))
                return fail(Error::Kind::Damaged, Text::tr("row %1 cannot be unpacked").arg(y));
            for (qsizetype x = 0; x < width; ++x)
                samples[x * channels + channel] = sampleAt(row, x, document.bits);
        }
        return {};
    };
    const auto pixelAt = [&](int x) { return std::span(samples).subspan(size_t(x) * channels, channels); };

    // Photoshop lays the merged picture over white, for programs that know no alpha. ImageMagick does not, and only
    // the pixels tell which was done.
    bool isOverWhite = decoded.hasAlpha && document.mode != Indexed && document.bits < 32;
    for (int y = 0; y < height && isOverWhite; ++y) {
        PK_CHECK(readRow(y));
        for (int x = 0; x < width && isOverWhite; ++x)
            isOverWhite = !cannotBeOverWhite(pixelAt(x), document);
    }
    for (int y = 0; y < height; ++y) {
        PK_CHECK(readRow(y));
        for (int x = 0; x < width; ++x)
            interpret(pixelAt(x), document, decoded.hasAlpha, isOverWhite);
        decoded.putScaledRow(samples, y);
    }
    return {};
}

Result<> checkSupported(const Document &document, const Decoded &decoded)
{
    const int mode = document.mode, bits = document.bits;
    if (!document.hasMergedPicture)
        return fail(Error::Kind::Unsupported,
                    Text::tr("it was saved without its merged picture; save it with \"Maximize Compatibility\""));
    if (mode > Cmyk && mode != Duotone && mode != Lab)
        return fail(Error::Kind::Unsupported, Text::tr("it has channels of inks rather than colors"));
    const bool hasDepth = mode == Bitmap ? bits == 1
                          : mode == Indexed
                              ? bits == 8 && document.palette.size() >= 768
                              : bits == 8 || bits == 16 || (bits == 32 && (mode == Rgb || mode == Grayscale));
    if (!hasDepth || document.channels < (mode == Indexed ? 1 : decoded.channels()))
        return fail(Error::Kind::Damaged, Text::tr("its channels do not fit its color mode"));
    return {};
}

} // namespace

Result<Decoded> decodePsd(const DecodeRequest &request)
{
    Cursor cursor(request.bytes);
    cursor.take(4);
    Document document{cursor.bigEndian(2) == 2 ? 8 : 4};
    cursor.take(6);
    document.channels = int(cursor.bigEndian(2));
    const auto height = qint64(cursor.bigEndian(4)), width = qint64(cursor.bigEndian(4));
    document.bits = int(cursor.bigEndian(2));
    document.mode = int(cursor.bigEndian(2));
    document.palette = cursor.take(cursor.bigEndian(4));
    Decoded decoded;
    readResources(Cursor(cursor.take(cursor.bigEndian(4))), document, decoded);
    const Cursor layers(cursor.take(cursor.bigEndian(document.sizeBytes)));
    if (cursor.metEnd())
        return fail(Error::Kind::Truncated, {});
    PK_CHECK(decoded.setSize(width, height));
    if (request.headerOnly)
        return decoded;

    const int mode = document.mode;
    decoded.model = mode == Cmyk                                    ? ColorModel::Cmyk
                    : mode == Rgb || mode == Indexed || mode == Lab ? ColorModel::Rgb
                                                                    : ColorModel::Gray;
    PK_CHECK(checkSupported(document, decoded));
    decoded.hasAlpha = mode == Indexed ? document.transparentIndex >= 0
                                       : document.channels > decoded.channels() && hasTransparency(layers, document);
    if (document.channels > (mode == Indexed ? 1 : decoded.channels()))
        decoded.noteExtraChannels(); // Spot inks and saved selections.
    PK_CHECK(decoded.allocate(request, document.bits == 32   ? Depth::Float
                                       : document.bits == 16 ? Depth::Bits16
                                                             : Depth::Bits8));
    PK_CHECK(readPixels(cursor, document, decoded));
    if (mode == Lab)
        PK_CHECK(convertFromLab(decoded, whiteD50));
    if (mode == Duotone)
        decoded.notices.append(Text::tr("it is a duotone, and was opened in gray"));
    if (const auto space = document.bits == 32 ? matrixSpace(decoded.icc) : std::nullopt) {
        // Floats are linear, whatever curve the profile has.
        decoded.space = statedSpace(primariesOf(*space), TransferCurve::power(1));
    }
    if (document.bits == 32)
        decoded.icc.clear();
    return decoded;
}

} // namespace pixkiln
