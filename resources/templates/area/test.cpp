// Run `make` in this folder. The values are those of plugin.json until a test changes them.

#include "plugin.hpp"

#include <cstdio>

using namespace pixkiln;

int main()
{
    auto setup = plugin::crisp_setup();
    setup.k.amount = 1;
    setup.k.distance = setup.reach_x = setup.reach_y = 1;
    Bitmap spot(5, 5, rgba(0.4f, 0.4f, 0.4f, 1));
    spot.at(2, 2).r = 0.6f;
    const Bitmap result = run_pass(plugin::crisp, setup, spot);

    // The spot stands out twice as far, its neighbors dip, and flat parts stay.
    assert(is_close(result.at(2, 2), rgba(0.8f, 0.4f, 0.4f, 1)));
    assert(is_close(result.at(1, 2), rgba(0.35f, 0.4f, 0.4f, 1)));
    assert(is_close(result.at(0, 0), spot.at(0, 0)));
    std::puts("Passed.");
}
