#include "core/base/text.h"
#include "formats/codecs/cie.h"
#include "formats/codecs/tiffsamples.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"

#include <tiffio.h>

#include <cstring>

namespace pixkiln {
namespace {

/// libtiff, reading from memory.
class TiffFile
{
public:
    explicit TiffFile(QByteArrayView bytes) : m_bytes(bytes)
    {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), report<true>, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), report<false>, this);
        m_tiff.reset(TIFFClientOpenExt(
            "", "r", this, read, [](thandle_t, void *, tmsize_t) { return tmsize_t(-1); }, seek,
            [](thandle_t) { return 0; }, [](thandle_t file) { return toff_t(of(file).m_bytes.size()); }, map,
            [](thandle_t, void *, toff_t) {}, options.get()));
    }
    Q_DISABLE_COPY_MOVE(TiffFile)

    TIFF *get() const { return m_tiff.get(); }

    template <typename Value>
    Value field(quint32 id) const
    {
        Value value{};
        TIFFGetFieldDefaulted(get(), id, &value);
        return value;
    }

    /// The first sign of damage since the last call; empty if there was none.
    QString takeTrouble() { return std::exchange(m_trouble, {}); }

private:
    static TiffFile &of(thandle_t file) { return *static_cast<TiffFile *>(file); }

    template <bool isError>
    static int report(TIFF *, void *file, const char *, const char *format, va_list arguments)
    {
        // Most warnings are about harmless tags, but some codecs only warn when they have to invent pixels.
        const QString text = QString::vasprintf(format, arguments).simplified();
        if (of(file).m_trouble.isEmpty() && (isError || text.contains("Corrupt") || text.contains("Premature")))
            of(file).m_trouble = text.startsWith(": ") ? text.sliced(2) : text;
        return 1;
    }

    static tmsize_t read(thandle_t file, void *to, tmsize_t wanted)
    {
        TiffFile &self = of(file);
        const QByteArrayView rest = self.m_bytes.sliced(qsizetype(std::min<toff_t>(self.m_place, self.m_bytes.size())));
        const qsizetype count = std::min<qsizetype>(wanted, rest.size());
        std::copy_n(rest.data(), count, static_cast<char *>(to));
        self.m_place += count;
        return count;
    }

    static toff_t seek(thandle_t file, toff_t offset, int from)
    {
        TiffFile &self = of(file);
        return self.m_place = offset + (from == SEEK_CUR ? self.m_place : from == SEEK_END ? self.m_bytes.size() : 0);
    }

    static int map(thandle_t file, void **start, toff_t *size)
    {
        *start = const_cast<char *>(of(file).m_bytes.data());
        *size = of(file).m_bytes.size();
        return 1;
    }

    QByteArrayView m_bytes;
    toff_t m_place = 0;
    QString m_trouble;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_tiff{nullptr, TIFFClose};
};

std::vector<std::array<quint16, 3>> paletteOf(const TiffFile &file, int bits)
{
    quint16 *red = nullptr, *green = nullptr, *blue = nullptr;
    if (bits > 16 || !TIFFGetField(file.get(), TIFFTAG_COLORMAP, &red, &green, &blue))
        return {};
    std::vector<std::array<quint16, 3>> palette;
    int used = 0;
    for (int index = 0; index < 1 << bits; ++index) {
        palette.push_back({red[index], green[index], blue[index]});
        used |= red[index] | green[index] | blue[index];
    }
    // Some programs put 8-bit levels into the lower or the upper byte alone.
    for (auto &entry : palette) {
        for (quint16 &level : entry)
            level = used < 256 ? quint16(level * 257) : used % 256 == 0 ? quint16(level / 256 * 257) : level;
    }
    return palette;
}

