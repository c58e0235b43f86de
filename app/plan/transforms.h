#pragma once

#include "core/base/matrix3.h"

#include <QSizeF>

#include <algorithm>
#include <cmath>

// Helpers for matrices that map output positions to input positions.

namespace pixkiln {

inline Matrix3 scalingBetween(QSizeF from, QSizeF to)
{
    return Matrix3::scaling(to.width() / from.width(), to.height() / from.height());
}

inline bool isAffine(const Matrix3 &matrix)
{
    return matrix.m[6] == 0 && matrix.m[7] == 0 && matrix.m[8] == 1;
}

/// Whether `matrix` is a shift by whole pixels, possibly with a flip or a quarter turn.
inline bool movesWholePixels(const Matrix3 &matrix)
{
    const auto &m = matrix.m;
    return isAffine(matrix) && std::ranges::all_of(m, [](double entry) { return entry == std::round(entry); })
           && std::hypot(m[0], m[3]) == 1 && std::hypot(m[1], m[4]) == 1;
}

/// How many input pixels the longer side of an output pixel spans.
inline double stretchOf(const Matrix3 &matrix)
{
    return std::max(std::hypot(matrix.m[0], matrix.m[3]), std::hypot(matrix.m[1], matrix.m[4]));
}

} // namespace pixkiln
