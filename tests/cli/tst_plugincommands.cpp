#include "bundles/templates.h"
#include "catalog/catalog.h"
#include "cli/plugin/cppheader.h"
#include "core/recipe/steptext.h"
#include "program.h"

#include <QDirIterator>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// Runs one pass as C++, from floats on standard input to floats on standard output.
const char *const driver = "#include \"plugin.hpp\"\n"
                           "#include <cstdio>\n"
                           "using namespace pixkiln;\n"
                           "int main() {\n"
                           "    Bitmap bitmap(64, 48);\n"
                           "    if (!std::fread(bitmap.pixels.data(), sizeof(Pixel), 64 * 48, stdin)) return 1;\n"
                           "    bitmap = run_pass(plugin::%1, plugin::%1_setup(), bitmap);\n"
                           "    std::fwrite(bitmap.pixels.data(), sizeof(Pixel), 64 * 48, stdout);\n"
                           "}\n";

} // namespace

class PluginCommandsTest : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        qputenv("XDG_DATA_HOME", QFile::encodeName(path("data")));
        qputenv("HEADERS", QFile::encodeName(QCoreApplication::applicationDirPath() + "/../include"));
        saveFlat("in.png", qRgb(255, 255, 255));
    }

    void helpListsEverySubcommand()
    {
        const Outcome overview = pixkiln("plugin --help");
        PK_SUCCEEDS(overview);
        for (const QString name : {"new", "params", "pack", "install", "list", "enable", "disable", "remove"}) {
            PK_MENTIONS(overview.out, "pixkiln plugin " + name);
            PK_MENTIONS(pixkiln("help plugin " + name).out, "Usage: pixkiln plugin " + name);
        }
    }

    void pluginGoesFromATemplateToAnotherUserAndAway()
    {
        PK_SUCCEEDS(shell("pixkiln plugin new ann.tint && pixkiln plugin pack ann.tint -o one.pkf && "
                          "sed -i s/1.0.0/1.1.0/ ann.tint/plugin.json && pixkiln plugin pack ann.tint -o two.pkf && "
                          "rm -r ann.tint"));
        const Outcome first = pixkiln("plugin install one.pkf");
        QCOMPARE(first.out, "Installed ann.tint 1.0.0.\n");
        PK_MENTIONS(first.messages, "a plugin is code");
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f ann.tint:amount=1,color=#204060"));
        QCOMPARE(read("out.png").pixel(0, 0), qRgb(0x20, 0x40, 0x60));

        PK_SUCCEEDS(pixkiln("plugin disable ann.tint"));
        QCOMPARE(pixkiln("plugin install two.pkf").out, "Installed ann.tint 1.1.0 in place of 1.0.0.\n");
        QCOMPARE(pixkiln("plugin list").out, "ann.tint  disabled  1.1.0  Tint\n");
        PK_MENTIONS(pixkiln("apply in.png -o out.png -f ann.tint").messages, "ann.tint is disabled");
        PK_SUCCEEDS(pixkiln("plugin enable ann.tint"));
        QVERIFY(pixkiln("plugin list --json").json()[0]["enabled"].toBool());

        PK_SUCCEEDS(pixkiln("plugin remove ann.tint"));
        QCOMPARE(files("data"), QStringList());
        QCOMPARE(pixkiln("filters ann.tint").status, 2);
    }

    void aLinkedPluginIsListedByItsIdAndFailsAlikeByEveryRoute()
    {
        PK_SUCCEEDS(
            shell("pixkiln plugin new glow && mkdir -p data/pixkiln/plugins && ln -s $PWD/glow data/pixkiln/plugins/"));
        QCOMPARE(pixkiln("plugin list --json").json()[0]["id"].toString(), "me.glow");

        writeFile(path("glow/plugin.json"), "{");
        for (const char *arguments : {"apply in.png -o out.png -f ./glow", "apply in.png -o out.png -f me.glow",
                                      "filters ./glow", "plugin params glow", "plugin pack glow -o glow.pkf"}) {
            const Outcome outcome = pixkiln(arguments);
            QVERIFY2(outcome.status == 1 && outcome.messages.contains("plugin.json:1"), arguments);
        }
    }

    void mistakeGetsOneLineAndChangesNothing_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *arguments, int status, const char *message) {
            QTest::newRow(arguments) << status << message;
        };
        row("plugin", 2, "needs a command");
        row("plugin instal a.pkf", 2, "did you mean \"install\"?");
        row("plugin new", 2, "needs a folder");
        row("plugin new a b", 2, "too many");
        row("plugin new a --kind pont", 2, "point, generate");
        row("plugin new mine", 1, "there already");
        row("plugin pack mine", 2, "needs an output");
        row("plugin pack mine -o mine/filter.cl", 2, "a file of the plugin");
        row("plugin pack mine -o in.png", 2, "in.png is a picture's name");
        row("plugin pack . -o a.pkf", 1, "no plugin.json");
        row("plugin install in.png", 1, "in.png: this is not a zip archive");
        row("plugin install missing.pkf", 1, "missing.pkf: cannot open");
        row("plugin remove invert", 2, "unknown installed plugin \"invert\"");
        row("plugin params mine:amont=1", 2, "did you mean \"amount\"?");
    }

    void mistakeGetsOneLineAndChangesNothing()
    {
        QFETCH(QString, message);
        PK_VERIFY(createPlugin(path("mine"), "point"));
        const QStringList before = files();
        const Outcome outcome = pixkiln(QTest::currentDataTag());
        PK_MENTIONS(outcome.messages, message);
        QCOMPARE(outcome.messages.count('\n'), 1);
        QTEST(outcome.status, "status");
        QCOMPARE(files(), before);
    }

    void templateRendersAndPassesItsOwnTest_data()
    {
        QTest::addColumn<bool>("hasTest");
        for (const QString &kind : templateKinds())
            QTest::newRow(qPrintable(kind)) << (kind != "transform" && kind != "kernel");
    }

    void templateRendersAndPassesItsOwnTest()
    {
        QFETCH(bool, hasTest);
        savePicture("in.png");
        PK_SUCCEEDS(pixkiln(QString("plugin new mine --kind ") + QTest::currentDataTag()));
        const Outcome outcome = pixkiln("apply in.png -o out.png -f ./mine");
        PK_SUCCEEDS(outcome);
        QCOMPARE(outcome.messages, QString());
        QCOMPARE_NE(read("out.png"), read("in.png"));
        QCOMPARE(QFile::exists(path("mine/Makefile")), hasTest);
        if (hasTest) {
            const Outcome made = shell("env -u HEADERS make -C mine");
            PK_SUCCEEDS(made);
            QCOMPARE(made.messages, QString());
            PK_MENTIONS(made.out, "Passed.");
        }
    }

    void everyBuiltInFunctionCompilesAsCpp()
    {
        QString all;
        int count = 0;
        for (QDirIterator found(sourcePath("plugins"), {"plugin.json"}, QDir::Files, QDirIterator::Subdirectories);
             found.hasNext();) {
            const QString folder = found.nextFileInfo().path();
            // "plugin params" refuses a plugin that has functions in GLSL.
            if (!QDir(folder).entryList({"*.glsl"}).isEmpty())
                continue;
            const FilterPtr filter = loadPlugin(folder).value();
            all += cli::cppHeader(filter, makeStep(*filter), {64, 48})
                       .value_or(QString())
                       .replace("#include \"", "#include \"" + folder + '/')
                       .replace("pixkiln::plugin", QString("pixkiln::plugin%1").arg(++count))
                   + '\n';
        }
        QCOMPARE_GT(all.count("_setup()"), 50);
        writeFile(path("all.cpp"), all.toUtf8());
        PK_SUCCEEDS(shell("${CXX:-c++} -std=c++20 -fsyntax-only -w -I \"$HEADERS\" all.cpp"));
    }

    void cppBuildTakesWhatOpenClTakes()
    {
        PK_VERIFY(createPlugin(path("mine"), "point"));
        // Its own gray(), an OpenCL qualifier, double literals, and an int where a float is meant.
        writeFile(path("mine/filter.cl"), "constant float weights[] = {0.5, 0.5};\n"
                                          "float gray(Pixel p) { return weights[0] * p.r + weights[1] * p.g; }\n"
                                          "Pixel tint(Pixel p, Place at, Params k) {\n"
                                          "    const Point place = {at.column, at.row};\n"
                                          "    return rgba(gray(p), pow(p.r, 2.0), clamp(place.x, 0, 0.75), p.a);\n"
                                          "}\n");
        writeFile(path("mine/test.cpp"),
                  "#include \"plugin.hpp\"\n"
                  "#include <algorithm>\n"
                  "using namespace pixkiln;\n"
                  "int main() {\n"
                  "    const Pixel p = plugin::tint(rgba(0.5, 1, 0, 1), place_of(3, 0, 4, 4), {});\n"
                  "    return std::max(0, is_close(p, rgba(0.75, 0.25, 0.75, 1)) ? 0 : 1);\n"
                  "}\n");
        PK_SUCCEEDS(shell("make -C mine"));
    }

    void cppBuildAgreesWithTheDevice_data()
    {
        QTest::addColumn<QString>("step");
        for (const char *step : {"resources/templates/point", "resources/templates/generate:spacing=20",
                                 "resources/templates/area:distance=2.5", "resources/templates/warp:depth=3,period=120",
                                 "plugins/tone/exposure:stops=-1.3",
                                 "plugins/color/channel-mixer:matrix=[[0.2,0.7,0.1],[0,0.5,0.5],[0.9,0,0]]",
                                 "plugins/generate/checkerboard:size=7.5,first=#ff000080"})
            QTest::newRow(qPrintable(stepTextId(step))) << sourcePath(step);
    }

    void cppBuildAgreesWithTheDevice()
    {
        QFETCH(QString, step);
        magickWrite(testPicture({64, 48}, Depth::Bits16, Alpha::Varied), path("in.png"));
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f '" + step + "'"));

        const Image input = magickRead(path("in.png"));
        Image floats = Image::create(input.size(), Depth::Float).value();
        const auto eachPixel = [&](const auto &colorAt) {
            for (int y = 0; y < floats.height(); ++y)
                for (int x = 0; x < floats.width(); ++x)
                    floats.setPixel(x, y, colorAt(x, y));
        };
        eachPixel([&](int x, int y) { return input.pixel(x, y); });
        const qsizetype bytes = floats.stride() * floats.height();
        writeFile(path("in.raw"), QByteArray(reinterpret_cast<const char *>(floats.row(0)), bytes));
        const QString folder = stepTextId(step);
        writeFile(path("driver.cpp"), QString(driver).arg(loadPlugin(folder).value()->passes.last().function).toUtf8());
        const Outcome outcome =
            shell(QString("pixkiln plugin params '%1' >plugin.hpp && "
                          "${CXX:-c++} -std=c++20 -I '%2' -I \"$HEADERS\" driver.cpp && ./a.out <in.raw")
                      .arg(step, folder));
        PK_SUCCEEDS(outcome);
        QCOMPARE(outcome.out.size(), bytes);
        std::ranges::copy(outcome.out, floats.row(0));
        eachPixel([&](int x, int y) {
            const Color color = floats.pixel(x, y);
            return Color{std::clamp(color.r, 0., 1.), std::clamp(color.g, 0., 1.), std::clamp(color.b, 0., 1.),
                         color.a};
        });
        PK_COMPARE_PICTURES(floats, magickRead(path("out.png")), 0.1);
    }
};

QTEST_GUILESS_MAIN(PluginCommandsTest)
#include "tst_plugincommands.moc"
