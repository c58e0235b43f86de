// Run `make` in this folder. The values are those of plugin.json until a test changes them.

#include "plugin.hpp"

#include <cstdio>

using namespace pixkiln;

int main()
{
    auto setup = plugin::sway_setup();
    setup.k.depth = 2;
    setup.k.period = 10;
    const Pixel white = rgba(1, 1, 1, 1);
    Bitmap line(9, 10, rgba(0, 0, 0, 1));
    for (int row = 0; row < line.height; ++row)
        line.at(4, row) = white;
    const Bitmap result = run_pass(plugin::sway, setup, line);

    // A quarter of the way down, an upright line is farthest left; at three quarters, farthest right.
    assert(is_close(result.at(2, 2), white));
    assert(is_close(result.at(6, 7), white));
    std::puts("Passed.");
}
