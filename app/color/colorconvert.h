#pragma once

#include "core/image/pixels.h"

namespace pixkiln {

/// The same colors in `space`, at `depth`. It shares the pixels of `image` if their values do not change.
Result<Image> convertImage(const Image &image, const ColorSpace &space, Depth depth);

/// Converts between two matrix spaces, with tables in place of powers.
class MatrixTransform
{
public:
    MatrixTransform(const ColorSpace &from, const ColorSpace &to);

    /// Good to a 16-bit level. Values outside 0 to 1 survive.
    void apply(std::span<Rgba> pixels) const;
    /// The fast path for 8-bit pixels.
    void apply(const quint32 *in, quint32 *out, int count) const;

private:
    static constexpr int steps = 4096;

    float toLinear(float value) const;
    float fromLinear(float light) const;

    TransferCurve m_from, m_to;
    std::array<Rgba, 3> m_columns{};
    std::vector<float> m_decoded; ///< Light, by value.
    std::vector<float>
        m_encoded; ///< Value, by the square root of light, which spends the entries where eyes need them.
    std::vector<Rgba> m_lightOfByte; ///< What each of the 256 levels of red, green and blue adds to the result's light.
    std::vector<quint8> m_byteOfRoot; ///< m_encoded, rounded.
};

} // namespace pixkiln