/// Asks libtiff to convert what it can, and describes what it will then give.
TiffSamples samplesOf(const TiffFile &file, const TiffDirectory &fields)
{
    const auto number = [&](quint32 id) { return file.field<quint16>(id); };
    TiffSamples samples{.photometric = number(TIFFTAG_PHOTOMETRIC),
                        .isPlanar = number(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
    const quint16 compression = number(TIFFTAG_COMPRESSION);
    if (samples.photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG && !samples.isPlanar) {
        TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        samples.photometric = PHOTOMETRIC_RGB;
    }
    if (compression == COMPRESSION_SGILOG || compression == COMPRESSION_SGILOG24)
        TIFFSetField(file.get(), TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
    samples.bits = number(TIFFTAG_BITSPERSAMPLE);
    samples.count = number(TIFFTAG_SAMPLESPERPIXEL);
    samples.format = number(TIFFTAG_SAMPLEFORMAT);
    if (samples.photometric == PHOTOMETRIC_PALETTE)
        samples.palette = paletteOf(file, samples.bits);
    // Programs that know no better call their RGB gray, with two more channels.
    if (samples.photometric == PHOTOMETRIC_MINISBLACK && samples.count >= 3 && !fields.contains(tag::ExtraSamples))
        samples.photometric = PHOTOMETRIC_RGB;

    // A channel that is marked as unspecified is a saved selection or the like. One without any mark is alpha.
    const QList<quint64> extras = fields.numbers(tag::ExtraSamples);
    const auto marked = std::ranges::find_if(extras, [](quint64 kind) { return kind != EXTRASAMPLE_UNSPECIFIED; });
    if (const qsizetype alpha = samples.colors() + (marked - extras.begin());
        (extras.isEmpty() || marked != extras.end()) && alpha < samples.count)
        samples.alpha = int(alpha);
    return samples;
}

/// Reads strips or tiles from the top down, and counts the rows that are done.
Result<> readBlocks(TiffFile &file, const TiffSamples &samples, Decoded &decoded, int &rows)
{
    TIFF *tiff = file.get();
    const bool isTiled = TIFFIsTiled(tiff);
    const auto width = quint32(decoded.size.width()), height = quint32(decoded.size.height());
    const quint32 blockWidth = isTiled ? file.field<quint32>(TIFFTAG_TILEWIDTH) : width;
    const quint32 blockRows =
        std::min(file.field<quint32>(isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP), height);
    const size_t blockStride = isTiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    const size_t pixelBits = size_t(samples.bits) * (samples.isPlanar ? 1 : samples.count);
    if (blockWidth == 0 || blockRows == 0 || blockStride != (blockWidth * pixelBits + 7) / 8
        || (blockWidth < width && blockWidth * pixelBits % 8 != 0))
        return fail(Error::Kind::Damaged, Text::tr("the size of its strips or tiles makes no sense"));

    // A band is a row of blocks, side by side.
    const size_t stride = ((size_t(width) + blockWidth - 1) / blockWidth) * blockStride;
    const size_t planeCount = samples.isPlanar ? std::max(samples.colors(), samples.alpha + 1) : 1;
    constexpr size_t mostBytes = size_t(1) << 36;
    if (stride > mostBytes / blockRows / planeCount)
        return fail(Error::Kind::Limit, Text::tr("its strips or tiles are too large"));
    const auto band = std::make_unique_for_overwrite<uchar[]>(planeCount * blockRows * stride);
    std::vector<uchar> tile(isTiled ? TIFFTileSize64(tiff) : 0);
    std::vector<const uchar *> planes(planeCount);

    for (quint32 top = 0; top < height; top += blockRows) {
        const size_t count = std::min(blockRows, height - top);
        for (size_t plane = 0; plane < planeCount; ++plane) {
            uchar *start = band.get() + plane * blockRows * stride;
            for (quint64 left = 0; left < width; left += blockWidth, start += blockStride) {
                const auto wanted = tmsize_t(count * blockStride);
                const tmsize_t got =
                    isTiled ? TIFFReadTile(tiff, tile.data(), quint32(left), top, 0, quint16(plane))
                            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, quint16(plane)), start, wanted);
                if (const QString trouble = file.takeTrouble(); got < wanted || !trouble.isEmpty())
                    return fail(Error::Kind::Damaged,
                                trouble.isEmpty() ? Text::tr("row %1 cannot be decoded").arg(top) : trouble);
                for (size_t row = 0; isTiled && row < count; ++row)
                    std::memcpy(start + row * stride, &tile[row * blockStride], blockStride);
            }
        }
        for (size_t row = 0; row < count; ++row) {
            for (size_t plane = 0; plane < planeCount; ++plane)
                planes[plane] = band.get() + (plane * blockRows + row) * stride;
            samples.putRow(planes, decoded, rows++);
        }
    }
    return {};
}

/// Only libtiff's high-level reader undoes the subsampling of YCbCr. It gives 8 bits.
Result<> readYCbCr(TiffFile &file, Decoded &decoded, int &rows)
{
    std::array<char, 1024> cause{};
    if (!TIFFRGBAImageOK(file.get(), cause.data()))
        return fail(Error::Kind::Unsupported, cause.data());
    Image &image = decoded.image;
    // Asking for the file's own orientation leaves the pixels as they are stored.
    if (!TIFFReadRGBAImageOriented(file.get(), image.width(), image.height(), reinterpret_cast<quint32 *>(image.row(0)),
                                   file.field<quint16>(TIFFTAG_ORIENTATION), 1))
        return fail(Error::Kind::Damaged, file.takeTrouble());
    for (uchar *pixel = image.row(0), *end = image.row(image.height()); pixel < end; pixel += 4)
        std::swap(pixel[0], pixel[2]);
    rows = image.height();
    return {};
}

Result<> interpretColorFields(const TiffDirectory &fields, const TiffSamples &samples, Decoded &decoded)
{
    const auto point = [&](quint16 id, int index) {
        return QPointF(fields.fraction(id, 2 * index), fields.fraction(id, 2 * index + 1));
    };
    const bool hasWhite = point(tag::WhitePoint, 0).y() > 0;
    decoded.icc = fields.bytes(tag::IccProfile);
    if (samples.isLab())
        return convertFromLab(decoded, hasWhite ? point(tag::WhitePoint, 0) : whiteD50);
    if (samples.photometric == PHOTOMETRIC_LOGLUV)
        return convertFromXyz(decoded, whiteE);
    if (constexpr quint16 corners = tag::PrimaryChromaticities; hasWhite && fields.contains(corners)
                                                                && decoded.model == ColorModel::Rgb
                                                                && !Exif::read(decoded.metadata.exif).marksAdobeRgb())
        decoded.space =
            statedSpace({point(corners, 0), point(corners, 1), point(corners, 2), point(tag::WhitePoint, 0)},
                        samples.depth() == Depth::Float ? TransferCurve::power(1) : TransferCurve());
    return {};
}

} // namespace

