#include "fuzz/seeds.h"

#include "bundles/bundle.h"
#include "bundles/pluginindex.h"
#include "core/base/limits.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptext.h"
#include "core/recipe/steptree.h"
#include "core/request/deviceinfo.h"
#include "fuzz/targets.h"
#include "platform/files.h"
#include "protocol/messages.h"
#include "support/support.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QRegularExpression>

namespace pixkiln::fuzz {
namespace {

QStringList pathsBelow(const QStringList &folders, const QString &pattern)
{
    QStringList paths;
    for (const QString &folder : folders)
        for (QDirIterator file(test::sourcePath(folder), {pattern}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();)
            paths << file.next();
    paths.sort();
    return paths;
}

QByteArray content(const QString &path)
{
    return readSmallFile(path, limits::pluginFileBytes).value();
}

QByteArrayList filesBelow(const QStringList &folders, const QString &pattern)
{
    QByteArrayList files;
    for (const QString &path : pathsBelow(folders, pattern))
        files << content(path);
    return files;
}

QByteArray compact(const QJsonObject &json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

QByteArrayList maskedSteps()
{
    const QByteArrayList masks{
        R"({"type":"gradient","from":[0,0],"to":[1,0.5]})",
        R"({"type":"ellipse","center":[0.5,0.5],"radiusX":0.3,"radiusY":0.2,"angle":30,"softness":0.5})",
        R"({"type":"brush","strokes":[{"points":[[0,0],[0.5,1]],"radius":0.1,"softness":1,"erase":true}]})",
        R"({"shapes":[{"type":"luminance","low":0.2,"high":0.8},{"type":"color","color":"#3080c0",)"
        R"("combine":"subtract"},{"type":"picture","file":"sky.png"}],"feather":0.01,"invert":true})",
    };
    QByteArrayList steps;
    for (const QByteArray &mask : masks)
        steps << "invert:opacity=0.5,blend=soft-light,mask=" + mask;
    return steps;
}

} // namespace

QByteArrayList manifestSeeds()
{
    QByteArrayList seeds;
    for (const QString &path : pathsBelow({"plugins", "resources", "tests/canvas/plugins/everything"}, "plugin.json"))
        seeds << content(path) + sourceMark + filesBelow({QFileInfo(path).path()}, "*.cl").join();
    return seeds;
}

QByteArrayList recipeSeeds()
{
    QByteArrayList seeds = filesBelow({"resources/looks", "resources/sample"}, "*.json");
    for (const QString text : stepSeeds())
        seeds << recipeText({.steps = {parseStepText(text, *builtInFilters()[stepTextId(text)]).value()}});
    const Recipe flat = parseRecipe(seeds.last(), {}, builtInFilters()).value();
    const Recipe nested = withIds({.steps = {{.name = "Outer", .opacity = 0.5, .steps = {{.steps = flat.steps}}}}});
    return seeds << editText({{"Nested", nested}, {{{}, flat}}, {"ab", "1x1:00", "/a.jpg"}, "cd"});
}

QByteArrayList stepSeeds()
{
    QByteArrayList seeds = maskedSteps();
    for (const FilterPtr &filter : builtInFilters()) {
        QByteArrayList values;
        for (const Parameter &parameter : filter->parameters) {
            const QJsonValue value =
                filter->example.toVariantMap().value(parameter.id, parameter.defaultValue).toJsonValue();
            const QByteArray listed = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
            values << parameter.id.toUtf8() + '=' + listed.mid(1).chopped(1);
        }
        seeds << filter->id.toUtf8() + (values.isEmpty() ? "" : ":") + values.join(',');
    }
    return seeds;
}

QByteArrayList expressionSeeds()
{
    static const QRegularExpression formula(R"re("([\w.]+\(.*?\)[^"]*|[\w.]+ [-+*/<>=&|?^]+ [^"]*)")re");
    QByteArrayList seeds;
    for (const QString text : filesBelow({"plugins", "resources"}, "plugin.json"))
        for (const QRegularExpressionMatch &match : formula.globalMatch(text))
            if (Expression::parse(match.captured(1)))
                seeds << match.captured(1).toUtf8();
    return seeds;
}

QByteArrayList cubeSeeds()
{
    const QByteArray corners = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
    return {
        "TITLE \"Plain\"\n# A comment\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n" + corners,
        "LUT_1D_SIZE 3\r\n0 0 0\r\n0.5 2.5e-1 -0.1\r\n1 1 1\r\n",
        "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 1\n0 0 0\n1 1 1\n" + corners,
        "3DMESH\nMesh 0 12\n0 1023\n" + corners + "LUT8\ngamma 1.0\n",
        "0 100 1023\n" + QByteArray("0 512 4095\n").repeated(27),
    };
}

QByteArrayList kernelSeeds()
{
    QByteArrayList seeds = filesBelow({"tests/authoring/kernels", "resources/templates/kernel"}, "*.cl");
    // As a web page would give each: with spaces that do not break.
    for (QByteArray source : QByteArrayList(seeds))
        seeds << source.replace("    ", "\u00a0\u00a0");
    return seeds;
}

QByteArrayList shaderSeeds()
{
    QByteArrayList seeds;
    for (const QString pattern : {"*.frag", "toy.glsl", "passes.fs", "*.dctl"})
        seeds << filesBelow({"tests/cli/shaders"}, pattern);
    return seeds;
}

QByteArrayList indexSeeds()
{
    const Offer offer{.id = "ann.tint",
                      .version = "1.2.0",
                      .name = "Tint",
                      .description = "Tints the picture.",
                      .bundle = IndexedFile::of("tint.pkf", "bundle"),
                      .preview = IndexedFile::of("previews/tint.jpg", "preview")};
    return {indexText({offer})};
}

QByteArrayList bundleSeeds()
{
    QByteArrayList seeds;
    for (const QString &path : pathsBelow({"resources/templates", "resources/examples"}, "plugin.json"))
        seeds << packBundle(bundleOfFolder(QFileInfo(path).path()).value());
    return seeds;
}

QByteArrayList messageSeeds()
{
    const DeviceInfo device{.name = "Processor", .type = "cpu", .computeUnits = 2, .extensions = {"cl_khr_fp64"}};
    const Rendering rendering{
        .timings = {{.name = "Invert", .startNs = 5, .durationNs = 9, .steps = {test::stepId(0), test::stepId(2)}}},
        .readbacks = {{.step = test::stepId(1), .name = "sum", .lanes = 2, .values = {0.5, 3}}},
        .sources = {{"Invert", {test::stepId(0)}, "kernel void run() {}"}}};
    const Error error{Error::Kind::Compile, "does not build",
                      "error: glow/filter.cl:3:7: use of undeclared identifier 'x'\n"
                      "glow/filter.cl:4:1: error: expected ';'\n",
                      test::stepId(1)};
    return {
        compact({{"type", "hello"}, {"devices", QJsonArray{toJson(device), toJson(device)}}, {"chosen", 0}}),
        compact({{"type", "progress"}, {"done", 0.5}, {"steps", QJsonArray{"s1", "s2"}}}),
        compact(protocol::doneMessage(rendering)),
        compact({{"type", "done"}, {"error", toJson(error)}}),
    };
}

} // namespace pixkiln::fuzz
