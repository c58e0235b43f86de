#include "color/displaytransform.h"

#include "color/colorconvert.h"
#include "color/qimagebridge.h"
#include "core/image/lut.h"

#include <mutex>

namespace pixkiln {
namespace {

constexpr int side = DisplayProfile::tableSide;

/// Null if memory runs out.
Image packed(const Image &table)
{
    Lut lut{.cube = {side}};
    std::vector<Rgba> row(table.width());
    for (int blue = 0; blue < side; ++blue) {
        loadRow(table, blue, row);
        for (const Rgba &entry : row)
            lut.cube.entries.push_back({entry[0], entry[1], entry[2]});
    }
    return packLut(lut).value_or(Image());
}

/// Interpolates between the eight entries around the color.
void lookUp(const Image &table, Rgba &pixel)
{
    std::array<int, 3> low{};
    std::array<float, 3> beyond{};
    for (size_t channel = 0; channel < 3; ++channel) {
        const float place = std::min(std::max(0.f, pixel[channel]), 1.f) * (side - 1);
        low[channel] = std::min(int(place), side - 2);
        beyond[channel] = place - float(low[channel]);
        pixel[channel] = 0;
    }
    for (int corner = 0; corner < 8; ++corner) {
        std::array<int, 3> at = low;
        float weight = 1.f / 65535;
        for (size_t channel = 0; channel < 3; ++channel) {
            const int isHigh = corner >> channel & 1;
            at[channel] += isHigh;
            weight *= isHigh ? beyond[channel] : 1 - beyond[channel];
        }
        const quint16 *entry = reinterpret_cast<const quint16 *>(table.row(at[2])) + 4 * (at[0] + side * at[1]);
        for (size_t channel = 0; channel < 3; ++channel)
            pixel[channel] += weight * float(entry[channel]);
    }
}

} // namespace

class DisplayTransform::Private
{
public:
    Private(const ColorSpace &from, const DisplayProfile &to) : display(to)
    {
        if (!to.table.isNull() || !sameColors(from, to.space))
            matrix.emplace(from, to.space);
    }

    DisplayProfile display;
    std::optional<MatrixTransform> matrix;

    mutable std::once_flag isPacked;
    mutable Image packedTable;
};

DisplayTransform::DisplayTransform(const ColorSpace &from, const DisplayProfile &display)
    : m_private(std::make_shared<Private>(from, display))
{
}

bool DisplayTransform::isIdentity() const
{
    return !m_private->matrix;
}

ColorSpace DisplayTransform::space() const
{
    return m_private->display.space;
}

Image DisplayTransform::table() const
{
    if (const Image &table = m_private->display.table; !table.isNull())
        std::call_once(m_private->isPacked, [&] { m_private->packedTable = packed(table); });
    return m_private->packedTable;
}

QImage DisplayTransform::apply(const Image &frame) const
{
    const std::optional<MatrixTransform> &conversion = m_private->matrix;
    if (frame.isNull() || !conversion)
        return toQImage(frame).convertToFormat(QImage::Format_ARGB32);

    const MatrixTransform &matrix = *conversion;
    const Image &table = m_private->display.table;
    if (frame.depth() != Depth::Bits8 || !table.isNull()) {
        const Result<Image> shown = mapRows(frame, Depth::Bits8, [&](std::span<Rgba> pixels) {
            matrix.apply(pixels);
            for (Rgba &pixel : table.isNull() ? std::span<Rgba>() : pixels)
                lookUp(table, pixel);
        });
        return shown ? toQImage(*shown) : QImage();
    }

    QImage out(frame.size(), QImage::Format_ARGB32);
    if (out.isNull())
        return out;
    uchar *const bits = out.bits();
    forEachBand(frame, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            matrix.apply(reinterpret_cast<const quint32 *>(frame.row(y)),
                         reinterpret_cast<quint32 *>(bits + y * out.bytesPerLine()), frame.width());
    });
    return out;
}

} // namespace pixkiln
