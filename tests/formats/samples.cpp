#include "samples.h"

#include <QMap>

#include <lcms2.h>

#include <cmath>

namespace pixkiln::test {
namespace {

enum FieldType : quint16 { Byte = 1, Ascii, Short, Long, Rational, SignedRational = 10 };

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
                         .first(field.type <= Ascii   ? 1
                                : field.type == Short ? 2
                                : field.type == Long  ? 4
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

QByteArray dngFile(QSize size, const Color &left, const Color &right, const Color &neutral, int orientation)
{
    constexpr qint64 black = 256, white = 16383;
    QByteArray mosaic;
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const Color &seen = x < size.width() / 2 ? left : right;
            const double light = std::array{seen.r * neutral.r, seen.g * neutral.g, seen.b * neutral.b}[x % 2 + y % 2];
            mosaic += littleEndian(quint16(std::lround(black + light * (white - black))));
        }
    }
    const auto fraction = [](double value) -> qint64 { return std::lround(value * 10000); };
    return tiffFile(
        {{254, {Long, {0}}},
         {256, {Long, {size.width()}}},
         {257, {Long, {size.height()}}},
         {258, {Short, {16}}},
         {259, {Short, {1}}},
         {262, {Short, {32803}}},
         {271, text("Test")},
         {272, text("Test sensor")},
         {274, {Short, {orientation}}},
         {277, {Short, {1}}},
         {278, {Long, {size.height()}}},
         {306, text("2021:03:04 05:06:07")},
         {33421, {Short, {2, 2}}},
         {33422, {Byte, {0, 1, 1, 2}}},
         {50706, {Byte, {1, 4, 0, 0}}},
         {50708, text("Test sensor")},
         {50714, {Long, {black}}},
         {50717, {Long, {white}}},
         {50721, {SignedRational, {32406, -15372, -4986, -9689, 18758, 415, 557, -2040, 10570}}}, // XYZ to sRGB
         {50728, {Rational, {fraction(neutral.r), fraction(neutral.g), fraction(neutral.b)}}},
         {50778, {Short, {21}}}},
        mosaic);
}

} // namespace pixkiln::test
