#include "cli/editoptions.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/engine.h"
#include "core/base/limits.h"
#include "core/recipe/steptext.h"
#include "formats/recipefile.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln::cli {
namespace {

/// The filters that the steps name. Mistakes show later, when the steps are read in full.
QStringList filterIds(const Arguments &arguments)
{
    QStringList ids;
    for (const QString &text : arguments.values("filter"))
        ids.append(stepTextId(text));
    if (arguments.has("recipe")) {
        const QString path = arguments.value("recipe");
        // A pipe can be read only once.
        const Result<Recipe> recipe = QFileInfo(path).isFile() ? readRecipe(path, {}) : fail(Error());
        if (!recipe)
            return {};
        for (const Step &step : recipe->steps)
            ids.append(step.filter);
    }
    return ids;
}

/// The plugins that it names by path join the catalog.
Result<Recipe> readSavedRecipe(const QString &path, Catalog &catalog)
{
    PK_TRY(saved, readRecipe(path, catalog.filters()).map_error(notUsage));
    for (Step &step : saved.steps) {
        const bool byPath = step.enabled && isPluginPath(step.filter);
        const Result<QString> id = byPath ? catalog.addPath(step.filter) : step.filter;
        const Result<FilterPtr> filter = id.and_then([&](const QString &added) { return catalog.find(added); });
        if (step.enabled && !filter)
            return fail(Error::Kind::Unsupported, path + ": " + filter.error().message);
        if (byPath) {
            step.filter = *id;
            step = withFilesBeside(path, {.steps = {step}}, catalog.filters()).steps.first();
        }
    }
    return saved;
}

/// As in "-f lut:file=$LUT" with an empty variable.
void tellOfMissingFiles(const Recipe &recipe, const Filters &filters)
{
    for (const Step &step : recipe.steps) {
        for (const Parameter &parameter : step.enabled ? filters.value(step.filter)->parameters : QList<Parameter>()) {
            if (parameter.isFile() && toPaths(step.values.value(parameter.id)).isEmpty())
                tell(Text::tr("warning: %1 is skipped, since \"%2\" names no file").arg(step.filter, parameter.id));
        }
    }
}

} // namespace

QList<Option> stepOptions()
{
    return {{"filter", "STEP", Text::tr("Add a step. May be repeated."), 'f', true},
            {"recipe", "R.json", Text::tr("Start with the steps of this recipe.")}};
}

QString stepHelp()
{
    return Text::tr("A STEP is ID[:name=value,...], such as gaussian-blur:sigma=5 or vignette:center=[0.5,0.25].\n"
                    "\"pixkiln filters\" lists the ids, and \"pixkiln filters ID\" a filter's parameters.");
}

bool hasSteps(const Arguments &arguments)
{
    return arguments.has("filter") || arguments.has("recipe");
}

Result<Edit> readEdit(const Arguments &arguments)
{
    if (!hasSteps(arguments))
        return Edit();
    PK_TRY(catalog, loadCatalog(arguments, filterIds(arguments)));
    QList<Step> typed;
    for (const QString &text : arguments.values("filter")) {
        PK_TRY(step, catalog.parseStep(text));
        typed.append(step);
    }

    Recipe recipe;
    if (const QString path = arguments.value("recipe"); !path.isEmpty()) {
        PK_TRY(saved, readSavedRecipe(path, catalog));
        for (const QString &notice : versionNotices(saved, catalog.filters()))
            tell(path + ": " + notice);
        recipe = saved;
    }
    recipe.steps += typed;
    PK_TRY(completed, completeRecipe(recipe, catalog.filters()));
    tellOfMissingFiles(completed, catalog.filters());
    return Edit{completed, catalog.filters()};
}

