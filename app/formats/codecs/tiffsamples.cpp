#include "formats/codecs/tiffsamples.h"

#include "core/base/text.h"

#include <QFloat16>

#include <tiff.h>

#include <bit>
#include <cmath>

namespace pixkiln {
namespace {

/// libtiff leaves samples of 16, 24, 32 and 64 bits in the machine's byte order. Others are packed, highest bit first.
quint64 bitsAt(const uchar *row, size_t index, int bits)
{
    quint64 value = 0;
    if (bits % 8 == 0) {
        for (int byte = bits / 8 - 1; byte >= 0; --byte)
            value = value << 8 | row[index * bits / 8 + byte];
        return value;
    }
    const size_t start = index * bits, end = start + bits;
    for (size_t byte = start / 8; byte < (end + 7) / 8; ++byte)
        value = value << 8 | row[byte];
    return value >> (-end & 7) & ((quint64(1) << bits) - 1);
}

double floatOf(quint64 value, int bits)
{
    switch (bits) {
    case 16: return float(std::bit_cast<qfloat16>(quint16(value)));
    case 32: return std::bit_cast<float>(quint32(value));
    case 64: return std::bit_cast<double>(value);
    default: break;
    }
    // Photoshop's 24 bits: a sign, 7 of exponent and 16 of fraction.
    const int exponent = int(value >> 16 & 127);
    const double fraction = double(value & 0xffff) / 65536 + (exponent > 0);
    return std::ldexp(value >> 23 ? -fraction : fraction, std::max(exponent, 1) - 63);
}

double signedOf(quint64 value, int bits)
{
    return double(qint64(value << (64 - bits)) >> (64 - bits));
}

/// A sample in which white is 1.
double scaled(quint64 value, const TiffSamples &samples)
{
    const int bits = samples.bits;
    if (samples.format == SAMPLEFORMAT_IEEEFP)
        return floatOf(value, bits);
    if (samples.format == SAMPLEFORMAT_INT)
        return signedOf(value, bits) / double(~quint64() >> (65 - bits));
    return double(value) / double(~quint64() >> (64 - bits));
}

/// One of L*, a* and b*, in the range that convertFromLab() takes.
double scaledLab(quint64 value, int channel, const TiffSamples &samples)
{
    const double perUnit = std::ldexp(1, samples.bits - 8);
    if (samples.format == SAMPLEFORMAT_IEEEFP)
        return channel == 0 ? floatOf(value, samples.bits) / 100 : (floatOf(value, samples.bits) + 128) / 255;
    if (samples.photometric == PHOTOMETRIC_ICCLAB)
        return double(value) / perUnit / 255;
    const double share = double(value) / double(~quint64() >> (64 - samples.bits));
    if (channel == 0)
        return share;
    if (samples.photometric == PHOTOMETRIC_ITULAB) // a* spans 170 around 0, and b* 200 from -75.
        return ((channel == 1 ? 170 * (share - 128. / 255) : 200 * (share - 96. / 255)) + 128) / 255;
    return (signedOf(value, samples.bits) / perUnit + 128) / 255;
}

} // namespace

int TiffSamples::colors() const
{
    return photometric == PHOTOMETRIC_PALETTE || model() == ColorModel::Gray ? 1 : model() == ColorModel::Cmyk ? 4 : 3;
}

ColorModel TiffSamples::model() const
{
    if (photometric == PHOTOMETRIC_SEPARATED)
        return ColorModel::Cmyk;
    const bool isGray = photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE
                        || photometric == PHOTOMETRIC_MASK || photometric == PHOTOMETRIC_LOGL;
    return isGray ? ColorModel::Gray : ColorModel::Rgb;
}

Depth TiffSamples::depth() const
{
    if (format == SAMPLEFORMAT_IEEEFP && !isLab() && model() != ColorModel::Cmyk)
        return Depth::Float;
    const bool hasDeepPalette = std::ranges::any_of(palette, [](const auto &entry) {
        return std::ranges::any_of(entry, [](quint16 level) { return level % 257 != 0; });
    });
    return bits > 8 || isLab() || hasDeepPalette ? Depth::Bits16 : Depth::Bits8;
}

bool TiffSamples::isLab() const
{
    return photometric == PHOTOMETRIC_CIELAB || photometric == PHOTOMETRIC_ICCLAB || photometric == PHOTOMETRIC_ITULAB;
}

Result<> TiffSamples::checkSupported() const
{
    const auto refuse = [](const QString &cause) { return fail(Error::Kind::Unsupported, cause); };
    if (photometric > PHOTOMETRIC_ITULAB && photometric != PHOTOMETRIC_LOGL && photometric != PHOTOMETRIC_LOGLUV)
        return refuse(Text::tr("its colors are of kind %1, which is unknown").arg(photometric));
    if (format > SAMPLEFORMAT_VOID)
        return refuse(Text::tr("its samples are complex numbers"));
    const bool isFloat = format == SAMPLEFORMAT_IEEEFP;
    if (bits != 64
        && (isFloat ? bits != 16 && bits != 24 && bits != 32 : bits < 1 + (format == SAMPLEFORMAT_INT) || bits > 32))
        return refuse(Text::tr("its samples have %1 bits").arg(bits));
    if (count < colors())
        return refuse(Text::tr("it has %1 channels, too few for its kind of color").arg(count));
    if (photometric == PHOTOMETRIC_PALETTE && (bits > 16 || palette.size() != size_t(1) << bits))
        return fail(Error::Kind::Damaged, Text::tr("its palette is missing"));
    return {};
}

void TiffSamples::putRow(std::span<const uchar *const> planes, Decoded &decoded, int y) const
{
    const int channels = decoded.channels();
    const bool isPlain =
        photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_SEPARATED;
    const Depth deep = decoded.image.depth();
    if (isPlain && planes.size() == 1 && count == channels && bits == 8 * bytesPerSample(deep)
        && format == (deep == Depth::Float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT))
        return decoded.putRow(planes[0], y);

    const size_t width = decoded.image.width();
    const int colorCount = channels - decoded.hasAlpha;
    std::vector<float> row(width * channels);
    for (size_t x = 0; x < width; ++x) {
        const auto stored = [&](int sample) {
            return isPlanar ? bitsAt(planes[sample], x, bits) : bitsAt(planes[0], x * count + sample, bits);
        };
        for (int channel = 0; channel < channels; ++channel) {
            const double value = channel == colorCount                   ? scaled(stored(alpha), *this)
                                 : !palette.empty()                      ? palette[stored(0)][channel] / 65535.
                                 : isLab()                               ? scaledLab(stored(channel), channel, *this)
                                 : photometric == PHOTOMETRIC_MINISWHITE ? 1 - scaled(stored(channel), *this)
                                                                         : scaled(stored(channel), *this);
            row[x * channels + channel] = float(std::clamp(value, -1e38, 1e38));
        }
    }
    decoded.putScaledRow(row, y);
}

} // namespace pixkiln
