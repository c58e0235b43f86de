// Run `make` in this folder. The values are those of plugin.json until a test changes them.

#include "plugin.hpp"

#include <cstdio>

using namespace pixkiln;

int main()
{
    auto setup = plugin::rings_setup();
    setup.k.spacing = 8;
    const Bitmap result = run_pass(plugin::rings, setup, Bitmap(21, 21));

    // The center and the next ring have the first color, and the gap between them the last.
    assert(is_close(result.at(10, 10), gradient_at(setup.k.colors, 0)));
    assert(is_close(result.at(18, 10), gradient_at(setup.k.colors, 0)));
    assert(is_close(result.at(10, 14), gradient_at(setup.k.colors, 1)));
    std::puts("Passed.");
}
