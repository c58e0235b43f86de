#include "color/qimagebridge.h"

#include "color/iccprofile.h"

#include <QColorSpace>

#include <cstring>

namespace pixkiln {
namespace {

QImage::Format formatOf(Depth depth)
{
    return depth == Depth::Bits8    ? QImage::Format_ARGB32
           : depth == Depth::Bits16 ? QImage::Format_RGBA64
                                    : QImage::Format_RGBA32FPx4;
}

Depth depthOf(const QImage &picture)
{
    const QPixelFormat format = picture.pixelFormat();
    if (format.typeInterpretation() == QPixelFormat::FloatingPoint)
        return Depth::Float;
    return format.redSize() > 8 ? Depth::Bits16 : Depth::Bits8;
}

} // namespace

QImage toQImage(const Image &image)
{
    if (image.isNull())
        return {};
    using Owner = std::shared_ptr<SharedMemory>;
    return {image.row(0),
            image.width(),
            image.height(),
            image.stride(),
            formatOf(image.depth()),
            [](void *owner) { delete static_cast<Owner *>(owner); },
            new Owner(image.memory())};
}

Result<Image> fromQImage(const QImage &picture)
{
    const Depth depth = depthOf(picture);
    PK_TRY(image, Image::create(picture.size(), depth));
    QImage converted = picture.convertToFormat(formatOf(depth));
    if (picture.colorSpace().isValid()) {
        if (const auto space = matrixSpace(picture.colorSpace().iccProfile()))
            image.setColorSpace(*space);
        else
            converted.convertToColorSpace(QColorSpace::SRgb);
    } else if (depth == Depth::Float) {
        image.setColorSpace(linearSrgb());
    }
    if (converted.isNull())
        return fail(Error::Kind::Limit, qt_error_string(ENOMEM));

    for (int y = 0; y < image.height(); ++y)
        std::memcpy(image.row(y), converted.constScanLine(y), size_t(image.width()) * bytesPerPixel(depth));
    image.setKnownOpaque(!picture.hasAlphaChannel() || !image.hasTransparency());
    return image;
}

} // namespace pixkiln
