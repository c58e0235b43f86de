#include "support/examples.h"

#include "core/lut.h"
#include "support/support.h"

#include <QJsonArray>

namespace pixkiln::test {

Step exampleStep(const Filter &filter)
{
    Step step = makeStep(filter);
    for (const Parameter &parameter : filter.parameters) {
        if (filter.example.contains(parameter.id))
            step.values[parameter.id] = filter.example[parameter.id];
        else if (parameter.type == Parameter::Type::ImageList)
            step.values[parameter.id] = QJsonArray{"picture"};
        else if (parameter.isFile())
            step.values[parameter.id] = parameter.type == Parameter::Type::Lut ? "lut" : "picture";
    }
    return step;
}

Assets exampleAssets(QSize size)
{
    constexpr int side = 33;
    const auto curved = [](int index) {
        const float v = float(index) / (side - 1);
        return v * v * (3 - 2 * v);
    };
    Lut lut{.cube = {side}};
    for (int i = 0; i < side * side * side; ++i)
        lut.cube.entries.push_back(
            {0.1F + 0.9F * curved(i % side), curved(i / side % side), 0.8F * curved(i / side / side)});
    return {{"picture", testPicture(size, Depth::Bits8, Alpha::Varied)}, {"lut", packLut(lut).value()}};
}

} // namespace pixkiln::test
