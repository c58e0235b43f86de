#pragma once

#include "core/image/image.h"

#include <functional>
#include <span>

namespace pixkiln {

/// Splits `rows` into bands of `rowsEach` rows, calls `work(begin, end)` for each band on all cores, and waits. The
/// band boundaries do not depend on the number of cores.
void forEachBand(int rows, int rowsEach, const std::function<void(int, int)> &work);
/// The same for the rows of `image`, with bands large enough to be worth a thread.
void forEachBand(const Image &image, const std::function<void(int, int)> &work);

constexpr int bytesPerSample(Depth depth)
{
    return bytesPerPixel(depth) / 4;
}

/// Fills row `y` from samples of the image's depth. `channels` is 1 (gray), 2 (gray and alpha), 3 (RGB) or 4 (RGBA).
void unpackRow(const void *samples, int channels, Image &image, int y);
/// Row `y` as samples of the image's depth, in the machine's byte order. `channels` is as above; gray is taken from
/// green.
void packRow(const Image &image, int y, int channels, void *samples);

/// The opposite of Image::hasTransparency(), computed on all cores.
bool isOpaque(const Image &image);

using Rgba = std::array<float, 4>;

void loadRow(const Image &image, int y, std::span<Rgba> pixels);
/// Rounds, and clamps unless the image holds floats.
void storeRow(std::span<const Rgba> pixels, Image &image, int y);

/// A copy of `image` at `depth`, with `change` applied to each row.
Result<Image> mapRows(const Image &image, Depth depth, const std::function<void(std::span<Rgba>)> &change);

/// Whether an EXIF orientation swaps width and height.
constexpr bool turnsSideways(int orientation)
{
    return orientation >= 5 && orientation <= 8;
}

/// Rotates or flips `stored` as its EXIF orientation prescribes.
Result<Image> upright(const Image &stored, int orientation);

} // namespace pixkiln
