// Run `make` in this folder. The values are those of plugin.json until a test changes them.

#include "plugin.hpp"

#include <cstdio>

using namespace pixkiln;

int main()
{
    auto setup = plugin::tint_setup();
    setup.k.color = rgba(1, 0.5f, 0, 1);
    const Place at = place_of(0, 0, 1, 1);
    const Pixel white = rgba(1, 1, 1, 0.25f);

    // White takes the color, and keeps its alpha.
    setup.k.amount = 1;
    assert(is_close(plugin::tint(white, at, setup.k), rgba(1, 0.5f, 0, 0.25f)));

    setup.k.amount = 0;
    assert(is_close(plugin::tint(white, at, setup.k), white));
    std::puts("Passed.");
}
