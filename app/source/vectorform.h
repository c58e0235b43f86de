#pragma once

#include <QString>

#include <optional>

namespace pixkiln {

/// Rewrites the function `entry` so that one call computes sixteen neighboring pixels. A CPU's compiler does that by
/// itself only after it has unrolled every loop, which takes minutes for a large radius. In this form the loops stay.
///
///     float sum = 0, n = 1.f / k.radius;               float16 sum = 0, n = 1.f / k.radius;
///     for (int x = 0; x < k.radius; ++x)          →    for (int x = 0; x < k.radius; ++x)
///         sum += n * sample(in, x, 0).r;                   sum += n * pk_sample_pixels(in, x, 0).r;
///
/// `helpers` are functions that `source` may call. The result has only what `entry` needs of both, and goes with
/// kernels/engine/vectors.cl. There is none if the function has no loop that is left to the compiler, or if the sixteen
/// pixels might take different paths through it. A result either means the same as the original or does not compile.
std::optional<QString> vectorForm(const QString &helpers, const QString &source, const QString &entry);

} // namespace pixkiln