QList<Option> exportOptions()
{
    return {
        {"format", "FORMAT", Text::tr("jpg, png, tif, webp, avif or jxl. Default: by the name's ending.")},
        {"quality", "N", Text::tr("1 to 100. WebP, AVIF and JPEG XL are lossless at 100; PNG and TIFF always.")},
        {"depth", "8|16|32",
         Text::tr("Bits a channel; 32 is float. Default: the source's, as far as the format goes.")},
        {"long-side", "PIXELS", Text::tr("Shrink the result until its longer side is at most this.")},
        {"srgb", {}, Text::tr("Convert to sRGB. Default: keep the picture's color space.")},
        {"metadata", "WHAT", Text::tr("Keep all (the default), no-location or none.")},
        {"background", "#RRGGBB", Text::tr("What JPEG gets in place of transparency. Default: white.")},
        {"overwrite", {}, Text::tr("Allow an output to replace an input.")},
    };
}

Result<std::optional<FileFormat>> chosenFormat(const Arguments &arguments)
{
    if (!arguments.has("format"))
        return std::nullopt;
    const Result<FileFormat> format = formatForSuffix(arguments.value("format").remove('.'));
    if (!format)
        return wrongUsage("--format: " + format.error().message);
    return *format;
}

Result<BatchOutput> singleOutput(const QString &path, const Arguments &arguments)
{
    const QFileInfo file(path);
    PK_TRY(chosen, chosenFormat(arguments));
    const Result<FileFormat> named = formatForSuffix(file.suffix());
    if (chosen && named && *chosen != *named)
        return wrongUsage(Text::tr("%1: its ending does not go with --format %2").arg(path, arguments.value("format")));
    if (!chosen && path == u"-")
        return wrongUsage(Text::tr("-o - needs a --format"));
    if (!chosen && file.suffix().isEmpty())
        return wrongUsage(
            Text::tr("%1: the name says no format; end it in .png or the like, or in / for a folder").arg(path));
    if (!chosen && !named)
        return wrongUsage(path + ": " + named.error().message);
    if (!QFileInfo(file.path()).isDir())
        return fail(Error::Kind::File, Text::tr("%1: cannot be written: its folder does not exist").arg(path));
    return BatchOutput{path == u"-" ? QStringLiteral("/dev/stdout") : path, chosen ? *chosen : *named};
}

Result<ExportOptions> readExportOptions(const Arguments &arguments, FileFormat format)
{
    PK_TRY(quality, arguments.wholeNumber("quality", 1, 100, 0));
    PK_TRY(depth, arguments.choice("depth", {"8", "16", "32"}, -1));
    PK_TRY(longestSide, arguments.wholeNumber("long-side", 1, limits::pictureSide, 0));
    PK_TRY(metadata, arguments.choice("metadata", {"all", "no-location", "none"}, 0));
    ExportOptions options{.format = format,
                          .quality = quality,
                          .depth = depth < 0 ? std::nullopt : std::optional(Depth(depth)),
                          .longestSide = longestSide,
                          .convertToSrgb = arguments.has("srgb"),
                          .metadata = KeepMetadata(metadata)};
    if (arguments.has("background")) {
        const std::optional<Color> color = Color::fromText(arguments.value("background"));
        if (!color || color->a < 1)
            return wrongUsage(Text::tr("--background takes an opaque color such as #ffffff, not \"%1\"")
                                  .arg(arguments.value("background")));
        options.background = *color;
    }
    PK_CHECK(checkExportOptions(options));
    return options;
}

Result<> guardInputs(const QString &output, const QStringList &inputs, const Arguments &arguments)
{
    const bool replaces = std::ranges::any_of(inputs, [&](const QString &input) { return isSameFile(output, input); });
    if (replaces && !arguments.has("overwrite"))
        return wrongUsage(Text::tr("%1 is an input; to replace it, add --overwrite").arg(output));
    return {};
}

QStringList filesOf(const Edit &edit)
{
    QStringList paths;
    for (const FileUse &use : filesUsed(edit.recipe, edit.filters))
        paths.append(use.path);
    return paths;
}

} // namespace pixkiln::cli
