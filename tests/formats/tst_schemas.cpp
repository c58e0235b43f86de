#include "core/plugin/manifest.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptree.h"
#include "plan/block.h"
#include "support/support.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// What python3-jsonschema says against `files`: a line for each complaint, which starts with its file.
QStringList complaints(const QString &schema, const QStringList &files)
{
    QStringList arguments{"--error-format", "{file_name}: {error.json_path}: {error.message}\n"};
    for (const QString &file : files)
        arguments << "-i" << file;
    QProcess process;
    process.start("jsonschema", arguments << sourcePath("resources/schemas/" + schema + ".schema.json"));
    if (!process.waitForFinished(-1))
        qFatal("jsonschema does not run: %s", qPrintable(process.errorString()));
    return process.exitCode() == 0 ? QStringList() : QString(process.readAllStandardError()).split('\n');
}

QStringList filesBelow(const QStringList &folders, const QString &pattern)
{
    QStringList files;
    for (const QString &folder : folders) {
        for (QDirIterator found(sourcePath(folder), {pattern}, QDir::Files, QDirIterator::Subdirectories);
             found.hasNext();)
            files << found.next();
    }
    return files;
}

/// Changes to a good text, each of which makes it bad. Quotes are written ' here.
using Mistakes = QList<std::pair<QString, QString>>;

} // namespace

class SchemasTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    /// The schema and Pixkiln's own reader must both take `good`, and both refuse it with each of `mistakes`.
    void verifyAgreement(const QString &schema, const QString &good, const Mistakes &mistakes,
                         const std::function<bool(const QString &)> &reads) const
    {
        QStringList files;
        for (const auto &[from, to] : Mistakes{{"", ""}} + mistakes) {
            const QString text = QString(good).replace(from, to).replace('\'', '"');
            QVERIFY2(reads(text) == from.isEmpty(), qPrintable(from + " -> " + to));
            files << writeFile(m_folder.filePath(QString::number(files.size()) + ".json"), text.toUtf8());
        }
        const QStringList found = complaints(schema, files);
        QCOMPARE(found.filter(files[0]).join('\n'), QString());
        for (qsizetype index = 0; index < mistakes.size(); ++index)
            QVERIFY2(!found.filter(files[index + 1] + ": $").isEmpty(), qPrintable(mistakes[index].second));
    }

