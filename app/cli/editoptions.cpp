#include "cli/editoptions.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/engine.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/steptext.h"
#include "core/recipe/steptree.h"
#include "formats/lightroom.h"
#include "formats/recipefile.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln::cli {
namespace {

/// The recipe file that a step id refers to, for ids such as "look:noir" or "mine.json". Empty for any other id.
QString recipeFileOf(const QString &id)
{
    if (id.startsWith("look:"))
        return dataPath("looks/" + id.section(':', 1) + ".json");
    const bool isRecipe = id.endsWith(".json", Qt::CaseInsensitive) && QFileInfo(id).fileName() != "plugin.json";
    return isRecipe || isLightroomPreset(id) ? id : QString();
}

/// The ids of the filters that the steps use. Errors are ignored here, and reported when the steps are read in full.
QStringList filterIds(const Arguments &arguments)
{
    QStringList ids, files = arguments.values("recipe");
    for (const QString &text : arguments.values("filter")) {
        const QString id = stepTextId(text), file = recipeFileOf(id);
        (file.isEmpty() ? ids : files) << (file.isEmpty() ? id : file);
    }
    for (const QString &path : std::as_const(files)) {
        // A pipe can be read only once.
        const Result<SavedEdit> edit = QFileInfo(path).isFile() ? readEditFile(path, {}) : fail(Error());
        if (!edit)
            return {};
        for (const Version &version : edit->versions()) {
            for (const Step *step : allSteps(version.recipe))
                ids.append(step->filter);
        }
    }
    ids.removeAll(QString());
    return ids;
}

Result<Recipe> chosenVersion(const SavedEdit &edit, const QString &name, const QString &path)
{
    if (name.isEmpty())
        return edit.shown.recipe;
    QStringList names;
    for (const Version &version : edit.versions()) {
        // An accent may be a character of its own in one name and part of its letter in the other.
        if (version.title().normalized(QString::NormalizationForm_C) == name.normalized(QString::NormalizationForm_C))
            return version.recipe;
        names << version.title();
    }
    return wrongUsage(path + ": " + unknownName(Text::tr("version"), name, names));
}

/// Reads a recipe, and warns about steps that were saved with another version of their plugin. Plugins that the recipe
/// names by path are added to the catalog.
Result<Recipe> readSavedRecipe(const QString &path, const QString &version, Catalog &catalog)
{
    if (isLightroomPreset(path)) {
        PK_TRY(look, importLightroomPreset(path, catalog.filters()));
        tell(path + ": " + look.notice);
        return look.recipe;
    }
    PK_TRY(edit, readEditFile(path, catalog.filters()).map_error(notUsage));
    PK_TRY(saved, chosenVersion(edit, version, path));
    const Recipe asRead = saved;
    for (const Step *step : enabledSteps(asRead)) {
        if (step->isGroup())
            continue;
        const bool byPath = isPluginPath(step->filter);
        const Result<QString> id = byPath ? catalog.addPath(step->filter) : step->filter;
        const Result<FilterPtr> filter = id.and_then([&](const QString &added) { return catalog.find(added); });
        if (!filter) {
            const Error error = withGroupNames({.message = filter.error().message, .step = step->id}, asRead);
            return fail(Error::Kind::Unsupported, path + ": " + error.message);
        }
        if (byPath) {
            Step &loaded = stepOf(saved, step->id);
            loaded.filter = *id;
            loaded = withFilesBeside(path, {.steps = {loaded}}, catalog.filters()).steps.first();
        }
    }
    for (const QString &notice : versionNotices(saved, catalog.filters()))
        tell(path + ": " + notice);
    return saved;
}

/// A step of -f. A look or a recipe file becomes a group.
Result<Step> readTypedStep(const QString &text, Catalog &catalog)
{
    const QString id = stepTextId(text), path = recipeFileOf(id);
    if (path.isEmpty())
        return catalog.parseStep(text);
    if (path != id && !QFileInfo::exists(path)) {
        QStringList looks;
        for (const QFileInfo &look : QDir(dataPath("looks")).entryInfoList({"*.json"}))
            looks << look.completeBaseName();
        return wrongUsage(unknownName(Text::tr("look"), id.section(':', 1), looks));
    }
    PK_TRY(blending, parseStepText(text, Filter{.id = id}));
    PK_TRY(recipe, readSavedRecipe(path, {}, catalog));
    return Step{.name = recipe.name.isEmpty() ? QFileInfo(path).fileName() : recipe.name,
                .opacity = blending.opacity,
                .blend = blending.blend,
                .mask = blending.mask,
                .steps = withoutIds(recipe.steps)};
}

/// Warns about steps whose file parameter is empty, as in "-f lut:file=$LUT" with an unset variable.
void tellOfMissingFiles(const Recipe &recipe, const Filters &filters)
{
    for (const Step *step : enabledSteps(recipe)) {
        if (!step->isGroup() && filters.value(step->filter)->takesMask && step->mask.isEmpty())
            tell(Text::tr("warning: %1 is skipped, since it has no mask").arg(step->filter));
        for (const QString &id : step->isGroup() ? QStringList() : unchosenFiles(*step, *filters.value(step->filter)))
            tell(Text::tr("warning: %1 is skipped, since \"%2\" names no file").arg(step->filter, id));
    }
}

} // namespace

