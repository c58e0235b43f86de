#include "authoring/trials.h"

#include "core/image/lut.h"
#include "core/plugin/spots.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>
#include <random>

namespace pixkiln {
namespace {

using Type = Parameter::Type;
using Channels = std::array<double, 4>;

QJsonArray extremesOf(const Parameter &parameter)
{
    const auto json = [](const char *text) { return QJsonDocument::fromJson(text).array(); };
    QJsonArray values;
    switch (parameter.type) {
    case Type::Bool: return {false, true};
    case Type::Color: return {"#00000000", "#000000", "#ff0000", "#ffffff"};
    case Type::Point: return json("[[-10, -10], [0, 0], [0.5, 0.5], [1, 1], [10, 10]]");
    case Type::Rect: return json("[[0, 0, 0, 0], [-10, -10, 10, 10], [0, 0, 1, 1]]");
    case Type::Curve: return json("[[[0, 1], [1, 0]], [[0.5, 0], [0.500001, 1]]]");
    case Type::Gradient: return json(R"([[[0.5, "#00000000"], [0.5, "#ffffff"]]])");
    case Type::Spots:
        for (const Parameter::Choice &mode : parameter.choices) {
            values.append(toJson(QList<Spot>{
                {mode.id, {0, 0}, 1}, {mode.id, {-10, 10}, 0.0001}, {mode.id, {0.5, 0.5}, 0.1, {}, {{1.5, 0.5}}, 0}}));
        }
        return values;
    case Type::Choice:
        for (const Parameter::Choice &choice : parameter.choices)
            values << choice.id;
        return values;
    case Type::Text: return {"", QString(mostLetters, u'\u6f22')};
    case Type::Vector:
    case Type::Range:
        for (const double entry : {parameter.min, std::clamp(0., parameter.min, parameter.max), parameter.max})
            values.append(QJsonArray::fromVariantList(QVariantList(parameter.columns, entry)));
        return values;
    case Type::Matrix:
        for (const double entry : {parameter.min, std::clamp(0., parameter.min, parameter.max), parameter.max})
            values.append(
                QJsonArray::fromVariantList(QVariantList(parameter.rows, QVariantList(parameter.columns, entry))));
        return values;
    default: return parameter.isNumber() ? QJsonArray{parameter.min, parameter.max} : QJsonArray();
    }
}

/// Clamps to 0 to 1 and premultiplies. Values that are not finite become NaN.
Channels visible(const Color &c)
{
    const auto shown = [](double v) { return std::isfinite(v) ? std::clamp(v, 0., 1.) : NAN; };
    return {shown(c.r) * shown(c.a), shown(c.g) * shown(c.a), shown(c.b) * shown(c.a), shown(c.a)};
}

} // namespace

Image trialPicture(QSize size, bool translucent, double softness, Color hidden, Depth depth)
{
    Image image = Image::create(size, depth).value();
    const double side = std::min(size.width(), size.height());
    const auto inside = [&](double distance) { return 0.5 + 0.5 * std::tanh(distance / softness); };
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const double u = (x + 0.5) / size.width(), v = (y + 0.5) / size.height();
            const double disc = inside(side / 4 - std::hypot(x - 0.35 * size.width(), y - 0.45 * size.height()));
            const double bar = inside(side / 10 - std::abs(x + 0.3 * y - 0.85 * size.width()));
            const double texture = 0.04 * std::sin(0.9 * x / softness / 2) * std::sin(0.7 * y / softness / 2);
            Color color{std::lerp(0.1 + 0.8 * u, 0.9, disc), std::lerp(0.15 + 0.7 * v, 0.2, disc), 0.6 - 0.5 * u * v,
                        1};
            for (double *channel : {&color.r, &color.g, &color.b})
                *channel = *channel * (1 - 0.5 * bar) + texture;
            if (translucent)
                color.a = std::hypot(u - 0.7, v - 0.65) < 0.15 || u < 0.08 ? 0 : std::min(0.3 + 1.2 * v, 1.);
            image.setPixel(x, y, color.a > 0 ? color : hidden);
        }
    }
    image.setKnownOpaque(!translucent);
    return image;
}

