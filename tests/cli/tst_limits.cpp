// A command refuses what is past a limit of core/base/limits.h, names the limit, and takes little memory to find out.

#include "core/base/limits.h"
#include "program.h"

#include <QRegularExpression>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

using Files = QMap<QString, QByteArray>;

QByteArray list(const QByteArray &item, qint64 count)
{
    return '[' + (item + ',').repeated(count).chopped(1) + ']';
}

Files recipe(const QByteArray &steps)
{
    return {{"r.json", "{'format': 1, 'steps': " + steps + '}'}};
}

Files masked(const QByteArray &mask)
{
    return recipe("[{'filter': 'invert', 'mask': " + mask + "}]");
}

Files plugin(const QByteArray &passes, const QByteArray &parameters = "[]")
{
    return {{"p/plugin.json", "{'format': 1, 'id': 'a.p', 'version': '1', 'name': 'P', 'parameters': " + parameters
                                  + ", 'passes': " + passes + '}'},
            {"p/k.cl", "kernel void f(global uint *out) {}"}};
}

QByteArray kernelPass(const QByteArray &members)
{
    return "[{'kind': 'kernel', 'source': 'k.cl', 'function': 'f', " + members + "}]";
}

} // namespace

class LimitsTest : public ProgramTest
{
    Q_OBJECT