Result<Decoded> decodeTiff(const DecodeRequest &request)
{
    auto reader = TiffReader::open(request.bytes);
    if (!reader)
        return fail(Error::Kind::Truncated, {});
    const TiffDirectory fields = reader->directory(reader->firstOffset());
    const bool lacksPixels = pixelsLiePastEnd(fields, request.bytes.size());
    const bool endsEarly = lacksPixels || reader->metEnd();
    if (fields.contains(tag::ImageWidth) && fields.contains(tag::ImageLength))
        PK_CHECK(checkPictureSize(qint64(fields.number(tag::ImageWidth)), qint64(fields.number(tag::ImageLength))));
    TiffFile file(request.bytes);
    if (const QString trouble = file.takeTrouble(); !file.get())
        return fail(endsEarly ? Error::Kind::Truncated : Error::Kind::Damaged, trouble);

    Decoded decoded;
    PK_CHECK(decoded.setSize(file.field<quint32>(TIFFTAG_IMAGEWIDTH), file.field<quint32>(TIFFTAG_IMAGELENGTH)));
    decoded.metadata.exif = Exif::read(request.bytes).toBytes();
    decoded.metadata.xmp = fields.bytes(tag::Xmp);
    if (request.headerOnly)
        return decoded;
    decoded.metadata.iptc = iptcRecords(fields.bytes(fields.contains(tag::Iptc) ? tag::Iptc : tag::PhotoshopResources));
    const TiffDirectory next = TiffReader(*reader).directory(reader->nextOffset(reader->firstOffset()));
    decoded.hasMorePictures = !next.fields.empty() && !(next.number(tag::SubfileType) & FILETYPE_REDUCEDIMAGE);

    if (const auto compression = file.field<quint16>(TIFFTAG_COMPRESSION); !TIFFIsCODECConfigured(compression))
        return fail(Error::Kind::Unsupported, Text::tr("its compression, number %1, is unknown").arg(compression));
    const TiffSamples samples = samplesOf(file, fields);
    PK_CHECK(samples.checkSupported());
    const bool isYCbCr = samples.photometric == PHOTOMETRIC_YCBCR;
    decoded.model = samples.model();
    decoded.hasAlpha = samples.alpha >= 0;
    decoded.premultiplied =
        decoded.hasAlpha
        && fields.numbers(tag::ExtraSamples).value(samples.alpha - samples.colors()) == EXTRASAMPLE_ASSOCALPHA;
    if (samples.count > samples.colors() + decoded.hasAlpha)
        decoded.noteExtraChannels();
    if (lacksPixels && !request.acceptTruncated)
        return fail(Error::Kind::Truncated, {});

    PK_CHECK(decoded.allocate(request, isYCbCr ? Depth::Bits8 : samples.depth()));
    int rows = 0;
    if (const Result<> read = isYCbCr ? readYCbCr(file, decoded, rows) : readBlocks(file, samples, decoded, rows);
        !read) {
        decoded.truncated = endsEarly && request.acceptTruncated && rows > 0;
        if (!decoded.truncated)
            return fail(endsEarly ? Error::Kind::Truncated : read.error().kind, read.error().message);
    } else if (endsEarly) {
        decoded.noteLostTail();
    }
    PK_CHECK(interpretColorFields(fields, samples, decoded));
    return decoded;
}

} // namespace pixkiln
