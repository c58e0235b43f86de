#pragma once

#include <QPointF>
#include <QRectF>

#include <array>
#include <optional>

namespace pixkiln {

/// A 3 × 3 matrix that multiplies column vectors: a color conversion, or a projective map of the plane.
struct Matrix3 {
    std::array<double, 9> m{1, 0, 0, 0, 1, 0, 0, 0, 1}; ///< Row by row.

    static Matrix3 scaling(double x, double y) { return {{x, 0, 0, 0, y, 0, 0, 0, 1}}; }

    /// The product, which applies `other` first and then this matrix.
    Matrix3 operator*(const Matrix3 &other) const;
    std::array<double, 3> operator*(const std::array<double, 3> &vector) const;
    bool operator==(const Matrix3 &) const = default;

    std::optional<Matrix3> inverted() const;
    QPointF map(QPointF point) const;
    /// The bounding box of the mapped rectangle, or nothing if a perspective map sends part of it to infinity.
    std::optional<QRectF> mapBounds(const QRectF &rect) const;
};

} // namespace pixkiln
