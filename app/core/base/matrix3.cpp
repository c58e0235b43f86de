#include "core/base/matrix3.h"

#include <algorithm>
#include <cmath>

namespace pixkiln {

Matrix3 Matrix3::operator*(const Matrix3 &other) const
{
    Matrix3 product{{}};
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            for (int k = 0; k < 3; ++k)
                product.m[row * 3 + column] += m[row * 3 + k] * other.m[k * 3 + column];
    return product;
}

std::array<double, 3> Matrix3::operator*(const std::array<double, 3> &vector) const
{
    const auto row = [&](int at) { return m[at] * vector[0] + m[at + 1] * vector[1] + m[at + 2] * vector[2]; };
    return {row(0), row(3), row(6)};
}

std::optional<Matrix3> Matrix3::inverted() const
{
    const auto at = [&](int row, int column) { return m[row % 3 * 3 + column % 3]; };
    Matrix3 inverse;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            inverse.m[column * 3 + row] =
                at(row + 1, column + 1) * at(row + 2, column + 2) - at(row + 1, column + 2) * at(row + 2, column + 1);
    const double determinant = m[0] * inverse.m[0] + m[1] * inverse.m[3] + m[2] * inverse.m[6];
    if (!std::isnormal(determinant))
        return std::nullopt;
    for (double &entry : inverse.m)
        entry /= determinant;
    return inverse;
}

QPointF Matrix3::map(QPointF point) const
{
    const auto [x, y, w] = *this * std::array{point.x(), point.y(), 1.0};
    return {x / w, y / w};
}

std::optional<QRectF> Matrix3::mapBounds(const QRectF &rect) const
{
    QPointF low(INFINITY, INFINITY), high = -low;
    for (const QPointF corner : {rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()}) {
        if (m[6] * corner.x() + m[7] * corner.y() + m[8] < 1e-6)
            return std::nullopt;
        const QPointF mapped = map(corner);
        low = {std::min(low.x(), mapped.x()), std::min(low.y(), mapped.y())};
        high = {std::max(high.x(), mapped.x()), std::max(high.y(), mapped.y())};
    }
    return QRectF(low, high);
}

} // namespace pixkiln
