#include "catalog/catalog.h"
#include "core/everytype.h"
#include "plan/block.h"
#include "support/support.h"

#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QString good = "{\n"
                     "'format': 1,\n"
                     "'id': 'ann.dots',\n"
                     "'version': '1.0.0', 'name': 'Dots',\n"
                     "'parameters': [\n"
                     "  {'id': 'size', 'type': 'length', 'min': 1, 'max': 9,\n"
                     "   'default': 4},\n"
                     "  {'id': 'dot_shape', 'type': 'choice', 'choices': ['round', 'square'], 'default': 'round'}],\n"
                     "'let': {'twice': '2 * size', 'more': 'twice + 1'},\n"
                     "'example': {'size': 8},\n"
                     "'passes': [\n"
                     "  {'kind': 'block', 'block': 'box', 'radius': 'more', 'output': 'soft'},\n"
                     "  {'kind': 'area', 'source': 'filter.cl', 'function': 'dots', 'reach': 2,\n"
                     "   'inputs': ['input', 'soft']}]\n"
                     "}\n";

Result<FilterPtr> parse(const QString &text)
{
    return parsePlugin("dots", {{"plugin.json", json(text)}, {"filter.cl", {}}}, builtInBlocks());
}

} // namespace

class ManifestsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void whatIsLeftOutHasItsDocumentedDefault()
    {
        const Result<FilterPtr> filter = parse(good);
        PK_VERIFY(filter);
        const Parameter &size = (*filter)->parameters[0];
        QCOMPARE(size.unit, "px");
        QCOMPARE(size.softMax, 9);
        QCOMPARE((*filter)->parameters[1].label, "Dot shape");
        const Pass &area = (*filter)->passes[1];
        QVERIFY(area.premultiplied && !area.linear && area.edge == Edge::Clamp);
        QVERIFY(!(*filter)->builtIn);
    }

    void errorGivesFileLineAndReason_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *name, const char *from, const char *to, int line, const char *reason) {
            QTest::newRow(name) << QString(good).replace(from, to) << line << json(reason);
        };
        row("newer", "'format': 1", "'format': 2, 'novel': 0", 2, "format 2 is newer");
        row("no format", "'format': 1,", "", 1, "'format' is missing");
        row("id", "ann.dots", "Ann Dots", 3, "is not an id");
        row("id like a kernel", "ann.dots", "ann.cl", 3, "is not an id");
        row("version", "1.0.0", "first", 4, "is not a version");
        row("repeated key", "'name'", "'id'", 4, "'id' is given twice");
        row("misspelled key", "'example'", "'exmaple'", 10, "did you mean 'example'");
        row("type", "'length'", "'lenght'", 6, "did you mean 'length'");
        row("range", "'max': 9", "'max': 0", 6, "0 is below min 1");
        row("default", "'default': 4", "'default': 0", 7, "parameter 'size': default 0 is below min 1");
        row("quoted number", "'default': 4", "'default': '4'", 7, "a number");
        row("key of another type", "'default': 4", "'default': 4, 'choices': []", 7, "unknown key 'choices'");
        row("trailing comma", "'default': 4", "'default': 4,", 7, "not valid JSON");
        row("step's name", "dot_shape", "opacity", 8, "'opacity' is reserved");
        row("two parameters", "dot_shape", "size", 8, "two parameters are called 'size'");
        row("two choices", "square", "round", 8, "two choices are called 'round'");
        row("choice", "'default': 'round'", "'default': 'sqare'", 8, "did you mean 'square'");
        row("unknown name", "2 * size", "2 * sise", 9, "did you mean 'size'");
        row("circle", "2 * size", "more", 9, "circle");
        row("example", "'size': 8", "'size': 80", 10, "80 is above max 9");
        row("expression", "'radius': 'more'", "'radius': 'more +'", 12, "a value is missing");
        row("block", "'box'", "'boxx'", 12, "did you mean 'box'");
        row("output", "'output': 'soft'", "'output': 'size'", 12, "'size' is taken");
        row("kind", "'area'", "'arae'", 13, "did you mean 'area'");
        row("source", "filter.cl", "../filter.cl", 13, "unknown source file");
        row("reach", "'reach': 2,", "", 13, "pass 2: 'reach' is missing");
        row("input", "'soft']", "'sotf']", 14, "did you mean 'soft'");
        row("channels", "'reach': 2,", "'reach': 2, 'channels': 3,", 13, "1 or 4 channels");
        row("subscript", "'output': 'soft'", "'output': 'soft[level]'", 12, "unknown name 'level'");
        row("no subscript", "'output': 'soft'", "'output': 'soft[1]'", 14, "unknown picture 'soft'");
        row("counter", "'passes': [", "'passes': [{'kind': 'repeat', 'counter': 'twice', 'passes': []},", 11,
            "'twice' is taken");
        row("empty repeat", "'passes': [", "'passes': [{'kind': 'repeat', 'passes': []},", 11, "at least one pass");
        row("array", "'example'", "'arrays': {'a': {'count': 'index', 'entry': 1}}, 'example'", 10,
            "array 'a': unknown name 'index'");
        row("track", "'default': 4", "'default': 4, 'track': ['blue']", 7, "'blue' is not a color");
        row("picker", "'example'", "'picker': {'label': 'Pick', 'sets': {'twice': 1}}, 'example'", 10,
            "'twice' is not a parameter whose value is a number");
        row("gives", "'example'", "'gives': {'shot.iso': 1}, 'example'", 10, "shot.iso");
        row("auto", "'example'", "'auto': {'sets': ['size']}, 'example'", 10, "auto: 'passes' is missing");
    }

    void errorGivesFileLineAndReason()
    {
        QFETCH(QString, text);
        QFETCH(int, line);
        QFETCH(QString, reason);
        const Result<FilterPtr> filter = parse(text);
        QVERIFY(!filter);
        const QString &message = filter.error().message;
        QVERIFY2(message.startsWith(QString("dots/plugin.json:%1: ").arg(line)) && message.contains(reason),
                 qPrintable(message));
    }

    void brokenPluginDoesNotStopTheOthers()
    {
        const QTemporaryDir folder;
        const auto write = [&](const QString &name, const QString &text) {
            writeFile(folder.filePath(name + "/plugin.json"), json(text).toUtf8());
            writeFile(folder.filePath(name + "/filter.cl"), {});
        };
        write("a-broken", good.left(80));
        write("b-reserved", QString(good).replace("ann.dots", "invert"));
        write("c-good", good);
        write("d-twin", good);
        const Catalog catalog = Catalog::load({folder.path()});
        QCOMPARE(catalog.find("ann.dots").value()->folderName, "c-good");
        QVERIFY(catalog.find("invert").value()->builtIn);
        QCOMPARE(catalog.problems().size(), 3);
        QVERIFY(catalog.problems()[0].error.message.startsWith("a-broken/plugin.json:5: not valid JSON"));
        QVERIFY(catalog.problems()[1].error.message.startsWith("b-reserved/plugin.json:3: ids without a dot"));
        QVERIFY(catalog.problems()[2].error.message.startsWith("d-twin/plugin.json:3: the id \"ann.dots\" is taken"));
        QCOMPARE(catalog.find("ann.a-broken").error().message, catalog.problems()[0].error.message);
    }
};

QTEST_GUILESS_MAIN(ManifestsTest)
#include "tst_manifests.moc"
