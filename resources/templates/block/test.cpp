// Run `make` in this folder. The values are those of plugin.json until a test changes them.

#include "plugin.hpp"

#include <cstdio>

using namespace pixkiln;

int main()
{
    auto setup = plugin::haze_setup();
    setup.k.amount = 0.5f;
    const Bitmap sharp(1, 1, rgba(0.2f, 0.8f, 0, 1)), blurred(1, 1, rgba(0.6f, 0.4f, 0, 1));

    // A channel gains where the blur is brighter, and loses nothing where it is darker.
    assert(is_close(run_pass(plugin::haze, setup, sharp, blurred).at(0, 0), rgba(0.4f, 0.8f, 0, 1)));
    std::puts("Passed.");
}
