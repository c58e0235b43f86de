#include "core/recipe/recipe.h"

#include "core/base/text.h"
#include "core/recipe/steptree.h"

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
    if (auto *picture = step.layer ? std::get_if<PictureSource>(&step.layer->source) : nullptr)
        picture->file = visit(picture->file, false);
    if (!filter)
        return;
    for (const QString &id : step.values.keys()) {
        const Parameter *parameter = filter->parameter(id);
        if (!parameter || !parameter->isFile())
            continue;
        QJsonArray paths;
        for (const QString &path : toPaths(step.values.value(id)))
            paths << visit(path, parameter->type == Parameter::Type::Lut);
        if (!paths.isEmpty())
            step.values[id] = parameter->type == Parameter::Type::ImageList ? paths : paths.first();
    }
}

Result<> completeEnabled(QList<Step> &steps, const Filters &filters)
{
    for (Step &step : steps) {
        if (!step.enabled)
            continue;
        if (step.isGroup()) {
            PK_CHECK(completeEnabled(step.steps, filters));
            continue;
        }
        const FilterPtr filter = filters.value(step.filter);
        if (!filter)
            return fail(
                {Error::Kind::Invalid, unknownName(Text::tr("filter"), step.filter, filters.keys()), {}, step.id});
        Result<Step> completed = completeStep(step, *filter);
        if (!completed)
            return fail({Error::Kind::Invalid, completed.error().message, {}, step.id});
        step = std::move(*completed);
    }
    return {};
}

} // namespace

bool Step::operator==(const Step &) const = default;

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
    for (const QString &id : step.values.keys()) {
        const Parameter *parameter = filter.parameter(id);
        if (!parameter)
            return invalid(unknownName(Text::tr("parameter"), id, filter.parameterIds()));
        if (parameter->id != id && step.values.contains(parameter->id))
            return invalid(
                Text::tr("\"%1\" is the former name of \"%2\"; give only one of them").arg(id, parameter->id));
        const QJsonValue value = step.values.take(id);
        step.values[parameter->id] = value;
    }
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
    PK_CHECK(checkTreeLimits(recipe));
    recipe = withIds(std::move(recipe));
    PK_CHECK(completeEnabled(recipe.steps, filters));
    return recipe;
}

Recipe completeLeniently(Recipe recipe, const Filters &filters)
{
    forEachStep(recipe.steps, [&](Step &step) {
        if (const FilterPtr filter = filters.value(step.filter))
            step = completeStep(step, *filter).value_or(step);
    });
    return withIds(std::move(recipe));
}

QStringList versionNotices(const Recipe &recipe, const Filters &filters)
{
    QStringList notices;
    for (const Step *step : enabledSteps(recipe)) {
        const FilterPtr filter = filters.value(step->filter);
        if (filter && !step->version.isEmpty() && step->version != filter->version) {
            notices << Text::tr("%1 was set up with version %2, and renders with version %3: the result may differ")
                           .arg(step->filter, step->version, filter->version);
        }
    }
    notices.removeDuplicates();
    return notices;
}

Error blame(Error error, const Step &step)
{
    error.step = step.id;
    if (!step.isGroup())
        error.message.prepend(step.filter + ": ");
    return error;
}

Error withGroupNames(Error error, const Recipe &recipe)
{
    QString names;
    for (const Step *step : pathTo(recipe, error.step)) {
        if (step->isGroup())
            names += Text::tr("group \"%1\": ").arg(step->name.isEmpty() ? step->id.text() : step->name);
    }
    error.message.prepend(names);
    return error;
}

QStringList unchosenFiles(const Step &step, const Filter &filter)
{
    QStringList ids;
    for (const Parameter &parameter : filter.parameters) {
        if (parameter.isFile() && toPaths(step.values.value(parameter.id)).isEmpty())
            ids << parameter.id;
    }
    return ids;
}

bool isNeutral(const Step &step, const Filter &filter)
{
    if (step.opacity == 0 || !unchosenFiles(step, filter).isEmpty())
        return true;
    bool hasNeutral = false, atNeutral = true;
    for (const Parameter &parameter : filter.parameters) {
        if (!parameter.neutral.isUndefined()) {
            hasNeutral = true;
            atNeutral &= step.values.value(parameter.id) == parameter.neutral;
        }
    }
    // With a blend mode such as Multiply, even a filter that returns its input changes the picture.
    return hasNeutral && atNeutral && step.blend == Blend::Normal;
}

QList<FileUse> filesUsed(const Recipe &recipe, const Filters &filters)
{
    QList<FileUse> files;
    for (const Step *enabled : enabledSteps(recipe)) {
        Step step = *enabled;
        replacePaths(step, filters.value(step.filter).get(), [&](const QString &path, bool isLut) {
            files << FileUse{path, isLut, step.id};
            return path;
        });
    }
    return files;
}

Recipe withPaths(Recipe recipe, const Filters &filters, const std::function<QString(const QString &)> &change)
{
    forEachStep(recipe.steps, [&](Step &step) {
        replacePaths(step, filters.value(step.filter).get(), [&](const QString &path, bool) { return change(path); });
    });
    return recipe;
}

} // namespace pixkiln
