#include "color/displaytransform.h"

#include "color/colorconvert.h"
#include "color/iccprofile.h"
#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "platform/files.h"

#include <cstring>

namespace pixkiln {

Result<QByteArray> readDisplayProfile(const QString &path)
{
    constexpr qint64 mostBytes = 64 << 20;
    PK_TRY(icc, readSmallFile(path, mostBytes));
    if (!ProfileTransform::create(profileOf({}), icc, Depth::Bits8))
        return fail(Error::Kind::Damaged, Text::tr("%1: not an ICC profile of an RGB display").arg(path));
    return icc;
}

/// One of the two is set.
class DisplayTransform::Private
{
public:
    std::optional<MatrixTransform> matrix;
    std::optional<ProfileTransform> table;
};

DisplayTransform::DisplayTransform(const ColorSpace &from, const QByteArray &displayProfile)
{
    const std::optional<ColorSpace> matrixDisplay = matrixSpace(displayProfile);
    if (!matrixDisplay && !displayProfile.isEmpty()) {
        if (auto table = ProfileTransform::create(profileOf(from), displayProfile, Depth::Bits8)) {
            m_private = std::make_shared<const Private>(Private{.table = std::move(table)});
            return;
        }
    }
    const ColorSpace display = matrixDisplay.value_or(ColorSpace());
    if (!sameColors(from, display))
        m_private = std::make_shared<const Private>(Private{.matrix = MatrixTransform(from, display)});
}

QImage DisplayTransform::apply(const Image &frame) const
{
    if (frame.isNull() || isIdentity())
        return toQImage(frame).convertToFormat(QImage::Format_ARGB32);

    const auto &[matrix, table] = *m_private;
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
    forEachBand(frame, [&, &matrix = matrix, &table = table](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            const auto *pixels = reinterpret_cast<const quint32 *>(in.constScanLine(y));
            uchar *row = bits + y * out.bytesPerLine();
            if (matrix) {
                matrix->apply(pixels, reinterpret_cast<quint32 *>(row), in.width());
            } else if (table) {
                std::memcpy(row, pixels, in.width() * sizeof *pixels);
                table->apply(row, in.width());
            }
        }
    });
    return out;
}

} // namespace pixkiln
