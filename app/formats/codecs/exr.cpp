#include "core/base/text.h"
#include "formats/codecs/cie.h"
#include "formats/meta/exif.h"
#include "formats/meta/exported.h"

#include <QThread>
#include <QtEndian>

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOpaqueAttribute.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfVersion.h>

#include <cstring>

// OpenEXR holds linear light with premultiplied alpha. Its library reports errors as exceptions, which end in this
// file. EXIF and XMP are the attributes "exif" and "xmp", as darktable writes them.

namespace pixkiln {
namespace {

class MemoryStream : public Imf::IStream
{
public:
    explicit MemoryStream(QByteArrayView bytes) : IStream(""), m_bytes(bytes) {}

    bool read(char *to, int count) override
    {
        const auto size = quint64(m_bytes.size());
        const quint64 there = count < 0 || m_place > size ? 0 : std::min<quint64>(count, size - m_place);
        std::copy_n(m_bytes.data() + std::min(m_place, size), there, to);
        m_place += there;
        if (there < quint64(count)) {
            m_metEnd = true;
            throw Iex::InputExc("the file ends early");
        }
        return m_place < size;
    }
    uint64_t tellg() override { return m_place; }
    void seekg(uint64_t place) override { m_place = place; }
    bool metEnd() const { return m_metEnd; }

private:
    QByteArrayView m_bytes;
    quint64 m_place = 0;
    bool m_metEnd = false;
};

void useAllCores()
{
    Imf::setGlobalThreadCount(QThread::idealThreadCount());
}

QRect rectOf(const Imath::Box2i &box)
{
    return {QPoint(box.min.x, box.min.y), QPoint(box.max.x, box.max.y)};
}

void readMetadata(const Imf::Header &header, Metadata &metadata)
{
    for (const auto &[name, keyword] : {std::pair("owner", "Copyright"), {"comments", "Comment"}}) {
        if (const auto *text = header.findTypedAttribute<Imf::StringAttribute>(name))
            metadata.texts.append({keyword, QByteArray::fromStdString(text->value())});
    }
    if (const auto *xmp = header.findTypedAttribute<Imf::StringAttribute>("xmp"))
        metadata.xmp = QByteArray::fromStdString(xmp->value());
    if (const auto exif = header.find("exif"); exif != header.end()) {
        Imf::StdOSStream content;
        exif.attribute().writeValueTo(content, Imf::EXR_VERSION);
        metadata.exif = skipExifPrefix(QByteArray::fromStdString(content.str())).toByteArray();
    }
}

/// The start of the names of the picture's channels. A renderer's file may have only layers, as in "View.Combined.R".
std::optional<std::string> layerOf(const Imf::ChannelList &channels)
{
    std::set<std::string> layers;
    channels.layers(layers);
    std::vector<std::string> prefixes{""};
    for (const std::string &layer : layers)
        prefixes.push_back(layer + '.');
    // The lowest rank wins. A Y alone may be a coordinate, as in the layer of normals "N.X", "N.Y" and "N.Z".
    constexpr int unusable = 4;
    const auto rank = [&](const std::string &prefix) {
        const auto has = [&](const char *name) { return channels.findChannel(prefix + name) != nullptr; };
        const bool hasColor = has("R") || has("G") || has("B");
        if (!hasColor && !has("Y"))
            return unusable;
        return prefix.empty() ? 0 : prefix.ends_with("Combined.") ? 1 : hasColor ? 2 : 3;
    };
    const std::string &best = *std::ranges::min_element(prefixes, {}, rank);
    return rank(best) == unusable ? std::nullopt : std::optional(best);
}

/// Whether a pixel adds light although it covers nothing, as fire does. Straight alpha cannot hold that.
bool hasLightWithoutAlpha(const Image &image)
{
    const std::span pixels(reinterpret_cast<const Rgba *>(image.row(0)), size_t(image.width()) * image.height());
    return std::ranges::any_of(pixels, [](const Rgba &pixel) {
        return pixel[3] == 0 && std::max({pixel[0], pixel[1], pixel[2]}) > 0;
    });
}

/// Fills `image`, which covers the data window.
void readFloats(Imf::InputFile &file, const std::string &layer, bool isGray, Image &image)
{
    const Imath::Box2i window = file.header().dataWindow();
    Imf::FrameBuffer frame;
    const std::array names{isGray ? "Y" : "R", "G", "B", "A"};
    for (size_t channel = 0; channel < names.size(); ++channel) {
        frame.insert(layer + names[channel],
                     Imf::Slice::Make(Imf::FLOAT, image.row(0) + channel * sizeof(float), window, sizeof(Rgba),
                                      image.stride(), 1, 1, channel == 3 ? 1 : 0));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    for (Rgba &pixel :
         std::span(reinterpret_cast<Rgba *>(image.row(0)), isGray ? size_t(image.width()) * image.height() : 0))
        pixel[1] = pixel[2] = pixel[0];
}

/// The same for luminance with subsampled chroma, which only the library's reader of 16-bit floats converts.
void readLumaAndChroma(QByteArrayView bytes, const std::string &layer, Image &image)
{
    MemoryStream stream(bytes);
    Imf::RgbaInputFile file(stream, layer.substr(0, layer.size() - 1));
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> halves(size_t(image.width()) * image.height());
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, image.width());
    file.readPixels(window.min.y, window.max.y);
    std::ranges::transform(halves, reinterpret_cast<Rgba *>(image.row(0)), [](const Imf::Rgba &pixel) {
        return Rgba{pixel.r, pixel.g, pixel.b, pixel.a};
    });
}

/// The picture is the display window. Where the data window does not cover it, it is transparent.
Result<Image> shownPart(const Image &data, const QRect &dataWindow, const QRect &displayWindow)
{
    PK_TRY(shown, Image::create(displayWindow.size(), Depth::Float));
    const QRect common = dataWindow & displayWindow;
    for (int y = common.top(); y < common.top() + common.height(); ++y)
        std::memcpy(shown.row(y - displayWindow.top()) + (common.left() - displayWindow.left()) * sizeof(Rgba),
                    data.row(y - dataWindow.top()) + (common.left() - dataWindow.left()) * sizeof(Rgba),
                    common.width() * sizeof(Rgba));
    return shown;
}

Result<> interpretChromaticities(const Imf::Header &header, Decoded &decoded)
{
    if (!Imf::hasChromaticities(header) || decoded.model == ColorModel::Gray)
        return {};
    const auto point = [](const Imath::V2f &xy) { return QPointF(xy.x, xy.y); };
    const Imf::Chromaticities &stated = Imf::chromaticities(header);
    const Primaries primaries{point(stated.red), point(stated.green), point(stated.blue), point(stated.white)};
    if (primaries.red == QPointF(1, 0) && primaries.green == QPointF(0, 1))
        return convertFromXyz(decoded, Imf::hasAdoptedNeutral(header) ? point(Imf::adoptedNeutral(header)) : whiteD65);
    decoded.space = statedSpace(primaries, TransferCurve::power(1));
    if (!decoded.space)
        decoded.notices.append(Text::tr("its chromaticities make no sense, and were ignored"));
    return {};
}

Result<Decoded> decode(MemoryStream &stream, const DecodeRequest &request)
{
    Imf::InputFile file(stream);
    const Imf::Header &header = file.header();
    const QRect dataWindow = rectOf(header.dataWindow()), displayWindow = rectOf(header.displayWindow());
    Decoded decoded;
    PK_CHECK(checkPictureSize(dataWindow.width(), dataWindow.height()));
    PK_CHECK(decoded.setSize(displayWindow.width(), displayWindow.height()));
    readMetadata(header, decoded.metadata);
    if (request.headerOnly)
        return decoded;
    if (!file.isComplete())
        return fail(Error::Kind::Truncated, {});

    const std::optional<std::string> layer = layerOf(header.channels());
    if (!layer)
        return fail(Error::Kind::Unsupported, Text::tr("it has no channel of color or luminance"));
    const auto has = [&](const char *name) { return header.channels().findChannel(*layer + name) != nullptr; };
    const bool hasColors = has("R") || has("G") || has("B"), hasChroma = !hasColors && has("RY");
    decoded.model = hasColors || hasChroma ? ColorModel::Rgb : ColorModel::Gray;
    decoded.hasAlpha = has("A") || !dataWindow.contains(displayWindow);
    decoded.premultiplied = has("A");
    decoded.hasMorePictures = Imf::isMultiPart(file.version());
    int channels = 0;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
        ++channels;
    if (channels > (decoded.model == ColorModel::Gray ? 1 : 3) + has("A"))
        decoded.noteExtraChannels();
    if (!layer->empty())
        decoded.notices.append(Text::tr("its layer %1 was opened").arg(QString::fromStdString(*layer).chopped(1)));

    PK_CHECK(decoded.allocate(request, Depth::Float, dataWindow.size()));
    if (hasChroma)
        readLumaAndChroma(request.bytes, *layer, decoded.image);
    else
        readFloats(file, *layer, !hasColors, decoded.image);
    if (decoded.premultiplied && hasLightWithoutAlpha(decoded.image))
        decoded.notices.append(Text::tr("the light in its fully transparent parts, such as a glow, was left out"));
    if (dataWindow != displayWindow) {
        PK_TRY(shown, shownPart(decoded.image, dataWindow, displayWindow));
        decoded.image = shown;
    }
    PK_CHECK(interpretChromaticities(header, decoded));
    return decoded;
}

Imf::Header headerFor(const EncodeRequest &request)
{
    Imf::Header header(request.image.width(), request.image.height());
    const auto point = [](QPointF xy) { return Imath::V2f(float(xy.x()), float(xy.y())); };
    const auto [red, green, blue, white] = primariesOf(request.image.colorSpace());
    Imf::addChromaticities(header, {point(red), point(green), point(blue), point(white)});
    if (!request.metadata.xmp.isEmpty())
        header.insert("xmp", Imf::StringAttribute(request.metadata.xmp.toStdString()));
    if (const QByteArray exif = exifWithIptc(request.metadata); !exif.isEmpty()) {
        const quint32 size = qToLittleEndian(quint32(exif.size()));
        const QByteArray content = copyBytes(&size, sizeof size) + exif;
        MemoryStream stream(content);
        Imf::OpaqueAttribute blob("blob");
        blob.readValueFrom(stream, int(content.size()), Imf::EXR_VERSION);
        header.insert("exif", blob);
    }
    return header;
}

} // namespace

Result<Decoded> decodeOpenExr(const DecodeRequest &request)
{
    useAllCores();
    MemoryStream stream(request.bytes);
    try {
        return decode(stream, request);
    } catch (const Iex::BaseExc &error) {
        // The library's messages start with the file's name, which is empty.
        return fail(stream.metEnd() ? Error::Kind::Truncated : Error::Kind::Damaged,
                    QString::fromUtf8(error.what()).section("\". ", -1));
    }
}

Result<Encoded> encodeOpenExr(const EncodeRequest &request)
try {
    useAllCores();
    PK_TRY(image,
           !request.hasAlpha() ? request.image : mapRows(request.image, Depth::Float, [](std::span<Rgba> pixels) {
               for (auto &[r, g, b, a] : pixels)
                   r *= a, g *= a, b *= a;
           }));
    Imf::Header header = headerFor(request);
    Imf::FrameBuffer frame;
    const std::array names{"R", request.isGray ? "Y" : "G", "B", "A"};
    for (size_t channel = 0; channel < names.size(); ++channel) {
        if (channel == 3 ? !request.hasAlpha() : request.isGray && channel != 1)
            continue;
        header.channels().insert(names[channel], Imf::Channel(Imf::FLOAT));
        frame.insert(names[channel], Imf::Slice::Make(Imf::FLOAT, image.row(0) + channel * sizeof(float),
                                                      header.dataWindow(), sizeof(Rgba), image.stride()));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header); // It writes the table of rows as it closes.
        file.setFrameBuffer(frame);
        file.writePixels(image.height());
    }
    return Encoded{QByteArray::fromStdString(stream.str())};
} catch (const Iex::BaseExc &error) {
    return fail(Error::Kind::Unsupported, error.what());
}

} // namespace pixkiln
