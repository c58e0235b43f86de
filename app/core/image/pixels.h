#pragma once

#include "core/image/image.h"

#include <functional>
#include <span>

namespace pixkiln {

/// Calls `work(begin, end)` for each run of `rowsEach` among `rows`, on all cores, and waits. The runs do not depend on
/// the number of cores.
void forEachBand(int rows, int rowsEach, const std::function<void(int, int)> &work);
/// The same over the rows of `image`, in runs that are worth a thread.
void forEachBand(const Image &image, const std::function<void(int, int)> &work);

constexpr int bytesPerSample(Depth depth)
{
    return bytesPerPixel(depth) / 4;
}

/// Fills row `y` from samples of the image's depth: 1 (gray), 2 (gray and alpha), 3 (RGB) or 4 (RGBA) a pixel.
void unpackRow(const void *samples, int channels, Image &image, int y);
/// Row `y` as RGB or RGBA samples of the image's depth, in the machine's byte order.
void packRow(const Image &image, int y, int channels, void *samples);

/// The opposite of Image::hasTransparency(), found on all cores.
bool isOpaque(const Image &image);

using Rgba = std::array<float, 4>;

void loadRow(const Image &image, int y, std::span<Rgba> pixels);
/// Rounds, and clamps unless the image holds floats.
void storeRow(std::span<const Rgba> pixels, Image &image, int y);

/// A picture like `image` at `depth`, each row of which has passed through `change`.
Result<Image> mapRows(const Image &image, Depth depth, const std::function<void(std::span<Rgba>)> &change);

/// Whether an EXIF orientation swaps width and height.
constexpr bool turnsSideways(int orientation)
{
    return orientation >= 5 && orientation <= 8;
}

/// `stored` as it is meant to be seen under an EXIF orientation.
Result<Image> upright(const Image &stored, int orientation);

} // namespace pixkiln
