#include "core/request/automatic.h"

#include "core/base/text.h"

#include <cmath>

namespace pixkiln {
namespace {

/// Stores `number`, within the parameter's range and rounded to a hundredth or so of its slider. For a choice, it is
/// the index.
Result<> store(QJsonObject &values, const Filter &filter, const QString &id, double number)
{
    if (std::isnan(number))
        return fail(Error::Kind::Invalid,
                    Text::tr("%1: the value chosen for \"%2\" is not a number").arg(filter.id, id));
    const Parameter &parameter = *filter.parameter(id);
    if (parameter.type == Parameter::Type::Choice) {
        values[id] = parameter.choices[qRound(std::clamp(number, 0., double(parameter.choices.size() - 1)))].id;
        return {};
    }
    const double span = std::max(parameter.softMax - parameter.softMin, 1e-6);
    const double perUnit = parameter.whole ? 1 : std::pow(10, std::max(std::ceil(std::log10(100 / span)), 0.));
    // Adding zero turns -0 into 0.
    values[id] = std::clamp(std::round(number * perUnit) / perUnit, parameter.min, parameter.max) + 0.;
    return {};
}

} // namespace

RenderRequest measuringRequest(RenderRequest input, const Filter &filter)
{
    Filter measure = *filter.automatic.measure;
    measure.builtIn = filter.builtIn;
    const QString id = filter.id + " (auto)";
    input.filters[id] = std::make_shared<const Filter>(std::move(measure));
    input.recipe.steps << Step{.filter = id};
    return {.source = input.source,
            .recipe = input.recipe,
            .filters = input.filters,
            .assets = input.assets,
            .depth = Depth::Float};
}

Result<QJsonObject> automaticValues(const Filter &filter, const Image &table)
{
    const QStringList &ids = filter.automatic.sets;
    if (table.size() != QSize(int(ids.size()), 1))
        return fail(
            Error::Kind::Invalid,
            Text::tr("%1: the last pass of \"auto\" must make a table of %2 × 1").arg(filter.id).arg(ids.size()));
    QJsonObject values;
    for (int column = 0; column < table.width(); ++column)
        PK_CHECK(store(values, filter, ids[column], table.pixel(column, 0).r));
    return values;
}

Result<QJsonObject> pickedValues(const Filter &filter, const Color &color)
{
    const QHash<QString, double> picked{{"picked.r", color.r}, {"picked.g", color.g}, {"picked.b", color.b}};
    QJsonObject values;
    for (const auto &[id, expression] : filter.picker.sets.asKeyValueRange())
        PK_CHECK(store(values, filter, id, expression.evaluate([&](const QString &name) { return picked[name]; })));
    return values;
}

} // namespace pixkiln
