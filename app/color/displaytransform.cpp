#include "color/displaytransform.h"

#include "color/colorconvert.h"
#include "color/iccprofile.h"
#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "core/image/lut.h"
#include "platform/files.h"

#include <cstring>
#include <mutex>

namespace pixkiln {

namespace {

/// Samples the conversion from `space` to the display's profile into a packed LUT. Null if memory runs out.
Image sampledTable(const ColorSpace &space, const QByteArray &displayProfile)
{
    constexpr int side = 52; // Its entries fall on every fifth 8-bit level.
    const auto level = [](int index) { return quint16(index % side * 65535 / (side - 1)); };
    std::vector<std::array<quint16, 4>> pixels;
    pixels.reserve(size_t(side) * side * side);
    for (int i = 0; i < side * side * side; ++i)
        pixels.push_back({level(i), level(i / side), level(i / side / side), 65535});
    if (const auto transform = ProfileTransform::create(profileOf(space), displayProfile, Depth::Bits16))
        transform->apply(reinterpret_cast<uchar *>(pixels.data()), int(pixels.size()));
    Lut lut{.cube = {side}};
    for (const auto &[red, green, blue, alpha] : pixels)
        lut.cube.entries.push_back({float(red) / 65535, float(green) / 65535, float(blue) / 65535});
    return packLut(lut).value_or(Image());
}

} // namespace

Result<QByteArray> readDisplayProfile(const QString &path)
{
    constexpr qint64 mostBytes = 64 << 20;
    PK_TRY(icc, readSmallFile(path, mostBytes));
    if (!ProfileTransform::create(profileOf({}), icc, Depth::Bits8))
        return fail(Error::Kind::Damaged, Text::tr("%1: not an ICC profile of an RGB display").arg(path));
    return icc;
}

class DisplayTransform::Private
{
public:
    ColorSpace space;
    QByteArray profile;
    /// At most one of these two is set.
    std::optional<MatrixTransform> matrix;
    std::optional<ProfileTransform> byProfile;

    mutable std::once_flag tableIsMade;
    mutable Image table;
};

DisplayTransform::DisplayTransform(const ColorSpace &from, const QByteArray &displayProfile)
{
    const auto made = std::make_shared<Private>();
    m_private = made;
    const std::optional<ColorSpace> matrixDisplay = matrixSpace(displayProfile);
    if (!matrixDisplay && !displayProfile.isEmpty())
        made->byProfile = ProfileTransform::create(profileOf(from), displayProfile, Depth::Bits8);
    if (made->byProfile) {
        // Index the table with sRGB-encoded values, so that its entries are perceptually even, also for a linear
        // picture.
        made->space = {.name = from.name, .toXyz = from.toXyz};
        made->profile = displayProfile;
        return;
    }
    made->space = matrixDisplay.value_or(ColorSpace());
    if (!sameColors(from, made->space))
        made->matrix = MatrixTransform(from, made->space);
}

bool DisplayTransform::isIdentity() const
{
    return !m_private->matrix && !m_private->byProfile;
}

ColorSpace DisplayTransform::space() const
{
    return m_private->space;
}

Image DisplayTransform::table() const
{
    if (m_private->byProfile)
        std::call_once(m_private->tableIsMade,
                       [&] { m_private->table = sampledTable(m_private->space, m_private->profile); });
    return m_private->table;
}

QImage DisplayTransform::apply(const Image &frame) const
{
    if (frame.isNull() || isIdentity())
        return toQImage(frame).convertToFormat(QImage::Format_ARGB32);

    const std::optional<MatrixTransform> &matrix = m_private->matrix;
    const std::optional<ProfileTransform> &byProfile = m_private->byProfile;
    if (frame.depth() != Depth::Bits8 && matrix) {
        const Result<Image> shown =
            mapRows(frame, Depth::Bits8, [&transform = *matrix](std::span<Rgba> pixels) { transform.apply(pixels); });
        return shown ? toQImage(*shown) : QImage();
    }

    const QImage in = toQImage(frame).convertToFormat(QImage::Format_ARGB32);
    QImage out(in.size(), QImage::Format_ARGB32);
    if (out.isNull())
        return out;
    uchar *const bits = out.bits();
    forEachBand(frame, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            const auto *pixels = reinterpret_cast<const quint32 *>(in.constScanLine(y));
            uchar *row = bits + y * out.bytesPerLine();
            if (matrix) {
                matrix->apply(pixels, reinterpret_cast<quint32 *>(row), in.width());
            } else if (byProfile) {
                std::memcpy(row, pixels, in.width() * sizeof *pixels);
                byProfile->apply(row, in.width());
            }
        }
    });
    return out;
}

} // namespace pixkiln