QList<Option> stepOptions()
{
    return {{"filter", "STEP", Text::tr("Add a step. May be repeated."), 'f', true},
            {"recipe", "R.json", Text::tr("Start with the steps of this recipe.")},
            {"recipe-version", "NAME", Text::tr("Of a sidecar with several versions, take this one.")}};
}

QString stepHelp()
{
    return Text::tr("A STEP is ID[:name=value,...], such as gaussian-blur:sigma=5 or vignette:center=[0.5,0.25].\n"
                    "\"pixkiln filters\" lists the ids, and \"pixkiln filters ID\" a filter's parameters.\n"
                    "look:NAME or FILE.json adds a whole recipe as one group, as in look:noir:opacity=0.6.\n"
                    "So does a Lightroom preset, FILE.xmp.");
}

bool hasSteps(const Arguments &arguments)
{
    return arguments.has("filter") || arguments.has("recipe") || arguments.has("auto") || arguments.has("edits");
}

Result<Edit> readEdit(const Arguments &arguments)
{
    if (arguments.has("recipe-version") && !arguments.has("recipe"))
        return wrongUsage(Text::tr("--recipe-version needs a --recipe"));
    if (!hasSteps(arguments))
        return Edit();
    PK_TRY(catalog, loadCatalog(arguments, arguments.has("auto") || arguments.has("edits") ? QStringList()
                                                                                           : filterIds(arguments)));
    QList<Step> typed;
    for (const QString &text : arguments.values("filter")) {
        PK_TRY(step, readTypedStep(text, catalog));
        typed.append(step);
    }

    Recipe recipe;
    if (const QString path = arguments.value("recipe"); !path.isEmpty()) {
        PK_TRY(saved, readSavedRecipe(path, arguments.value("recipe-version"), catalog));
        recipe = saved;
    }
    recipe.steps += typed;
    PK_TRY(completed, completeRecipe(recipe, catalog.filters()).map_error([&](const Error &error) {
        return withGroupNames(error, withIds(recipe));
    }));
    tellOfMissingFiles(completed, catalog.filters());
    const FilterPtr automatic = arguments.has("auto") ? filterFor(Filter::Role::Adjust, catalog.filters()) : nullptr;
    if (arguments.has("auto") && !automatic)
        return fail(Error::Kind::Unsupported, Text::tr("--auto needs the built-in filters, which are missing"));
    return Edit{completed, catalog.filters(), automatic, arguments.has("edits")};
}

QStringList filesOf(const Edit &edit)
{
    QStringList paths;
    for (const FileUse &use : filesUsed(edit.recipe, edit.filters))
        paths.append(use.path);
    return paths;
}

} // namespace pixkiln::cli