private Q_SLOTS:
    void everyManifestThatShipsIsValid()
    {
        const QStringList files = filesBelow({"plugins", "resources"}, "plugin.json");
        QCOMPARE_GT(files.size(), 50);
        const QString found = complaints("plugin", files).join('\n');
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void everyRecipeThatShipsOrIsSavedIsValid()
    {
        QStringList files = filesBelow({"resources/looks", "resources/sample"}, "*.json");
        QCOMPARE_GT(files.size(), 10);
        const Mask mask{
            {{GradientMask()},
             {EllipseMask(), MaskShape::Combine::Subtract},
             {LuminanceMask(), MaskShape::Combine::Intersect},
             {ColorMask()},
             {BrushMask{{BrushStroke{{{0.5, 0.5}}}}}},
             {PictureMask{"mask.png"}},
             {RectangleMask()},
             {PolygonMask{{{0, 0}, {1, 0}, {0, 1}}}},
             {ObjectMask{{0.1, 0.1, 0.5, 0.5}, {BrushStroke{{{0.5, 0.5}}, 0.1, 0, true, 0.5, {1}, Color()}}}},
             {SkyMask()}},
            0.01,
            true,
            0.01,
            0.01,
            true,
            true};
        Recipe recipe{"Name", "Description"};
        for (int blend = 0; blend < blendNames().size(); ++blend)
            recipe.steps << Step{"a.b", "1", "Step", false, {}, 0.5, Blend(blend), mask, ChannelOrder(blend % 3)};
        recipe = withIds({.steps = {{.name = "Group", .opacity = 0.5, .mask = mask, .steps = recipe.steps}}});
        const SavedEdit sidecar{{"Second", recipe}, {{{}, recipe}}, {"ab", "1x1:00", "/a.jpg"}, "cd"};
        files << writeFile(m_folder.filePath("saved.json"), editText(sidecar));
        const QString found = complaints("recipe", files).join('\n');
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void schemaNamesEveryBlock()
    {
        const QJsonDocument schema =
            QJsonDocument::fromJson(readFile(sourcePath("resources/schemas/plugin.schema.json")));
        QStringList named = schema["$defs"]["block"]["properties"]["block"]["enum"].toVariant().toStringList();
        QStringList built;
        for (const BlockSignature *block : builtInBlocks())
            built << block->name;
        named.sort();
        built.sort();
        QCOMPARE(named, built);
    }

    void badManifestsAreNot()
    {
        const QString good =
            "{'format': 1, 'id': 'a.b', 'version': '1.0', 'name': 'B', 'parameters': ["
            "{'id': 'n', 'type': 'int', 'min': 0, 'max': 9, 'default': 3},"
            "{'id': 'r', 'type': 'rect', 'default': [0, 0, 1, 1]},"
            "{'id': 'l', 'type': 'image-list'},"
            "{'id': 'c', 'type': 'color', 'default': '#102030'}], 'passes': ["
            "{'kind': 'block', 'block': 'box', 'radius': ['n', 2]},"
            "{'kind': 'repeat', 'counter': 'i', 'to': 'n', 'passes': ["
            "{'kind': 'point', 'source': 'a.cl', 'function': 'e', 'channels': 4, 'output': 'g[i + 1]'}]},"
            "{'kind': 'area', 'source': 'a.cl', 'function': 'f', 'reach': 1, 'edge': 'wrap'},"
            "{'kind': 'kernel', 'source': 'a.cl', 'function': 'g', 'arguments': [{'image': 'output'}]}]}";
        const Mistakes mistakes{{"'format': 1", "'format': 2"},
                                {"a.b", "A b"},
                                {"'1.0'", "'one'"},
                                {"'name'", "'title'"},
                                {"'int'", "'integer'"},
                                {"'max': 9, ", ""},
                                {"'default': 3", "'default': 3.5"},
                                {"0, 0, 1, 1", "0, 0"},
                                {"'image-list'", "'image-list', 'default': []"},
                                {"'color'", "'color', 'min': 0"},
                                {"#102030", "red"},
                                {"'radius'", "'sigma'"},
                                {"['n', 2]", "['n', 2, 3]"},
                                {"'reach': 1, ", ""},
                                {"'area'", "'point'"},
                                {"'wrap'", "'repeat'"},
                                {"'counter'", "'output'"},
                                {"'channels': 4", "'channels': 3"},
                                {"g[i + 1]", "g[i + 1"},
                                {"{'image'", "{'imgae'"}};
        verifyAgreement("plugin", good, mistakes, [](const QString &text) {
            return parsePlugin("b", {{"plugin.json", text}, {"a.cl", {}}}, builtInBlocks()).has_value();
        });
    }

    void badKernelPassesAreNot()
    {
        const QString good =
            "{'format': 1, 'id': 'a.b', 'version': '1', 'name': 'B', 'parameters': [{'id': 't', 'type': 'lut'}], "
            "'passes': [{'kind': 'kernel', 'source': 'a.cl', 'include': ['a.cl'], 'defines': {'N': {'text': 'x'}}, "
            "'substitute': {'{0}': 'input.height'}, 'size': [4, 4], 'start': 'copy', 'order': 'rgba', 'clamp': false, "
            "'buffers': {'b': {'type': 'ulong2', 'count': 4, 'show': 'json'}}, 'repeat': 2, 'feed': 'input', "
            "'launches': [{'function': 'f', 'global': [8, 8], 'local': [2, 2], 'arguments': ["
            "{'pixels': 'input', 'type': 'uint'}, {'pixels': 'output', 'type': 'uchar4'}, {'volume': 't'}, "
            "{'buffer': 'b'}, {'local': 16, 'type': 'short'}, {'array': [1, 2]}, {'struct': [{'float2': [0, 1]}]}, "
            "{'sampler': 'linear', 'edge': 'wrap', 'normalized': true}]}]}]}";
        const Mistakes mistakes{{"'N'", "'N N'"},
                                {"'text'", "'txt'"},
                                {"'copy'", "'black'"},
                                {"'rgba'", "'argb'"},
                                {"ulong2", "ulong5"},
                                {"'count': 4, ", ""},
                                {"'json'", "'xml'"},
                                {"'repeat': 2", "'function': 'f'"},
                                {"'function': 'f', ", ""},
                                {"[8, 8]", "[8, 8, 8, 8]"},
                                {"'local': [", "'locals': ["},
                                {"'uint'", "'int'"},
                                {", 'type': 'short'", ""},
                                {"[1, 2]", "[]"},
                                {"float2", "point"},
                                {"'linear'", "'cubic'"}};
        verifyAgreement("plugin", good, mistakes, [](const QString &text) {
            return parsePlugin("b", {{"plugin.json", text}, {"a.cl", {}}}, builtInBlocks()).has_value();
        });
    }

    void badRecipesAreNot()
    {
        const QString good =
            "{'format': 1, 'steps': [{'filter': 'invert', 'values': {}, 'opacity': 0.5, 'blend': 'hue', "
            "'mask': {'type': 'ellipse', 'center': [0, 1]}}]}";
        const Mistakes mistakes{
            {"'format': 1, ", ""}, {"'steps'", "'step'"}, {"'filter': 'invert', ", ""}, {"{}", "[]"},
            {"0.5", "50"},         {"'hue'", "'tint'"},   {"'ellipse'", "'gradient'"},  {"[0, 1]", "[0]"},
            {"'type'", "'shape'"}};
        verifyAgreement("recipe", good, mistakes,
                        [](const QString &text) { return parseRecipe(text, "r.json", {}).has_value(); });
    }
};

QTEST_GUILESS_MAIN(SchemasTest)
#include "tst_schemas.moc"