Result<Image> benchmarkPicture(QSize size)
{
    const Image tile = trialPicture({600, 400}, false, 2, {}, Depth::Bits8);
    PK_TRY(image, Image::create(size, Depth::Bits8));
    std::minstd_rand random;
    for (int y = 0; y < size.height(); ++y) {
        const auto *from = reinterpret_cast<const quint32 *>(tile.row(y % tile.height()));
        auto *to = reinterpret_cast<quint32 *>(image.row(y));
        for (int x = 0; x < size.width(); ++x)
            to[x] = from[x % tile.width()] ^ (quint32(random()) & 0x070707);
    }
    image.setKnownOpaque(true);
    return image;
}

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
    if (filter.takesMask)
        step.mask.shapes << MaskShape{EllipseMask{.radiusX = 0.15, .radiusY = 0.15, .softness = 0.1}};
    return step;
}

Image exampleSource(const Filter &filter, Image picture)
{
    if (filter.role == Filter::Role::Develop) {
        picture.setCapture({.kind = Capture::Kind::Sensor,
                            .values = {{"sensor.bayer", 1},
                                       {"shot.red", 1.2},
                                       {"shot.iso", 800},
                                       {"lens.scale2", -0.01},
                                       {"lens.shift", 0.01},
                                       {"lens.red", 1.002},
                                       {"lens.falloff1", -0.2}}});
    }
    return picture;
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
    return {{"picture", trialPicture(size, true, 0.5, {0, 0, 0, 0}, Depth::Bits8)}, {"lut", packLut(lut).value()}};
}

QList<QJsonObject> extremesOf(const Filter &filter, const QJsonObject &example)
{
    QList<QJsonObject> settings;
    QJsonObject lowest = example, highest = example;
    for (const Parameter &parameter : filter.parameters) {
        const QJsonArray values = extremesOf(parameter);
        for (const QJsonValue value : values)
            settings.emplace_back(example)[parameter.id] = value;
        if (!values.isEmpty())
            lowest[parameter.id] = values.first(), highest[parameter.id] = values.last();
    }
    return settings << lowest << highest;
}

Distance distanceBetween(const Image &a, const Image &b)
{
    if (a.size() != b.size())
        return {INFINITY, INFINITY, 1};
    Distance distance;
    const double share = 1. / a.width() / a.height();
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const Channels first = visible(a.pixel(x, y)), second = visible(b.pixel(x, y));
            double gap = 0;
            for (size_t i = 0; i < first.size(); ++i)
                gap = std::isnan(first[i] - second[i]) ? INFINITY : std::max(gap, 255 * std::abs(first[i] - second[i]));
            if (gap > distance.most)
                distance.most = gap, distance.where = {x, y};
            distance.mean += gap * share;
            distance.shareAboveOne += gap > 1.001 ? share : 0;
        }
    }
    return distance;
}

Image averagedTo(const Image &image, QSize size)
{
    Image small = Image::create(size, Depth::Float).value();
    const double across = double(image.width()) / size.width(), down = double(image.height()) / size.height();
    const auto overlap = [](int pixel, int cell, double side) {
        return (std::min(pixel + 1., (cell + 1) * side) - std::max<double>(pixel, cell * side)) / side;
    };
    for (int row = 0; row < size.height(); ++row) {
        for (int column = 0; column < size.width(); ++column) {
            Channels sum{};
            for (int y = int(row * down); y < (row + 1) * down && y < image.height(); ++y) {
                for (int x = int(column * across); x < (column + 1) * across && x < image.width(); ++x) {
                    const Channels seen = visible(image.pixel(x, y));
                    for (size_t i = 0; i < sum.size(); ++i)
                        sum[i] += seen[i] * overlap(x, column, across) * overlap(y, row, down);
                }
            }
            const double alpha = std::max(sum[3], 1e-9);
            small.setPixel(column, row, {sum[0] / alpha, sum[1] / alpha, sum[2] / alpha, sum[3]});
        }
    }
    return small;
}

} // namespace pixkiln
