#include "core/image/lut.h"

namespace pixkiln {

// The layout starts with two header pixels for the shaper and two for the cube. The first of each pair holds the low
// end of the domain, with the table's size in alpha; the second holds the number of entries per unit of the domain. The
// shaper's entries follow, and then the cube's.
Result<Image> packLut(const Lut &lut)
{
    constexpr int width = 1024;
    const size_t count = 4 + lut.shaper.entries.size() + lut.cube.entries.size();
    PK_TRY(image, Image::create({width, int((count + width - 1) / width)}, Depth::Float));

    auto *next = reinterpret_cast<std::array<float, 4> *>(image.row(0));
    const auto put = [&](const Lut::Rgb &rgb, float extra) { *next++ = {rgb[0], rgb[1], rgb[2], extra}; };
    for (const Lut::Table *table : {&lut.shaper, &lut.cube}) {
        Lut::Rgb density;
        for (int channel = 0; channel < 3; ++channel)
            density[channel] = float(table->size - 1) / (table->high[channel] - table->low[channel]);
        put(table->low, float(table->size));
        put(density, 0);
    }
    for (const Lut::Table *table : {&lut.shaper, &lut.cube})
        for (const Lut::Rgb &entry : table->entries)
            put(entry, 0);
    return image;
}

} // namespace pixkiln
