#include "fuzz/targets.h"

#include "bundles/bundle.h"
#include "bundles/pluginindex.h"
#include "catalog/catalog.h"
#include "catalog/kernelguess.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "core/plugin/scope.h"
#include "core/recipe/geometry.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptext.h"
#include "core/recipe/steptree.h"
#include "core/request/deviceinfo.h"
#include "formats/luts/cube.h"
#include "formats/luts/threedl.h"
#include "fuzz/seeds.h"
#include "plan/block.h"
#include "protocol/messages.h"
#include "source/compilerlog.h"
#include "source/sanitize.h"
#include "source/shaderlanguage.h"
#include "source/shaders/translate.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace pixkiln::fuzz {
namespace {

constexpr QSize pictureSize(600, 400);

/// What the editor does with a recipe before it renders.
void use(const Recipe &recipe, const Filters &filters)
{
    const Result<Recipe> again = parseRecipe(QString::fromUtf8(recipeText(recipe)), "again.json", filters);
    require(again && *again == recipe, "a recipe survives saving and loading");
    accepted(geometryOf(recipe, filters, pictureSize));
    versionNotices(recipe, filters);
    filesUsed(recipe, filters);
}

void use(const FilterPtr &filter)
{
    const Step step = makeStep(*filter);
    require(accepted(completeStep(step, *filter)), "a filter accepts its own defaults");
    for (const Parameter &parameter : filter->parameters) {
        toJson(parameter);
        isVisible(parameter, *filter, step.values);
    }
    accepted(geometryOf({.steps = {step}}, {{step.filter, filter}}, pictureSize, {}, true));
}

bool manifest(const QByteArray &input)
{
    static const QRegularExpression sourceName(R"([\w-]+\.(cl|glsl))");
    const QString text = decodeText(input), json = text.section(sourceMark, 0, 0), source = text.section(sourceMark, 1);
    QMap<QString, QString> files{{"plugin.json", json}};
    for (const QRegularExpressionMatch &match : sourceName.globalMatch(json))
        files[match.captured()] = source;
    const Result<FilterPtr> filter = parsePlugin("plugin", files, builtInBlocks());
    if (filter)
        use(*filter);
    return accepted(filter);
}

bool recipe(const QByteArray &input)
{
    const Result<SavedEdit> parsed = parseEdit(decodeText(input), "recipe.json", builtInFilters());
    if (parsed) {
        require(parseEdit(editText(*parsed), {}, builtInFilters()).value_or(SavedEdit()) == *parsed,
                "a sidecar reads back as it was saved");
        use(parsed->shown.recipe, builtInFilters());
    }
    return accepted(parsed);
}

bool step(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    const FilterPtr named = builtInFilters().value(stepTextId(text));
    const Result<Step> parsed = parseStepText(text, named ? *named : *builtInFilters()["vignette"]);
    if (parsed && named)
        use(withIds({.steps = {*parsed}}), builtInFilters());
    return accepted(parsed) && named;
}

bool expression(const QByteArray &input)
{
    const Result<Expression> parsed = Expression::parse(QString::fromUtf8(input));
    if (!accepted(parsed))
        return false;
    const QStringList names = parsed->names();
    for (const double value : {0., -2.5, 1e300}) {
        parsed->evaluate([&](const QString &name) {
            require(names.contains(name), "an expression lists the names that it asks for");
            return value;
        });
    }
    return true;
}

bool table(const QByteArray &input)
{
    const QString text = decodeText(input);
    const Result<Lut> lut =
        parseCube(text, "look.cube").or_else([&](const Error &) { return parse3dl(text, "look.3dl"); });
    if (!accepted(lut))
        return false;
    require(std::ssize(lut->shaper.entries) == lut->shaper.size
                && std::ssize(lut->cube.entries) == qint64(lut->cube.size) * lut->cube.size * lut->cube.size,
            "a table is as large as it says");
    return accepted(packLut(*lut));
}

bool kernel(const QByteArray &input)
{
    const QString source = decodeText(input);
    sanitizeSource(source);
    const Result<KernelGuess> guess = guessManifest("kernel.cl", source);
    if (!accepted(guess))
        return false;
    const Result<FilterPtr> filter =
        parsePlugin("plugin", {{"plugin.json", guess->manifest}, {"kernel.cl", source}}, builtInBlocks());
    if (filter)
        use(*filter);
    return accepted(filter);
}

bool bundle(const QByteArray &input)
{
    const Result<Bundle> parsed = parseBundle(input, "plugin.pkf");
    if (!accepted(parsed))
        return false;
    for (const QString &path : parsed->files.keys())
        require(QDir::cleanPath("/plugin/" + path).startsWith("/plugin/"), "a bundle's files stay in its folder");
    const Result<Bundle> again = parseBundle(packBundle(*parsed), "again.pkf");
    require(again && again->files == parsed->files, "a bundle survives packing and reading");
    return true;
}

/// Reads one message of the worker as each type that it could have.
bool message(const QByteArray &input)
{
    const Recipe recipe = withIds({.steps = {{"a"}, {"b"}, {"c"}}});
    const auto requireStep = [&](const StepId &id) { require(findStep(recipe, id), "only real steps are named"); };
    const QJsonObject json = QJsonDocument::fromJson(input).object();

    QList<DeviceInfo> devices;
    for (const auto &device : json["devices"].toArray())
        devices << deviceFromJson(device.toObject());
    accepted(chooseDevice(devices, {}));
    accepted(chooseDevice(devices, "1"));

    std::ranges::for_each(protocol::readSteps(json["steps"], recipe), requireStep);

    const Error error = errorFromJson(json["error"].toObject());
    compilerErrors(error.details);
    firstError(error.details);

    const Rendering rendering = protocol::readDone(json, recipe);
    for (const Timing &timing : summarized(rendering.timings))
        std::ranges::for_each(timing.steps, requireStep);
    for (const Readback &readback : rendering.readbacks)
        requireStep(readback.step);
    chromeTrace(rendering.timings, recipe);
    return json.contains("type");
}

bool shader(const QByteArray &input)
{
    const QString text = decodeText(input), path = "shader" + endingOf(languageOf({}, text));
    return accepted(translateShader({{"path", path}, {"files", QJsonObject{{path, text}}}}));
}

bool index(const QByteArray &input)
{
    const Result<QList<Offer>> offers = parseIndex(input, {});
    require(!offers || parseIndex(indexText(*offers), {}), "an index survives writing and reading");
    return accepted(offers);
}

} // namespace

const QList<Target> &targets()
{
    static const QList<Target> all{
        {"manifest", manifest, manifestSeeds},
        {"recipe", recipe, recipeSeeds},
        {"step", step, stepSeeds},
        {"expression", expression, expressionSeeds},
        {"cube", table, cubeSeeds},
        {"kernel", kernel, kernelSeeds},
        {"shader", shader, shaderSeeds},
        {"index", index, indexSeeds},
        {"bundle", bundle, bundleSeeds},
        {"message", message, messageSeeds},
        {"picture", picture, pictureSeeds},
        {"metadata", metadata, metadataSeeds},
        {"answer", answer, answerSeeds},
    };
    return all;
}

const Filters &builtInFilters()
{
    static const Filters filters = [] {
        Filters found = Catalog::load().filters();
        found.removeIf([](const auto &entry) { return !entry.value()->builtIn; });
        require(!found.isEmpty(), "share/pixkiln/plugins is beside this program's folder");
        return found;
    }();
    return filters;
}

} // namespace pixkiln::fuzz