    Outcome capped(const QString &arguments, int megabytes) const
    {
#ifdef __SANITIZE_ADDRESS__
        // The sanitizer's own tables are past any cap.
        Q_UNUSED(megabytes)
        return pixkiln(arguments);
#else
        return shell(QString("ulimit -d %1; exec pixkiln %2").arg(megabytes << 10).arg(arguments));
#endif
    }

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        saveFlat("in.png", qRgb(10, 100, 200));
    }

    void textPastALimitIsRefused_data()
    {
        QTest::addColumn<Files>("texts");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *name, const Files &texts, const QString &reason) {
            QTest::newRow(name) << texts << reason;
        };
        const auto limit = [](qint64 most) { return QString("the limit is %1").arg(most); };
        const QByteArray box = "{'kind': 'block', 'block': 'box', 'radius': 1}",
                         output = "{'pixels': 'output', 'type': 'uint'}";
        row("JSON nesting", recipe(QByteArray(1'000'000, '[')),
            QString("nested past the limit of %1").arg(limits::jsonDepth));
        row("JSON nesting, just", recipe(QByteArray(limits::jsonDepth, '[') + QByteArray(limits::jsonDepth, ']')),
            "nested past the limit");
        row("steps", recipe(list("{'filter': 'invert'}", limits::steps + 1)), limit(limits::steps));
        row("mask shapes", masked("{'shapes': " + list("{'type': 'ellipse'}", limits::maskShapes + 1) + '}'),
            limit(limits::maskShapes));
        row("brush points",
            masked("{'type': 'brush', 'strokes': "
                   + list("{'points': " + list("[0,0]", limits::brushPoints / 2 + 1) + '}', 2) + '}'),
            QString("at most %1 points").arg(limits::brushPoints));
        row("curve points",
            recipe("[{'filter': 'curves', 'values': {'red': " + list("[0,0]", limits::curvePoints + 1) + "}}]"),
            QString("2 to %1 pairs").arg(limits::curvePoints));
        row("versions",
            {{"r.json", "{'format': 2, 'steps': [], 'otherVersions': " + list("{}", limits::versions) + '}'}},
            limit(limits::versions - 1));
        row("text",
            {{"r.json",
              "{'format': 2, 'steps': [{'source': {'text': '" + QByteArray(limits::textLength + 1, 'a') + "'}}]}"}},
            QString("at most %1 characters").arg(limits::textLength));
        row("inputs of a pass",
            plugin("[{'kind': 'block', 'block': 'box', 'radius': 1, 'inputs': "
                   + list("'input'", limits::passPictures + 1) + "}]"),
            limit(limits::passPictures));
        row("passes", plugin(list(box, limits::passes + 1)), limit(limits::passes));
        row("parameters", plugin(list(box, 1), list("{}", limits::parameters + 1)), limit(limits::parameters));
        row("matrix",
            plugin(list(box, 1),
                   "[{'id': 'm', 'type': 'matrix', 'default': " + list("[0]", limits::matrixSide + 1) + "}]"),
            limit(limits::matrixSide));
        row("expression depth",
            plugin("[{'kind': 'block', 'block': 'box', 'radius': '" + QByteArray(4'000'000, '(') + "'}]"),
            QString("nested more than %1 deep").arg(limits::expressionDepth));
        row("kernel arguments", plugin(kernelPass("'arguments': " + list(output, limits::kernelArguments + 1))),
            limit(limits::kernelArguments));
        row("LUT side", {{"t.cube", "LUT_3D_SIZE 2000\n0 0 0\n"}}, QString::number(limits::lutSide));
        row("LUT shaper", {{"t.cube", "LUT_1D_SIZE 2000000000\n0 0 0\n"}}, QString::number(limits::lutShaperEntries));
    }

    void textPastALimitIsRefused()
    {
        QFETCH(Files, texts);
        QFETCH(QString, reason);
        for (const auto &[name, text] : texts.asKeyValueRange())
            writeFile(path(name), text.replace('\'', '"'));
        const QString step = texts.contains("r.json")   ? "--recipe r.json"
                             : texts.contains("t.cube") ? "-f lut:file=t.cube"
                                                        : "-f ./p";
        const Outcome outcome = capped("apply in.png -o out.png " + step, 200);
        PK_MENTIONS(outcome.messages, reason);
        PK_MENTIONS(outcome.messages, texts.lastKey());
        QCOMPARE_GT(outcome.status, 0);
        QVERIFY(!files().contains("out.png"));
    }

    void fileOrPicturePastALimitIsRefused_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("reason");
        const QString apply = "apply in.png -o out.png ", pack = "plugin pack p -o out.pkf",
                      made = "pixkiln plugin new p; ";
        QTest::newRow("picture side") << ""
                                      << "generate 300000x1 -o out.png -f fill"
                                      << "262144";
        QTest::newRow("picture pixels") << ""
                                        << "generate 200000x200000 -o out.png -f fill"
                                        << "1000 megapixels";
        QTest::newRow("JSON size") << "truncate -s 2G r.json" << apply + "--recipe r.json"
                                   << "limit of 16 MB";
        QTest::newRow("endless JSON") << "" << apply + "--recipe /dev/zero"
                                      << "limit of 16 MB";
        QTest::newRow("source size") << "truncate -s 2G k.cl" << apply + "-f k.cl"
                                     << "limit of 4 MB";
        QTest::newRow("bundle size") << "truncate -s 2G b.pkf"
                                     << "plugin install b.pkf"
                                     << "limit of 128 MB";
        QTest::newRow("unpacked size") << made + "truncate -s 40M p/a p/b" << pack << "limit of 64 MB";
        QTest::newRow("bundle files") << made + "touch p/{1..1001}" << pack << "limit of 1000";
        QTest::newRow("bundle path") << made + "n=$(printf %0200d 0); mkdir p/$n; touch p/$n/$n" << pack
                                     << "limit of 255 bytes";
    }

    void fileOrPicturePastALimitIsRefused()
    {
        QFETCH(QString, setUp);
        QFETCH(QString, arguments);
        QFETCH(QString, reason);
        PK_SUCCEEDS(shell(setUp));
        const Outcome outcome = capped(arguments, 200);
        PK_MENTIONS(outcome.messages, reason);
        QCOMPARE_GT(outcome.status, 0);
        QCOMPARE(files().filter("out."), QStringList());
    }

    void workPastALimitIsRefused_data()
    {
        QTest::addColumn<QByteArray>("passes");
        QTest::addColumn<int>("limit");
        QTest::newRow("repeats") << kernelPass("'repeat': 1e12, 'arguments': [{'pixels': 'output', 'type': 'uint'}]")
                                 << int(limits::kernelLaunches);
        QTest::newRow("shown numbers") << kernelPass(
            "'buffers': {'b': {'type': 'uint', 'count': 1e5, 'show': 'json'}}, 'arguments': [{'buffer': 'b'}]")
                                       << limits::shownNumbers;
        QTest::newRow("array entries") << QByteArray(
            "[{'kind': 'block', 'block': 'box', 'radius': 1}], 'arrays': {'a': {'count': 1e5, 'entry': 1}}")
                                       << limits::arrayEntries;
        QTest::newRow("reach") << QByteArray("[{'kind': 'block', 'block': 'box', 'radius': 1e6}]") << limits::reach;
        QTest::newRow("median") << QByteArray("[{'kind': 'block', 'block': 'median', 'radius': 31}]")
                                << limits::medianRadius;
        QTest::newRow("output size") << QByteArray("[{'kind': 'block', 'block': 'resample', 'size': 1e5}]")
                                     << int(limits::picturePixels / 1'000'000);
    }

    /// The cap leaves room for the driver's compiler.
    void workPastALimitIsRefused()
    {
        QFETCH(QByteArray, passes);
        QFETCH(int, limit);
        const Files texts = plugin(passes);
        for (const auto &[name, text] : texts.asKeyValueRange())
            writeFile(path(name), QByteArray(text).replace('\'', '"'));
        const Outcome outcome = capped("apply in.png -o out.png -f ./p", 2000);
        PK_MENTIONS(outcome.messages, QRegularExpression(QString("\\b%1\\b").arg(limit)));
        QCOMPARE(outcome.status, 1);
        QVERIFY(!files().contains("out.png"));
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "tst_limits.moc"
