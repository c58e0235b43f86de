#pragma once

#include <QRgb>

#include <algorithm>
#include <array>
#include <cstring>

namespace pixkiln {

/// out[i] = combine(a[i], b[i]), where `out` may be `a`. It works in fixed-size blocks through a temporary array, which
/// compilers vectorize at -O2. That is several times as fast as the plain loop.
template <typename T, typename Combine>
void combineRows(const T *a, const T *b, T *out, qsizetype count, Combine combine)
{
    constexpr qsizetype block = 64 / sizeof(T);
    qsizetype done = 0;
    for (; done + block <= count; done += block) {
        std::array<T, block> results;
        for (qsizetype i = 0; i < block; ++i)
            results[i] = combine(a[done + i], b[done + i]);
        std::memcpy(out + done, results.data(), sizeof results);
    }
    std::transform(a + done, a + count, b + done, out + done, combine);
}

} // namespace pixkiln
