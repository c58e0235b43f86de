#include "color/colorconvert.h"

#include "color/iccprofile.h"
#include "core/base/text.h"

namespace pixkiln {
namespace {

/// `position` must be at least 0 and less than the last index.
float interpolate(const std::vector<float> &table, float position)
{
    const auto index = size_t(position);
    return table[index] + (table[index + 1] - table[index]) * (position - float(index));
}

} // namespace

MatrixTransform::MatrixTransform(const ColorSpace &from, const ColorSpace &to) : m_from(from.curve), m_to(to.curve)
{
    const Matrix3 matrix = to.toXyz.inverted().value_or(Matrix3()) * from.toXyz;
    for (size_t column = 0; column < 3; ++column) {
        m_columns[column] = {float(matrix.m[column]), float(matrix.m[3 + column]), float(matrix.m[6 + column]), 0};
        for (int level = 0; level < 256; ++level) {
            const auto light = float(m_from.toLinear(level / 255.));
            const Rgba &weights = m_columns[column];
            m_lightOfByte.push_back({weights[0] * light, weights[1] * light, weights[2] * light, 0});
        }
    }
    for (int step = 0; step <= steps + 1; ++step) {
        const double position = double(step) / steps, value = m_to.fromLinear(position * position);
        m_decoded.push_back(float(m_from.toLinear(position)));
        m_encoded.push_back(float(value));
        m_byteOfRoot.push_back(quint8(std::lround(std::clamp(value, 0., 1.) * 255)));
    }
}

float MatrixTransform::toLinear(float value) const
{
    return value >= 0 && value <= 1 ? interpolate(m_decoded, value * steps) : float(m_from.toLinear(value));
}

float MatrixTransform::fromLinear(float light) const
{
    return light >= 0 && light <= 1 ? interpolate(m_encoded, std::sqrt(light) * steps) : float(m_to.fromLinear(light));
}

void MatrixTransform::apply(std::span<Rgba> pixels) const
{
    for (Rgba &pixel : pixels) {
        const float r = toLinear(pixel[0]), g = toLinear(pixel[1]), b = toLinear(pixel[2]);
        for (size_t channel = 0; channel < 3; ++channel)
            pixel[channel] =
                fromLinear(m_columns[0][channel] * r + m_columns[1][channel] * g + m_columns[2][channel] * b);
    }
}

void MatrixTransform::apply(const quint32 *in, quint32 *out, int count) const
{
    const Rgba *light = m_lightOfByte.data();
    const quint8 *bytes = m_byteOfRoot.data();
    for (int x = 0; x < count; ++x) {
        const quint32 pixel = in[x];
        const Rgba &r = light[pixel >> 16 & 255], &g = light[256 + (pixel >> 8 & 255)], &b = light[512 + (pixel & 255)];
        const auto level = [&](size_t channel) -> quint32 {
            const float sum = std::abs(std::min(std::max(0.f, r[channel] + g[channel] + b[channel]), 1.f));
            return bytes[int(std::sqrt(sum) * steps + 0.5f)]; // NOLINT(bugprone-incorrect-roundings): never negative
        };
        out[x] = (pixel & 0xff000000) | level(0) << 16 | level(1) << 8 | level(2);
    }
}

Result<Image> convertGray(const Image &image, const QByteArray &from, const QByteArray &to, Depth depth)
{
    const auto transform = ProfileTransform::create(from, to, Depth::Bits16);
    if (!transform)
        return fail(Error::Kind::Damaged, Text::tr("the gray profile is damaged"));
    constexpr int white = 65535;
    std::vector<std::array<quint16, 4>> levels(white + 1);
    for (size_t level = 0; level < levels.size(); ++level)
        levels[level].fill(quint16(level));
    transform->apply(reinterpret_cast<uchar *>(levels.data()), int(levels.size()));
    return mapRows(image, depth, [&](std::span<Rgba> pixels) {
        for (Rgba &pixel : pixels)
            pixel[0] = pixel[1] = pixel[2] = float(levels[qRound(pixel[1] * white)][0]) / white;
    });
}

Result<Image> convertImage(const Image &image, const ColorSpace &space, Depth depth)
{
    Result<Image> result = image;
    if (!sameColors(image.colorSpace(), space)) {
        const MatrixTransform transform(image.colorSpace(), space);
        result = mapRows(image, depth, [&](std::span<Rgba> pixels) { transform.apply(pixels); });
    } else if (depth != image.depth()) {
        result = mapRows(image, depth, {});
    }
    if (result)
        result->setColorSpace(space);
    return result;
}

} // namespace pixkiln
