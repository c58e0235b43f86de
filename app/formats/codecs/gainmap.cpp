#include "formats/codecs/gainmap.h"

#include "core/base/text.h"
#include "formats/codecs/jpeg.h"
#include "formats/meta/exif.h"
#include "formats/meta/xmp.h"

#include <QDataStream>
#include <QIODevice>
#include <QtEndian>

#include <cmath>

namespace pixkiln {
namespace {

constexpr QStringView adobeSpace = u"http://ns.adobe.com/hdr-gain-map/1.0/",
                      appleSpace = u"http://ns.apple.com/HDRGainMap/1.0/";
constexpr quint16 mpfVersion = 0xb000, mpfCount = 0xb001, mpfEntries = 0xb002;
constexpr qsizetype mpfEntryBytes = 16;

/// In each channel, the light becomes (light + before) × gain - after.
struct Meaning {
    QByteArrayView file;
    std::function<double(double level, size_t channel)> gain;
    std::array<double, 3> before{}, after{};
};

/// A property has one number for all channels, or a list of three.
std::array<double, 3> numbersOf(XmpNode &xmp, QStringView name, double usual)
{
    QList<double> numbers;
    const auto add = [&](const XmpNode &node) {
        bool isNumber = false;
        if (const double number = node.value.toDouble(&isNumber); isNumber && std::abs(number) <= 32)
            numbers << number;
        return true;
    };
    if (XmpNode *node = xmp.find(name, adobeSpace)) {
        add(*node);
        if (const XmpNode *list = node->find(u"Seq"))
            std::ranges::for_each(list->children, add);
    }
    const double first = numbers.value(0, usual);
    return {first, numbers.value(1, first), numbers.value(2, first)};
}

/// Before iOS 17, the brightest light follows from two numbers in the maker note.
double appleHeadroom(const Metadata &metadata)
{
    constexpr quint16 headroomTag = 33, gainTag = 48;
    const QByteArray note = Exif::read(metadata.exif).photo.bytes(tag::MakerNote);
    if (!note.startsWith("Apple iOS"))
        return 1;
    const TiffDirectory fields = TiffReader(note, true).directory(14);
    const double gain = fields.fraction(gainTag);
    const double stops = fields.fraction(headroomTag) < 1 ? (gain <= 0.01 ? 1.8 - 20 * gain : 1.601 - 0.101 * gain)
                                                          : (gain <= 0.01 ? 3 - 70 * gain : 2.303 - 0.303 * gain);
    return std::exp2(std::clamp(stops, 0., 3.));
}

std::optional<Meaning> meaningOf(QByteArrayView file, const Metadata &photo)
{
    const Result<Decoded> header = decodeJpeg({.bytes = file, .headerOnly = true});
    std::optional<XmpNode> xmp = header ? XmpNode::parse(header->metadata.xmp) : std::nullopt;
    if (!xmp)
        return {};
    if (xmp->find(u"GainMapMax", adobeSpace)) {
        const auto least = numbersOf(*xmp, u"GainMapMin", 0), most = numbersOf(*xmp, u"GainMapMax", 1),
                   gamma = numbersOf(*xmp, u"Gamma", 1);
        const auto gain = [=](double level, size_t channel) {
            return std::exp2(
                std::lerp(least[channel], most[channel], std::pow(level, 1 / std::max(gamma[channel], 0.01))));
        };
        return Meaning{file, gain, numbersOf(*xmp, u"OffsetSDR", GainMap::offset),
                       numbersOf(*xmp, u"OffsetHDR", GainMap::offset)};
    }
    if (!xmp->find(u"HDRGainMapVersion", appleSpace))
        return {};
    const XmpNode *stated = xmp->find(u"HDRGainMapHeadroom", appleSpace);
    const double headroom = stated ? stated->value.toDouble() : appleHeadroom(photo);
    if (!(headroom > 1 && headroom < 1000))
        return {};
    const TransferCurve rec709 = TransferCurve::rec709();
    return Meaning{file, [=](double level, size_t) { return 1 + (headroom - 1) * rec709.toLinear(level); }};
}

std::optional<Meaning> findGainMap(const Decoded &photo)
{
    for (const QByteArrayView file : photo.companions) {
        if (std::optional<Meaning> meaning = meaningOf(file, photo.metadata))
            return meaning;
    }
    return {};
}

QByteArray segment(int marker, const QByteArray &content)
{
    QByteArray head{"\xff\0\0\0", 4};
    head[1] = char(marker);
    qToBigEndian(quint16(content.size() + 2), head.data() + 2);
    return head + content;
}

/// Where the segments of metadata end, in a file that libjpeg wrote.
qsizetype afterMetadata(const QByteArray &file)
{
    qsizetype start = 2;
    while (start + 4 < file.size() && (uchar(file[start + 1]) & 0xf0) == JPEG_APP0)
        start += 2 + qFromBigEndian<quint16>(file.constData() + start + 2);
    return std::min(start, file.size());
}

QByteArray xmpWith(const QString &attributes, const QString &elements = {})
{
    return QString(
               R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
               R"(<rdf:Description rdf:about="" xmlns:hdrgm="%1" hdrgm:Version="1.0" %2>%3</rdf:Description></rdf:RDF></x:xmpmeta>)")
        .arg(adobeSpace, attributes, elements)
        .toUtf8();
}

QByteArray describedMap(const GainMap &map)
{
    const QString attributes =
        QString(
            R"(hdrgm:GainMapMin="%1" hdrgm:GainMapMax="%2" hdrgm:Gamma="1" hdrgm:OffsetSDR="%3" )"
            R"(hdrgm:OffsetHDR="%3" hdrgm:HDRCapacityMin="0" hdrgm:HDRCapacityMax="%2" hdrgm:BaseRenditionIsHDR="False")")
            .arg(map.least, 0, 'f')
            .arg(map.most, 0, 'f')
            .arg(GainMap::offset);
    const QByteArray packet = QByteArray(jpeg::xmpPrefix, sizeof jpeg::xmpPrefix) + xmpWith(attributes);
    return QByteArray(map.jpeg).insert(afterMetadata(map.jpeg), segment(jpeg::xmpMarker, packet));
}

QByteArray containerXmp(qsizetype mapBytes)
{
    const QString item = R"(<rdf:li rdf:parseType="Resource"><Container:Item Item:Mime="image/jpeg" %1/></rdf:li>)";
    return xmpWith(R"(xmlns:Container="http://ns.google.com/photos/1.0/container/" )"
                   R"(xmlns:Item="http://ns.google.com/photos/1.0/container/item/")",
                   "<Container:Directory><rdf:Seq>" + item.arg(R"(Item:Semantic="Primary")")
                       + item.arg(QString(R"(Item:Semantic="GainMap" Item:Length="%1")").arg(mapBytes))
                       + "</rdf:Seq></Container:Directory>");
}

/// `start` is where the segment will lie. It always has the same size.
QByteArray indexSegment(qsizetype start, qsizetype photoBytes, qsizetype mapBytes)
{
    constexpr quint32 primaryPicture = 0x030000, none = 0;
    constexpr qsizetype beforeStructure = 8; // Offsets count from the byte order mark.
    QByteArray entries;
    QDataStream(&entries, QIODevice::WriteOnly)
        << primaryPicture << quint32(photoBytes) << none << none << none << quint32(mapBytes)
        << quint32(photoBytes - start - beforeStructure) << none;
    TiffDirectory fields{.bigEndian = true};
    fields.setBytes(mpfVersion, TiffField::Undefined, "0100");
    fields.setNumbers(mpfCount, TiffField::Long, {2});
    fields.setBytes(mpfEntries, TiffField::Undefined, entries);
    TiffWriter writer(true);
    writer.write(writer.reserve(fields.fields.size()), fields);
    return segment(jpeg::mpfMarker, QByteArray(jpeg::mpfPrefix, sizeof jpeg::mpfPrefix) + writer.bytes());
}

} // namespace

QList<QByteArrayView> companionsIn(QByteArrayView file, QByteArrayView index)
{
    constexpr qsizetype mostFiles = 8;
    const qsizetype start = file.indexOf(index);
    auto reader = TiffReader::open(index);
    if (!reader || start < 0)
        return {};
    const TiffDirectory fields = reader->directory(reader->firstOffset());
    const QByteArray entries = fields.bytes(mpfEntries);
    QList<QByteArrayView> files;
    for (qsizetype entry = 1; entry < std::min(entries.size() / mpfEntryBytes, mostFiles); ++entry) {
        const char *place = entries.constData() + entry * mpfEntryBytes + 8;
        const qsizetype offset =
            start + (fields.bigEndian ? qFromBigEndian<quint32>(place) : qFromLittleEndian<quint32>(place));
        if (offset < file.size())
            files << file.sliced(offset);
    }
    return files;
}

bool hasGainMap(const Decoded &photo)
{
    return findGainMap(photo).has_value();
}

Result<> applyGainMap(Decoded &photo)
{
    const std::optional<Meaning> meaning = findGainMap(photo);
    if (!meaning)
        return {};
    const Result<Decoded> map = decodeJpeg({.bytes = meaning->file});
    if (!map)
        return fail(Error::Kind::Damaged, Text::tr("its gain map is damaged or cut off"));
    PK_TRY(gains, mapRows(map->image, Depth::Float, [&](std::span<Rgba> pixels) {
               for (Rgba &pixel : pixels) {
                   for (size_t channel = 0; channel < 3; ++channel)
                       pixel[channel] = float(meaning->gain(pixel[channel], channel));
               }
           }));
    Result<Image> bright = mapRows(photo.image, Depth::Float, {});
    PK_CHECK(bright);
    const TransferCurve curve = bright->colorSpace().curve;
    // Where a pixel's center lies among the map's.
    const auto onMap = [](int index, int count, int mapCount) {
        return std::clamp((index + 0.5) * mapCount / count - 0.5, 0., mapCount - 1.);
    };
    forEachBand(*bright, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            const double row = onMap(y, bright->height(), gains.height());
            const auto *above = reinterpret_cast<const Rgba *>(std::as_const(gains).row(int(row)));
            const auto *below = reinterpret_cast<const Rgba *>(std::as_const(gains).row(int(std::ceil(row))));
            auto *pixels = reinterpret_cast<Rgba *>(bright->row(y));
            for (int x = 0; x < bright->width(); ++x) {
                const double column = onMap(x, bright->width(), gains.width());
                const auto left = size_t(column), right = size_t(std::ceil(column));
                for (size_t channel = 0; channel < 3; ++channel) {
                    const auto along = [&](const Rgba *line) {
                        return line[left][channel]
                               + (line[right][channel] - line[left][channel]) * (column - double(left));
                    };
                    const double gain = along(above) + (along(below) - along(above)) * (row - std::floor(row));
                    const double light = (curve.toLinear(pixels[x][channel]) + meaning->before[channel]) * gain
                                         - meaning->after[channel];
                    pixels[x][channel] = float(curve.fromLinear(std::max(light, 0.)));
                }
            }
        }
    });
    photo.image = *bright;
    return {};
}

Result<Encoded> encodeUltraHdr(EncodeRequest request)
{
    const QByteArray map = describedMap(request.metadata.gainMap), container = containerXmp(map.size());
    QByteArray &xmp = request.metadata.xmp;
    xmp = xmp.isEmpty() ? container : mergedXmp(xmp, container);
    PK_TRY(photo, encodeJpeg(request));
    const qsizetype start = afterMetadata(photo.bytes), photoBytes = photo.bytes.size() + indexSegment(0, 0, 0).size();
    photo.bytes.insert(start, indexSegment(start, photoBytes, map.size())).append(map);
    return photo;
}

} // namespace pixkiln
