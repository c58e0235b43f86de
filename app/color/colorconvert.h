#pragma once

#include "core/image/pixels.h"

namespace pixkiln {

/// Converts `image` to `space` and `depth`. The result shares the pixels of `image` if their values do not change.
Result<Image> convertImage(const Image &image, const ColorSpace &space, Depth depth);

/// Converts a gray picture of whole numbers between two profiles, of which one is gray. The result has `depth`, and
/// keeps the color space of `image`.
Result<Image> convertGray(const Image &image, const QByteArray &from, const QByteArray &to, Depth depth);

/// Converts between two matrix-based color spaces, using lookup tables instead of pow().
class MatrixTransform
{
public:
    MatrixTransform(const ColorSpace &from, const ColorSpace &to);

    /// Accurate to one 16-bit level. Values outside 0 to 1 are not clipped.
    void apply(std::span<Rgba> pixels) const;
    /// The fast path for 8-bit pixels.
    void apply(const quint32 *in, quint32 *out, int count) const;

private:
    static constexpr int steps = 4096;

    float toLinear(float value) const;
    float fromLinear(float light) const;

    TransferCurve m_from, m_to;
    std::array<Rgba, 3> m_columns{};
    std::vector<float> m_decoded; ///< Linear light, indexed by the encoded value.
    std::vector<float> m_encoded; ///< The encoded value, indexed by sqrt(linear light) for finer steps in the shadows.
    /// The contribution of each 8-bit level of red, green and blue to the result's linear light.
    std::vector<Rgba> m_lightOfByte;
    std::vector<quint8> m_byteOfRoot; ///< m_encoded, rounded to 8 bits.
};

} // namespace pixkiln
