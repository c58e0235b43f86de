#include "core/recipe/recipe.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QJsonArray>

#include <algorithm>

namespace pixkiln {
namespace {

using Visit = std::function<QString(const QString &path, bool isLut)>;

void replacePaths(Step &step, const Filter *filter, const Visit &visit)
{
    for (MaskShape &shape : step.mask.shapes)
        if (auto *picture = std::get_if<PictureMask>(&shape.form); picture && !picture->file.isEmpty())
            picture->file = visit(picture->file, false);
    if (!filter)
        return;
    for (const Parameter &parameter : filter->parameters) {
        if (!parameter.isFile())
            continue;
        QJsonArray paths;
        for (const QString &path : toPaths(step.values.value(parameter.id)))
            paths << visit(path, parameter.type == Parameter::Type::Lut);
        if (!paths.isEmpty())
            step.values[parameter.id] = parameter.type == Parameter::Type::ImageList ? paths : paths.first();
    }
}

} // namespace

const QStringList &blendNames()
{
    static const QStringList names{"normal",      "multiply",   "screen",     "overlay",    "darken",     "lighten",
                                   "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
                                   "hue",         "saturation", "color",      "luminosity"};
    return names;
}

Step makeStep(const Filter &filter)
{
    Step step{filter.id, filter.version};
    for (const Parameter &parameter : filter.parameters)
        step.values[parameter.id] = parameter.defaultValue;
    return step;
}

Result<Step> completeStep(Step step, const Filter &filter)
{
    const auto invalid = [&](const QString &complaint) {
        return fail(Error::Kind::Invalid, filter.id + ": " + complaint);
    };
    for (const QString &id : step.values.keys())
        if (!filter.parameter(id))
            return invalid(unknownName(Text::tr("parameter"), id, filter.parameterIds()));
    for (const Parameter &parameter : filter.parameters) {
        const QJsonValue given = step.values.value(parameter.id);
        const Result<QJsonValue> value = given.isUndefined() ? parameter.defaultValue : checkValue(parameter, given);
        if (!value)
            return invalid(Text::tr("parameter \"%1\": %2").arg(parameter.id, value.error().message));
        step.values[parameter.id] = *value;
    }
    if (step.version.isEmpty())
        step.version = filter.version;
    return step;
}

Result<Recipe> completeRecipe(Recipe recipe, const Filters &filters)
{
    if (recipe.steps.size() > limits::steps)
        return fail(Error::Kind::Limit,
                    Text::tr("%1 steps are past the limit of %2").arg(recipe.steps.size()).arg(limits::steps));
    for (int index = 0; index < recipe.steps.size(); ++index) {
        Step &step = recipe.steps[index];
        if (!step.enabled)
            continue;
        const FilterPtr filter = filters.value(step.filter);
        if (!filter)
            return fail(
                {Error::Kind::Invalid, unknownName(Text::tr("filter"), step.filter, filters.keys()), {}, index});
        Result<Step> completed = completeStep(step, *filter);
        if (!completed)
            return fail({Error::Kind::Invalid, completed.error().message, {}, index});
        step = std::move(*completed);
    }
    return recipe;
}

QStringList versionNotices(const Recipe &recipe, const Filters &filters)
{
    QStringList notices;
    for (const Step &step : recipe.steps) {
        const FilterPtr filter = filters.value(step.filter);
        if (step.enabled && filter && !step.version.isEmpty() && step.version != filter->version) {
            notices << Text::tr("%1 was set up with version %2, and renders with version %3: the result may differ")
                           .arg(step.filter, step.version, filter->version);
        }
    }
    notices.removeDuplicates();
    return notices;
}

bool isNeutral(const Step &step, const Filter &filter)
{
    if (step.opacity == 0)
        return true;
    bool hasNeutral = false, atNeutral = true;
    for (const Parameter &parameter : filter.parameters) {
        const QJsonValue value = step.values.value(parameter.id);
        if (parameter.isFile() && toPaths(value).isEmpty())
            return true;
        if (!parameter.neutral.isUndefined()) {
            hasNeutral = true;
            atNeutral &= value == parameter.neutral;
        }
    }
    // A picture multiplied by itself does change.
    return hasNeutral && atNeutral && step.blend == Blend::Normal;
}

QList<FileUse> filesUsed(const Recipe &recipe, const Filters &filters)
{
    QList<FileUse> files;
    for (int index = 0; index < recipe.steps.size(); ++index) {
        Step step = recipe.steps[index];
        if (!step.enabled)
            continue;
        replacePaths(step, filters.value(step.filter).get(), [&](const QString &path, bool isLut) {
            files << FileUse{path, isLut, index};
            return path;
        });
    }
    return files;
}

Recipe withPaths(Recipe recipe, const Filters &filters, const std::function<QString(const QString &)> &change)
{
    for (Step &step : recipe.steps)
        replacePaths(step, filters.value(step.filter).get(), [&](const QString &path, bool) { return change(path); });
    return recipe;
}

} // namespace pixkiln
