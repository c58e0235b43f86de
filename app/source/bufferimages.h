#pragma once

#include <QMap>
#include <QString>

#include <optional>

namespace pixkiln {

struct BufferImageSource {
    QString text;
    QMap<QString, QList<bool>> isImage; ///< For each argument of each kernel.
};

/// Rewrites kernels to take each image2d_t as a buffer, for kernels/engine/images.cl. After its own arguments, a kernel
/// then takes an int4 for each image, with the width, height and format. A sampler becomes a uint.
///
///     kernel void f(read_only image2d_t in)  →  kernel void f(global uchar *pk_pixels_in, int4 pk_shape_in)
///     {                                         { PkInputImage in = {pk_pixels_in, pk_shape_in.x, …};
///
/// There is no result if the source has other kinds of image, or hides one in a macro or a typedef.
std::optional<BufferImageSource> withBufferImages(const QString &source);

} // namespace pixkiln
