#include "cli/readback.h"
#include "program.h"

#include <QJsonArray>
#include <QStringEncoder>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QByteArray manifest = R"({
  "format": 1, "id": "test.scale", "version": "1.0.0", "name": "Scale", "category": "Test",
  "description": "Multiplies, then looks up.",
  "parameters": [
    {"id": "factor", "type": "float", "min": 0, "max": 2.5, "default": 0.5},
    {"id": "table", "type": "lut"}
  ],
  "passes": [{"kind": "point", "source": "filter.cl", "function": "scale"}]
}
)";
const QByteArray source =
    "Pixel scale(Pixel p, Place at, Params k)\n{\n    return apply_lut(k.table, scale_rgb(p, k.factor));\n}\n";
const QByteArray recipe = R"({
  "format": 1,
  "steps": [
    {"filter": "test.scale", "version": "1.0.0", "values": {"factor": 0.25, "table": "tables/lift.cube"}}
  ]
}
)";
const QByteArray cube = "LUT_1D_SIZE 2\n0.2 0 0\n1.2 1 1\n";

} // namespace

class CommandsTest : public ProgramTest
{
    Q_OBJECT

    /// Together they turn (200, 100, 40) into (101, 25, 10).
    void saveTextFiles(const std::function<QByteArray(QByteArray)> &save = std::identity()) const
    {
        writeFile(path("plugins/scale/plugin.json"), save(manifest));
        writeFile(path("plugins/scale/filter.cl"), save(source));
        writeFile(path("looks/r.json"), save(recipe));
        writeFile(path("looks/tables/lift.cube"), save(cube));
    }

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        saveFlat("in.png", qRgb(200, 100, 40));
    }

    void helpAndVersionGoToStandardOutput()
    {
        const QString version = pixkiln("--version").out;
        QCOMPARE(version.section('\n', 0, 0), "pixkiln " PIXKILN_VERSION);
        PK_MENTIONS(version.simplified(), QString("Qt %1 LGPL-3.0-only").arg(qVersion()));
        const Outcome overview = pixkiln("--help");
        PK_SUCCEEDS(overview);
        for (const QString command : {"apply", "generate", "compare", "filters", "devices"}) {
            PK_MENTIONS(overview.out, "pixkiln " + command);
            PK_MENTIONS(pixkiln(command + " --help").out, "Usage: pixkiln " + command);
        }
    }

    void generateFillsWithExactlyTheColor()
    {
        const Outcome outcome = pixkiln("generate 320x240 -o out.png -f fill:color=#ff00007f");
        PK_SUCCEEDS(outcome);
        QCOMPARE(outcome.messages + outcome.out, QString());
        QImage expected(320, 240, QImage::Format_ARGB32);
        expected.fill(0x7fff0000);
        QCOMPARE(read("out.png"), expected);
    }

    void stepsFollowTheRecipeInOrder()
    {
        saveTextFiles();
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f invert --plugins plugins --recipe looks/r.json -f "
                            "crop:x=1,y=2,width=3,height=4"));
        QCOMPARE(read("out.png").size(), QSize(3, 4));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(255 - 101, 255 - 25, 255 - 10));
    }

    void pluginCanBeNamedByItsPath()
    {
        saveTextFiles();
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f plugins/scale:factor=0.1,table=looks/tables/lift.cube"));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(71, 10, 4));
    }

    void emptyRecipeKeepsEveryStoredValue()
    {
        magickWrite(testPicture({50, 40}, Depth::Bits16, Alpha::Varied), path("deep.png"));
        writeFile(path("empty.json"), R"({"format": 1, "steps": []})");
        for (const QString steps : {"", "--recipe empty.json", "-f exposure:stops=0"}) {
            PK_SUCCEEDS(pixkiln("apply deep.png -o out.tif " + steps));
            QCOMPARE(storedDifference(magickRead(path("out.tif")), magickRead(path("deep.png"))), 0);
        }
    }

    void deeperOutputIsRoundedOnlyOnce()
    {
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png --depth 16 -f gamma:gamma=2"));
        QCOMPARE_LT(std::abs(magickRead(path("out.png")).pixel(0, 0).r - std::sqrt(200 / 255.)) * 65535, 4);
    }

    void exportOptionsReachTheFile()
    {
        saveFlat("clear.png", 0);
        setTags(path("clear.png"), {"-Artist=Someone", "-GPSLatitude=10"});
        const Outcome outcome = pixkiln("apply clear.png -o out --format jpeg --quality 100 --long-side 10 --srgb "
                                        "--metadata no-location --background '#808080'");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages, "flattened on #808080");
        QCOMPARE(output("identify", {"-format", "%m %Q %wx%h", path("out")}), "JPEG 100 10x5");
        QCOMPARE(read("out").pixel(0, 0), qRgb(128, 128, 128));
        const QJsonObject tags = tagsOf(path("out"));
        QVERIFY(tags.contains("IFD0:Artist") && !tags.contains("GPS:GPSLatitude"));
        QCOMPARE(tags["ICC_Profile:ProfileDescription"].toString(), "sRGB");
    }

    void mistakeGetsOneLineAndNoFile_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *arguments, int status, const char *message) {
            QTest::newRow(arguments) << status << message;
        };
        row("aply in.png", 2, R"(unknown command "aply"; did you mean "apply"?)");
        row("apply in.png", 2, "needs an output");
        row("apply -o out.png", 2, "needs a picture");
        row("apply in.png -o out.png --qualty 9", 2, R"(did you mean "--quality"?)");
        row("apply in.png -o out.png -quality 9", 2, R"(did you mean "--quality"?)");
        row("apply in.png -o out.png -o other.png", 2, "more than once");
        row("apply in.png -o out.png -f gausian-blur", 2, R"(did you mean "gaussian-blur"?)");
        row("apply in.png -o out.png -f gaussian-blur:sigam=2", 2, R"(did you mean "sigma"?)");
        row("apply in.png -o out.png -f gaussian-blur:sigma=501", 2, "501");
        row("apply in.png -o out.png -f gaussian-blur:sigma=1,sigma=2", 2, "sigma");
        row("apply in.png -o out.jpg --quality 0", 2, "from 1 to 100");
        row("apply in.png -o out.jpg --depth 16", 2, "at most 8 bits");
        row("apply in.png -o out.png --depth 12", 2, "8, 16, 32");
        row("apply in.png -o out.gif", 2, "jpg, png");
        row("apply in.png -o out.png --format jpg", 2, "does not go with");
        row("apply in.png in.png -o out.png", 2, "need a folder");
        row("apply in.png -o ./in.png", 2, "--overwrite");
        row("apply in.png -o .", 2, "--overwrite");
        row("apply in.png -o out.png --trace in.png", 2, "would replace in.png");
        row("apply -o out/ --trace in.png other.png", 2, "in.png is a picture's name");
        row("bench --csv in.png", 2, "in.png is a picture's name");
        row("bench --csv -", 2, "takes a file");
        row("apply in.png -o -", 2, "needs a --format");
        row("apply in.png -o out.png -f look.json", 1, "look.json: cannot open");
        row("apply in.png -o out.png -f warm.pkf", 2, "plugin install");
        row("apply in.png -o out.png -f gaussian-blur:width=2", 2, "the choice is sigma");
        row("apply in.png -o out.png -f zzzzzz", 2, "none is like it");
        row("apply in.png -o out.png -f lut:file=in.png", 1, "is no HaldCLUT");
        row("apply in.png -o out.png -f lut:file=/bin/sh", 1, "not text");
        row("apply in.png -o out.png --timeout 1,5", 2, "1,5");
        row("apply in.png -o out.png -f invert --device 99", 2, "99");
        row("apply in.png -o out.png -f invert --plugins nowhere", 2, "nowhere");
        row("apply missing.png -o out/ -f invert", 1, "missing.png: No such file");
        row("apply in.png -o nowhere/out.png", 1, "its folder does not exist");
        row("apply in.png -o out.png --recipe missing.json", 1, "missing.json");
        row("generate 320 -o out.png -f fill", 2, "not a size");
        row("generate 0x5 -o out.png -f fill", 2, "no pixels");
        row("generate 900000x900000 -o out.png -f fill", 2, "past the limit");
        row("generate 8x8 -o out.png", 2, "needs a step");
        row("filters gama", 2, R"(did you mean "gamma"?)");
        row("compare in.png", 2, "two pictures");
        row("compare in.png in.png -o in.png", 2, "--overwrite");
    }

    void mistakeGetsOneLineAndNoFile()
    {
        QFETCH(int, status);
        QFETCH(QString, message);
        const QByteArray before = readFile(path("in.png"));
        const Outcome outcome = pixkiln(QTest::currentDataTag());
        PK_MENTIONS(outcome.messages, message);
        QCOMPARE(outcome.messages.count('\n'), 1);
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.out, QByteArray());
        QCOMPARE(files(), QStringList("in.png"));
        QCOMPARE(readFile(path("in.png")), before);
    }

    void outputIsReplacedAndAnInputOnRequest()
    {
        writeFile(path("out.png"), "old");
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png"));
        PK_SUCCEEDS(pixkiln("apply out.png -o out.png --overwrite -f invert"));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(55, 155, 215));
    }

    void fullDiskLeavesTheOldFileWhole()
    {
        // A limit on file sizes stands in for the disk. Shared memory counts as a file, so the limit is a soft one,
        // which does not bind the decoder.
        setTags(path("in.png"), {"-XMP-dc:Description=" + QString(50'000, 'x')});
        writeFile(path("out.jpg"), "old");
        const Outcome outcome = shell("ulimit -S -f 16; exec pixkiln apply in.png -o out.jpg");
        PK_MENTIONS(outcome.messages, "out.jpg: cannot be written: File too large");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(readFile(path("out.jpg")), "old");
        QCOMPARE(files(), (QStringList{"in.png", "out.jpg"}));
    }

    void traceHasEveryKindOfEvent()
    {
        PK_SUCCEEDS(shell("XDG_CACHE_HOME=$PWD/cache pixkiln apply in.png -o out.png -f invert --trace t.json"));
        QSet<QString> categories;
        for (const auto &event : QJsonDocument::fromJson(readFile(path("t.json")))["traceEvents"].toArray()) {
            if (event.toObject()["ph"] == "X")
                categories.insert(event.toObject()["cat"].toString());
        }
        QCOMPARE(categories, (QSet<QString>{"decode", "compile", "upload", "kernel", "download", "encode"}));
    }

    void aStepWithoutItsFileIsSkippedWithAWarning()
    {
        const Outcome outcome = pixkiln("apply in.png -o out.png -f lut:file=");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages, R"(lut is skipped, since "file" names no file)");
    }

    void aRecipeOrALookIsOneGroupAmongTheSteps()
    {
        saveFlat("in.png", qRgb(200, 100, 0));
        writeFile(path("black.json"),
                  "{\"format\": 1, \"steps\": [{\"filter\": \"fill\", \"values\": {\"color\": \"#000000\"}}]}");
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f black.json:opacity=0.5 -f invert"));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(155, 205, 255));
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f look:silver"));
        QVERIFY(qIsGray(read("out.png").pixel(0, 0)));
        PK_MENTIONS(pixkiln("apply in.png -o out.png -f look:silvr").messages, "silver");
    }

    void anErrorInAGroupNamesTheGroup()
    {
        savePicture("in.png");
        writeFile(
            path("r.json"),
            R"({"format": 2, "steps": [{"name": "Sky", "steps": [{"filter": "lut", "values": {"file": "gone.cube"}}]}]})");
        const Outcome outcome = pixkiln("apply in.png -o out.png --recipe r.json");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "group \"Sky\": ");
        PK_MENTIONS(outcome.messages, "gone.cube");
    }

    void eachVersionOfASidecarCanBeApplied()
    {
        saveFlat("in.png", qRgb(200, 100, 0));
        writeFile(
            path("r.json"),
            R"({"format": 2, "steps": [], "otherVersions": [{"version": "Ne\u0301gatif", "steps": [{"filter": "invert"}]}]})");
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png --recipe r.json --recipe-version Négatif"));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(55, 155, 255));
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png --recipe r.json --recipe-version Main"));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(200, 100, 0));
        PK_MENTIONS(pixkiln("apply in.png -o out.png --recipe r.json --recipe-version Man").messages, "\"Main\"");
    }

    void aPipedPictureIsAllThatIsOnTheStandardOutput()
    {
        writeFile(path("count/count.cl"), "kernel void count(global int *sum) { sum[0] = 7; }");
        writeFile(path("count/plugin.json"), R"({"format": 1, "id": "test.count", "version": "1", "name": "Count",
            "passes": [{"kind": "kernel", "source": "count.cl", "function": "count", "global": 1,
                        "buffers": {"sum": {"type": "int", "count": 1, "show": "numbers"}},
                        "arguments": [{"buffer": "sum"}]}]})");
        const Outcome toFile = pixkiln("apply in.png -o out.png -f ./count");
        PK_SUCCEEDS(toFile);
        QCOMPARE(toFile.out, "sum: 7\n");
        const Outcome piped = shell("pixkiln apply in.png -o - --format png -f ./count | cat");
        QCOMPARE(piped.out, readFile(path("out.png")));
        PK_MENTIONS(piped.messages, "sum: 7");
    }

    void readbackIsOneLineOfNumbersOrJson()
    {
        Readback readback{.name = "sum", .lanes = 2, .values = {0.1F, -2, 4294967295, NAN}};
        QCOMPARE(cli::readbackLine(readback, {}), "sum: 0.1 -2 4294967295 nan");
        QCOMPARE(cli::readbackLine(readback, "a.png"), "a.png: sum: 0.1 -2 4294967295 nan");
        readback.asJson = true;
        QCOMPARE(cli::readbackLine(readback, "a.png"),
                 "{\"input\":\"a.png\",\"name\":\"sum\",\"values\":[[0.1,-2],[4294967295,null]]}");
        QCOMPARE(cli::readbackLine({.name = "n", .asJson = true, .values = {3}}, {}),
                 "{\"name\":\"n\",\"values\":[3]}");
    }

    void filtersAreListedWithTheirParameters()
    {
        saveTextFiles();
        writeFile(path("plugins/broken/plugin.json"), "{\n\"format\": 1,\n oops");
        const Outcome all = pixkiln("filters --json --plugins plugins");
        PK_SUCCEEDS(all);
        PK_MENTIONS(all.messages, "broken/plugin.json:3: ");
        const QJsonArray one = pixkiln("filters test.scale --json --plugins plugins").json().array();
        QCOMPARE(one.size(), 1);
        QVERIFY(all.json().array().contains(one[0]));
        QCOMPARE(one[0]["name"].toString() + ' ' + one[0]["category"].toString(), "Scale Test");
        QCOMPARE(one[0]["parameters"][0]["max"].toDouble(), 2.5);
        PK_MENTIONS(pixkiln("filters").out, "gaussian-blur");
        PK_MENTIONS(pixkiln("filters plugins/scale").out, "factor=0.5  float, 0 to 2.5");
    }

    void devicesAreListedAndCanBeChosen()
    {
        const QJsonArray devices = pixkiln("devices --json").json().array();
        const auto best = std::find_if(devices.begin(), devices.end(),
                                       [](const QJsonValue &device) { return device["default"].toBool(); });
        QVERIFY(best != devices.end());
        const QJsonObject device = best->toObject();
        PK_MENTIONS(pixkiln("devices").out, device["name"].toString());
        PK_SUCCEEDS(pixkiln(QString("apply in.png -o out.png -f invert --device %1").arg(device["index"].toInt())));
    }

    void withoutADeviceItSaysWhatToInstall()
    {
        QDir().mkpath(path("none"));
        for (const QString arguments : {"devices", "apply in.png -o out.png -f invert"}) {
            const Outcome outcome = shell("OCL_ICD_FILENAMES= OCL_ICD_VENDORS=$PWD/none pixkiln " + arguments);
            PK_MENTIONS(outcome.messages.toLower(), "install");
            QCOMPARE(outcome.status, 1);
        }
    }

    void textFilesReadTheSameHoweverTheyWereSaved()
    {
        const std::array<std::function<QByteArray(QByteArray)>, 4> ways{
            [](const QByteArray &text) { return "\xef\xbb\xbf" + text; },
            [](QByteArray text) { return text.replace("\n", "\r\n\r\n"); },
            [](QByteArray text) { return text.replace("  ", "\t").replace("0 0", "0\t0"); },
            [](QByteArray text) -> QByteArray {
                return QStringEncoder(QStringEncoder::Utf16LE,
                                      QStringEncoder::Flag::WriteBom)(QString(text.replace("\n", "\r\n")));
            }};
        for (const auto &way : ways) {
            saveTextFiles(way);
            PK_SUCCEEDS(pixkiln("apply in.png -o out.png --plugins plugins --recipe looks/r.json"));
            QCOMPARE(read("out.png").pixel(0, 0), qRgb(101, 25, 10));
        }
    }

    void mistakeInATextFileGivesItsLine_data()
    {
        QTest::addColumn<QByteArray>("right");
        QTest::addColumn<QByteArray>("wrong");
        QTest::addColumn<QString>("place");
        const auto row = [](const char *right, const char *wrong, const char *place) {
            QTest::newRow(wrong) << QByteArray(right) << QByteArray(wrong) << place;
        };
        row("\"steps\"", "\"stesp\"", "looks/r.json:3: ");
        row("\"values\"", "\"valeus\"", "looks/r.json:4: ");
        row("\"factor\": 0.25", "\"facter\": 0.25", "looks/r.json:4: ");
        row("0.25", "0,25", "looks/r.json:4: ");
        row("\"max\"", "\"maks\"", "scale/plugin.json:5: ");
        row("1.2 1 1", "1,2 1 1", "lift.cube:3: ");
    }

    void mistakeInATextFileGivesItsLine()
    {
        QFETCH(QByteArray, right);
        QFETCH(QByteArray, wrong);
        QFETCH(QString, place);
        saveTextFiles([&](QByteArray text) { return text.replace(right, wrong); });
        const Outcome outcome = pixkiln("apply in.png -o out.png --plugins plugins --recipe looks/r.json");
        PK_MENTIONS(outcome.messages, place);
        QCOMPARE(outcome.status, 1);
        QVERIFY(!QFile::exists(path("out.png")));
    }

    void recipeOfAnotherVersionRendersWithANotice()
    {
        saveTextFiles();
        writeFile(path("looks/r.json"), QByteArray(recipe).replace("1.0.0", "0.9.0"));
        const Outcome outcome = pixkiln("apply in.png -o out.png --plugins plugins --recipe looks/r.json");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages, "0.9.0");
    }

    void nothingDependsOnTheLocale()
    {
        if (!QFile::exists("/usr/share/i18n/locales/de_DE"))
            QSKIP("needs the sources of the C library's locales");
        saveTextFiles();
        PK_SUCCEEDS(shell("localedef -i de_DE -f UTF-8 $PWD/de_DE.UTF-8"));
        const QString german = "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; ";
        QCOMPARE(shell(german + "locale decimal_point").out, ",\n");
        for (const QString command :
             {"pixkiln apply in.png -o out.tif --plugins plugins --recipe looks/r.json -f gaussian-blur:sigma=1.5 "
              "-f gamma:gamma=2.2 --timeout 600.5 --trace t.json && cat out.tif",
              "pixkiln compare in.png out.tif", "pixkiln filters test.scale --plugins plugins"}) {
            const Outcome plain = shell(command),
                          withComma = shell(german + "export XDG_CACHE_HOME=$PWD/cache; " + command);
            PK_SUCCEEDS(withComma);
            QCOMPARE(withComma.out, plain.out);
        }
        QVERIFY(QJsonDocument::fromJson(readFile(path("t.json"))).isObject());
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "tst_commands.moc"
