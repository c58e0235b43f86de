#include "core/recipe/recipejson.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/maskjson.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace pixkiln {
namespace {

Step readStep(const JsonReader &entry, const Filters &filters)
{
    entry.allowOnly({"filter", "version", "name", "enabled", "values", "opacity", "blend", "mask", "order"});
    const QString id = entry.required("filter").string();
    const JsonReader json = entry.about(id);
    const JsonReader values = json["values"];
    Step step{id,
              json["version"].string(),
              json["name"].string(),
              json["enabled"].boolean(true),
              values.value().toObject(),
              json["opacity"].number(1, 0, 1),
              json["blend"].oneOf(blendNames(), Blend::Normal),
              readMask(json["mask"]),
              json["order"].oneOf(channelOrderNames(), ChannelOrder::Usual)};
    const QStringList keys = values.keys();
    const FilterPtr filter = filters.value(id);
    if (!filter)
        return step;
    for (const QString &key : keys) {
        const Parameter *parameter = filter->parameter(key);
        if (!parameter)
            values[key].complain(unknownName(Text::tr("parameter"), key, filter->parameterIds()));
        else if (const auto value = checkValue(*parameter, values[key].value()); !value)
            values[key].complain(Text::tr("parameter \"%1\": %2").arg(key, value.error().message));
    }
    return completeStep(step, *filter).value_or(step);
}

QByteArray member(const char *key, const QJsonValue &value)
{
    return QJsonDocument(QJsonObject{{key, value}})
        .toJson(QJsonDocument::Compact)
        .mid(1)
        .chopped(1)
        .replace(qsizetype(qstrlen(key)) + 2, 1, ": ");
}

/// One member a line, in reading order, where QJsonDocument would sort the keys and give each number its own line.
QByteArray stepText(const Step &step)
{
    QByteArrayList members{member("filter", step.filter), member("version", step.version)};
    if (!step.name.isEmpty())
        members << member("name", step.name);
    if (!step.enabled)
        members << member("enabled", false);
    members << member("values", step.values);
    if (step.opacity != 1)
        members << member("opacity", step.opacity);
    if (step.blend != Blend::Normal)
        members << member("blend", blendNames()[int(step.blend)]);
    if (step.mask != Mask())
        members << member("mask", toJson(step.mask));
    if (step.order != ChannelOrder::Usual)
        members << member("order", channelOrderNames()[int(step.order)]);
    return "\n    {\n      " + members.join(",\n      ") + "\n    }";
}

} // namespace

Result<Recipe> parseRecipe(const QString &text, const QString &fileName, const Filters &filters)
{
    PK_TRY(json, JsonReader::parse(text, fileName));
    json.checkFormat(recipeFormat);
    json.allowOnly({"$schema", "format", "name", "description", "steps"});
    json.required("format");
    Recipe recipe{json["name"].string(), json["description"].string()};
    for (const JsonReader &step : json.required("steps").items(limits::steps))
        recipe.steps << readStep(step, filters);
    PK_CHECK(json.status());
    return recipe;
}

QByteArray recipeText(const Recipe &recipe)
{
    QByteArrayList members{member("format", recipeFormat)}, steps;
    if (!recipe.name.isEmpty())
        members << member("name", recipe.name);
    if (!recipe.description.isEmpty())
        members << member("description", recipe.description);
    for (const Step &step : recipe.steps)
        steps << stepText(step);
    members << "\"steps\": [" + steps.join(',') + (steps.isEmpty() ? "]" : "\n  ]");
    return "{\n  " + members.join(",\n  ") + "\n}\n";
}

} // namespace pixkiln
