#include "samples.h"

#include <QMap>
#include <QtEndian>

#include <lcms2.h>
#include <zlib.h>

#include <cmath>

namespace pixkiln::test {
namespace {

enum FieldType : quint16 { Byte = 1, Ascii, Short, Long, Rational, Undefined = 7, SignedRational = 10 };

struct Field {
    FieldType type;
    QList<qint64> values; ///< Fractions in ten-thousandths.
};

template <typename... Values>
QByteArray littleEndian(Values... values)
{
    QByteArray bytes;
    (bytes.append(reinterpret_cast<const char *>(&values), sizeof values), ...);
    return bytes;
}

template <typename... Values>
QByteArray bigEndian(Values... values)
{
    return littleEndian(qToBigEndian(values)...);
}

QByteArray pngChunk(const QByteArray &type, const QByteArray &content)
{
    const QByteArray body = type + content;
    return bigEndian(quint32(content.size())) + body
           + bigEndian(quint32(crc32(0, reinterpret_cast<const uchar *>(body.constData()), uInt(body.size()))));
}

/// The header, the directory, its long values, and one strip.
QByteArray tiffFile(QMap<quint16, Field> fields, const QByteArray &strip)
{
    constexpr qint64 stripOffset = 1024;
    fields[273] = {Long, {stripOffset}};
    fields[279] = {Long, {strip.size()}};
    QByteArray file = "II" + littleEndian(quint16(42), quint32(8), quint16(fields.size())), longValues;
    for (const auto &[tag, field] : fields.asKeyValueRange()) {
        QByteArray bytes;
        for (const qint64 value : field.values) {
            bytes += littleEndian(qint32(value), qint32(10000))
                         .first(field.type <= Ascii || field.type == Undefined ? 1
                                : field.type == Short                          ? 2
                                : field.type == Long                           ? 4
                                                                               : 8);
        }
        file += littleEndian(tag, field.type, quint32(field.values.size()));
        file += bytes.size() <= 4 ? bytes.leftJustified(4, '\0')
                                  : littleEndian(quint32(14 + 12 * fields.size() + longValues.size()));
        if (bytes.size() > 4)
            longValues += bytes.leftJustified(bytes.size() + bytes.size() % 2, '\0');
    }
    return (file + littleEndian(quint32(0)) + longValues).leftJustified(stripOffset, '\0') + strip;
}

Field text(const QByteArray &value)
{
    return {Ascii, QList<qint64>(value.constData(), value.constData() + value.size() + 1)};
}

/// A list of DNG opcodes with one gain map, whose grid has a point in each corner.
Field shadingOpcodes(QSize size, const QList<float> &gains)
{
    QByteArray map = bigEndian(0, 0, size.height(), size.width(), 0, 1, 1, 1, 2, 2, 1., 1., 0., 0., 1);
    for (const float gain : gains)
        map += bigEndian(gain);
    const QByteArray list = bigEndian(1, 9, 0x01030000, 0, int(map.size())) + map;
    return {Undefined, QList<qint64>(list.begin(), list.end())};
}

} // namespace

QByteArray iccProfile(Profile profile)
{
    const cmsCIExyY d65{0.3127, 0.3290, 1};
    cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
    if (profile == Profile::DisplayP3)
        primaries = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
    else if (profile == Profile::AdobeRgb || profile == Profile::SampledCurve)
        primaries.Green = {0.21, 0.71, 1};

    const auto curve = [&](int channel) {
        constexpr std::array srgb{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
        std::array<cmsUInt16Number, 1024> table{};
        for (size_t index = 0; index < table.size(); ++index)
            table[index] = cmsUInt16Number(std::lround(65535 * std::pow(double(index) / 1023, 1.8)));
        switch (profile) {
        case Profile::AdobeRgb: return cmsBuildGamma(nullptr, 563. / 256);
        case Profile::Linear: return cmsBuildGamma(nullptr, 1);
        case Profile::Gray18:
        case Profile::SampledCurve: return cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data());
        case Profile::CurvePerChannel: return cmsBuildGamma(nullptr, 1.6 + 0.4 * channel);
        default: return cmsBuildParametricToneCurve(nullptr, 4, srgb.data());
        }
    };
    std::array curves{curve(0), curve(1), curve(2)};
    cmsHPROFILE handle = profile == Profile::Gray18 ? cmsCreateGrayProfile(cmsD50_xyY(), curves[0])
                                                    : cmsCreateRGBProfile(&d65, &primaries, curves.data());
    cmsFreeToneCurveTriple(curves.data());
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(handle, nullptr, &size);
    QByteArray bytes(size, 0);
    cmsSaveProfileToMem(handle, bytes.data(), &size);
    cmsCloseProfile(handle);
    return bytes.replace(24, 12, QByteArray::fromHex("07e400010001000000000000")); // The same date each time.
}

QByteArray premultipliedFloatTiff(const QList<float> &samples)
{
    return tiffFile({{256, {Long, {samples.size() / 4}}},
                     {257, {Long, {1}}},
                     {258, {Short, {32, 32, 32, 32}}},
                     {259, {Short, {1}}},
                     {262, {Short, {2}}},
                     {277, {Short, {4}}},
                     {278, {Long, {1}}},
                     {338, {Short, {1}}},
                     {339, {Short, {3, 3, 3, 3}}}},
                    QByteArray(reinterpret_cast<const char *>(samples.data()), samples.size() * 4));
}

QByteArray plainTiff(const TiffLayout &layout, const QByteArray &row)
{
    QMap<quint16, Field> fields{{256, {Long, {layout.width}}},
                                {257, {Long, {1}}},
                                {258, {Short, QList<qint64>(layout.samples, layout.bits)}},
                                {259, {Short, {1}}},
                                {262, {Short, {layout.photometric}}},
                                {277, {Short, {layout.samples}}},
                                {278, {Long, {1}}},
                                {339, {Short, QList<qint64>(layout.samples, layout.format)}}};
    if (!layout.extraSamples.isEmpty())
        fields[338] = {Short, layout.extraSamples};
    return tiffFile(fields, row);
}

QByteArray withChunk(const QByteArray &png, const QByteArray &type, const QByteArray &content)
{
    constexpr qsizetype headerEnd = 33;
    return QByteArray(png).insert(headerEnd, pngChunk(type, content));
}

QByteArray flatPng(int red, int green, int blue)
{
    const QByteArray row = '\0' + bigEndian(quint8(red), quint8(green), quint8(blue)).repeated(4);
    return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR", QByteArray::fromHex("00000004000000040802000000"))
           + pngChunk("IDAT", qCompress(row.repeated(4)).sliced(4)) + pngChunk("IEND", {});
}

QByteArray psdFile(const QByteArray &pixel, bool transparency, bool hasMergedPicture)
{
    const auto counted = [](const QByteArray &content) { return bigEndian(quint32(content.size())) + content; };
    const QByteArray header =
        "8BPS" + QByteArray::fromHex("0001 000000000000 0004 00000001 00000001 0008 0003") + counted({});
    const QByteArray version = "8BIM" + bigEndian(quint16(1057), quint16(0))
                               + counted(bigEndian(quint32(1), quint8(hasMergedPicture), quint8(0)));
    const QByteArray layers = counted(bigEndian(qint16(transparency ? -1 : 1))) + counted({});
    return header + counted(version) + counted(layers) + bigEndian(quint16(0)) + pixel;
}

QByteArray exrFile(const QMap<QByteArray, float> &channels)
{
    const auto bytes = [](auto value) { return QByteArray(reinterpret_cast<const char *>(&value), sizeof value); };
    const auto attribute = [&](const QByteArray &name, const QByteArray &type, const QByteArray &value) {
        return name + '\0' + type + '\0' + bytes(qint32(value.size())) + value;
    };
    QByteArray list, row;
    for (const auto &[name, value] : channels.asKeyValueRange()) {
        list += name + '\0' + bytes(2) + bytes(0) + bytes(1) + bytes(1); // Floats, not subsampled.
        row += bytes(value);
    }
    const QByteArray header =
        QByteArray::fromHex("762f3101 02000000") + attribute("channels", "chlist", list + '\0')
        + attribute("compression", "compression", QByteArray(1, 0))
        + attribute("dataWindow", "box2i", QByteArray(16, 0)) + attribute("displayWindow", "box2i", QByteArray(16, 0))
        + attribute("lineOrder", "lineOrder", QByteArray(1, 0)) + attribute("pixelAspectRatio", "float", bytes(1.f))
        + attribute("screenWindowCenter", "v2f", QByteArray(8, 0)) + attribute("screenWindowWidth", "float", bytes(1.f))
        + '\0';
    return header + bytes(qint64(header.size() + 8)) + bytes(0) + bytes(qint32(row.size())) + row;
}

QByteArray withDoubleReference(QByteArray heif)
{
    // The changed index goes to the end, so that no offset changes.
    const qsizetype start = heif.indexOf("meta") - 4;
    QByteArray meta = heif.mid(start, qFromBigEndian<quint32>(heif.constData() + start));
    heif.replace(start + 4, 4, "free");
    const qsizetype reference = meta.indexOf("cdsc") - 4;
    meta.replace(reference + 10, 2, bigEndian(quint16(2)));
    meta.insert(reference + 12, meta.mid(reference + 12, 2));
    for (const qsizetype box : {qsizetype(0), meta.indexOf("iref") - 4, reference})
        qToBigEndian(qFromBigEndian<quint32>(meta.constData() + box) + 2, meta.data() + box);
    return heif + meta;
}

QByteArray dngFile(const Shot &shot)
{
    constexpr qint64 black = 1024, white = 64000;
    const QSize size = shot.size;
    const QByteArray colors = "RGB";
    QByteArray samples;
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const Color seen = shot.light(x, y);
            const std::array light{seen.r * shot.neutral.r, seen.g * shot.neutral.g, seen.b * shot.neutral.b};
            for (int channel = 0; channel < 3; ++channel) {
                if (shot.pattern.isEmpty() || shot.pattern[x % 2 + y % 2 * 2] == colors[channel])
                    samples += littleEndian(
                        quint16(std::clamp<qint64>(std::lround(black + light[channel] * (white - black)), 0, white)));
            }
        }
    }
    const auto fraction = [](double value) -> qint64 { return std::lround(value * 10000); };
    const qsizetype channels = shot.pattern.isEmpty() ? 3 : 1;
    QMap<quint16, Field> fields{
        {254, {Long, {0}}},
        {256, {Long, {size.width()}}},
        {257, {Long, {size.height()}}},
        {258, {Short, QList<qint64>(channels, 16)}},
        {259, {Short, {1}}},
        {262, {Short, {channels == 3 ? 34892 : 32803}}},
        {271, text("Test")},
        {272, text("Test sensor")},
        {274, {Short, {shot.orientation}}},
        {277, {Short, {channels}}},
        {278, {Long, {size.height()}}},
        {306, text("2021:03:04 05:06:07")},
        {34855, {Short, {shot.iso}}},
        {50706, {Byte, {1, 4, 0, 0}}},
        {50708, text("Test sensor")},
        {50714, {Long, QList<qint64>(channels, black)}},
        {50717, {Long, QList<qint64>(channels, white)}},
        {50721, {SignedRational, {32406, -15372, -4986, -9689, 18758, 415, 557, -2040, 10570}}}, // XYZ to sRGB
        {50728, {Rational, {fraction(shot.neutral.r), fraction(shot.neutral.g), fraction(shot.neutral.b)}}},
        {50730, {SignedRational, {fraction(shot.baselineExposure)}}},
        {50778, {Short, {21}}}};
    for (const char color : shot.pattern) {
        fields[33421] = {Short, {2, 2}};
        fields[33422].type = Byte;
        fields[33422].values << colors.indexOf(color);
    }
    if (!shot.crop.isEmpty()) {
        fields[50719] = {Long, {shot.crop.x(), shot.crop.y()}};
        fields[50720] = {Long, {shot.crop.width(), shot.crop.height()}};
    }
    if (!shot.shading.isEmpty())
        fields[51009] = shadingOpcodes(size, shot.shading);
    return tiffFile(fields, samples);
}

QByteArray dngOf(const Image &photo)
{
    const auto light = [&](int x, int y) {
        const auto linear = [](double value) { return 0.7 * TransferCurve().toLinear(value); };
        const Color stored = photo.pixel(x, y);
        return Color{linear(stored.r), linear(stored.g), linear(stored.b)};
    };
    return dngFile({photo.size(), light, {0.5, 1, 0.7}});
}

QByteArray dngFile(QSize size, const Color &left, const Color &right, const Color &neutral, int orientation)
{
    return dngFile({size, [&](int x, int) { return x < size.width() / 2 ? left : right; }, neutral, orientation});
}

} // namespace pixkiln::test
