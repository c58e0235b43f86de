#include "catalog/catalog.h"
#include "core/recipe/steptree.h"
#include "formats/assetcache.h"
#include "formats/luts/cube.h"
#include "formats/luts/lutfile.h"
#include "formats/recipefile.h"
#include "peers.h"
#include "support/support.h"

#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QByteArray curveFile = "# a curve\nTITLE \"A # 1\"\nLUT_1D_SIZE 2\nDOMAIN_MIN 0 -1 0\nDOMAIN_MAX 1 2 4\n"
                             "0 0.25 -.5\n1 1e0 +2.5\n";

} // namespace

class TextFilesTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    Filters m_filters;

    QString path(const QString &name) const { return m_folder.filePath(name); }
    static Recipe recipeWith(const QString &picture, const QString &table)
    {
        return withIds(
            {.steps = {
                 {.filter = "test.files", .version = "1.0.0", .values = {{"picture", picture}, {"table", table}}}}});
    }

private Q_SLOTS:
    void initTestCase()
    {
        writeFile(path("plugin/filter.cl"), "Pixel keep(Pixel p, Place at, Params k) { return p; }");
        writeFile(path("plugin/plugin.json"), R"({
            "format": 1, "id": "test.files", "version": "1.0.0", "name": "Files", "category": "Test", "description": "None.",
            "parameters": [{"id": "picture", "type": "image"}, {"id": "table", "type": "lut"}],
            "passes": [{"kind": "point", "source": "filter.cl", "function": "keep"}]})");
        const Result<FilterPtr> filter = loadPlugin(path("plugin"));
        PK_VERIFY(filter);
        m_filters.insert("test.files", *filter);
    }

    void cubeReadsTheSameHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto changed = [](const char *from, const char *to) { return QByteArray(curveFile).replace(from, to); };
        QTest::newRow("plain") << curveFile;
        QTest::newRow("BOM") << "\xef\xbb\xbf" + curveFile;
        QTest::newRow("CRLF") << changed("\n", "\r\n");
        QTest::newRow("tabs") << changed(" ", "\t");
        QTest::newRow("blank lines") << changed("\n", " \n\n  ");
        QTest::newRow("comments") << changed("\n", "# why\n");
        QTest::newRow("small letters") << curveFile.toLower();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(QString(curveFile)));
    }

    void cubeReadsTheSameHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        const Result<Lut> lut = readLut(writeFile(path("a.cube"), bytes));
        PK_VERIFY(lut);
        QCOMPARE(lut->cube.size, 0);
        QCOMPARE(lut->shaper.low, (Lut::Rgb{0, -1, 0}));
        QCOMPARE(lut->shaper.high, (Lut::Rgb{1, 2, 4}));
        QCOMPARE(lut->shaper.entries, (std::vector<Lut::Rgb>{{0, 0.25, -0.5}, {1, 1, 2.5}}));
    }

    void shaperComesBeforeTheCube()
    {
        const QString text =
            "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 3\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n0 0 0\n2 2 2\n"
            + QString("0 0 1\n").repeated(7) + "1 0.5 0";
        const Lut lut = parseCube(text, "a.cube").value();
        QCOMPARE(lut.shaper.entries.back(), (Lut::Rgb{2, 2, 2}));
        QCOMPARE(lut.shaper.low, (Lut::Rgb{-1, -1, -1}));
        QCOMPARE(lut.cube.high, (Lut::Rgb{2, 2, 2}));
        QCOMPARE(lut.cube.entries.size(), 8);
        QCOMPARE(lut.cube.entries.back(), (Lut::Rgb{1, 0.5, 0}));
    }

    void cubesOfOtherProgramsAreRead()
    {
        PK_NEEDS_CORPUS();
        const QMap<QString, std::pair<int, int>> sizes{{"resolve_17_crlf", {0, 17}},
                                                       {"foundry_4", {0, 4}},
                                                       {"colour_3d_domain", {0, 8}},
                                                       {"colour_1d_aces_proxy", {32, 0}},
                                                       {"colour_shaper_and_3d", {16, 4}},
                                                       {"ocio_1d", {5, 0}},
                                                       {"ocio_3d", {0, 2}}};
        for (const QString &name : sizes.keys()) {
            const Result<Lut> lut = readLut(corpusPath("luts/" + name + ".cube"));
            PK_VERIFY(lut);
            QCOMPARE(std::pair(lut->shaper.size, lut->cube.size), sizes[name]);
        }
    }

    void threeDlReadsTheSameHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray rows =
            "0 0 0\n0 0 4095\n0 4095 0\n0 4095 4095\n819 0 0\n819 0 4095\n819 4095 0\n819 4095 4095\n";
        const QByteArray plain = "# Less red\n0 1023\n" + rows;
        const auto changed = [&](const char *from, const char *to) { return QByteArray(plain).replace(from, to); };
        QTest::newRow("plain") << plain;
        QTest::newRow("no levels") << rows;
        QTest::newRow("Lustre") << "3DMESH\nMesh 0 12\n" + plain + "\nLUT8\ngamma 1.0";
        QTest::newRow("BOM") << "\xef\xbb\xbf" + plain;
        QTest::newRow("CRLF") << changed("\n", "\r\n");
        QTest::newRow("CR") << changed("\n", "\r");
        QTest::newRow("tabs") << changed(" ", "\t");
        QTest::newRow("blank rows") << changed("\n", " \n\t\n  ");
    }

    void threeDlReadsTheSameHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        const Result<Lut> lut = readLut(writeFile(path("a.3DL"), bytes));
        PK_VERIFY(lut);
        QCOMPARE(lut->shaper.size, 0);
        QCOMPARE(
            lut->cube.entries,
            (std::vector<Lut::Rgb>{
                {0, 0, 0}, {0.2f, 0, 0}, {0, 1, 0}, {0.2f, 1, 0}, {0, 0, 1}, {0.2f, 0, 1}, {0, 1, 1}, {0.2f, 1, 1}}));
    }

    void unevenGridOfAThreeDlBecomesAShaper()
    {
        const Lut lut =
            readLut(writeFile(path("a.3dl"), "0 341 1023\n" + QByteArray("0 0 1023\n").repeated(27))).value();
        QCOMPARE(lut.cube.size, 3);
        QCOMPARE(lut.shaper.entries.at(341)[0], 0.5f);
        QCOMPARE(lut.shaper.entries.at(682)[0], 0.75f);
    }

    void threeDlErrorsGiveFileAndLine()
    {
        const auto message = [&](const QByteArray &bytes) {
            return readLut(writeFile(path("a.3dl"), bytes)).error().message.remove(path("a.3dl"));
        };
        QCOMPARE(message("0 1023\n\n0 0\n"), ":3: found 2 numbers where there should be 3");
        QCOMPARE(message("0 1023\n0 0,5 0\n"), ":2: \"0,5\" is not a whole number of up to 16 bits");
        QCOMPARE(message("0 1023\n0 0 0\n\n"), ":2: the table has 1 rows, but 2 points a side call for 8");
        QCOMPARE(message("Mesch 4 12"), ":1: unknown keyword \"MESCH\"; did you mean \"MESH\"?");
    }

    void haldClutIsACube()
    {
        magick({"hald:2", "-channel", "R", "-negate", "+channel", path("hald.png")});
        const Lut lut = readLut(path("hald.png")).value();
        QCOMPARE(lut.cube.size, 4);
        QCOMPARE(lut.cube.entries.at(3 * 4), (Lut::Rgb{1, 1, 0}));
        QCOMPARE(lut.cube.entries.at(3 + 3 * 16), (Lut::Rgb{0, 0, 1}));
        magick({"rose:", path("rose.png")});
        QVERIFY(readLut(path("rose.png")).error().message.contains("70 × 46 is no HaldCLUT"));
    }

    void otherTablesOfOtherProgramsAreRead()
    {
        PK_NEEDS_CORPUS();
        const Lut flame = readLut(corpusPath("luts/discreet-3d-lut.3dl")).value();
        QCOMPARE(flame.cube.size, 17);
        QCOMPARE(flame.cube.entries.at(17 * 17), (Lut::Rgb{0, 0, 68.f / 4095}));
        const Lut identity = readLut(corpusPath("luts/hald-identity-12.png")).value();
        QCOMPARE(identity.cube.entries.at(143 + 143 * 144), (Lut::Rgb{1, 1, 0}));
    }

    void cubeErrorsGiveFileAndLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *text, const char *message) { QTest::newRow(message) << text << message; };
        row("\nLUT_3D_SIEZ 2", R"(2: unknown keyword "LUT_3D_SIEZ"; did you mean "LUT_3D_SIZE"?)");
        row("LUT_3D_SIZE 300", "1: LUT_3D_SIZE must be a whole number from 2 to 256");
        row("LUT_1D_SIZE 2\nLUT_1D_SIZE 3", "2: LUT_1D_SIZE is given twice");
        row("; a note", "1: \";\" is not a number");
        row("0 0 0", "1: LUT_1D_SIZE or LUT_3D_SIZE must come before the table");
        row("LUT_1D_SIZE 2\n0 0,5 0", R"(2: "0,5" is not a number; use a decimal point, and spaces between numbers)");
        row("LUT_1D_SIZE 2\nnan 0 0", R"(2: "nan" is not a number)");
        row("LUT_1D_SIZE 2\n0 0", "2: found 2 numbers where there should be 3");
        row("LUT_3D_SIZE 2\n0 0 0\n\n", "2: the table ends after 1 of 8 rows");
        row("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n2 2 2", "4: more than the 2 rows that the size calls for");
        row("LUT_1D_SIZE 2\nDOMAIN_MIN 1 0 0\n0 0 0\n1 1 1", "2: the domain's minimum must be below its maximum");
        row("", "1: no LUT_1D_SIZE or LUT_3D_SIZE: this is not a .cube file");
    }

    void cubeErrorsGiveFileAndLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        QCOMPARE(parseCube(text, "a.cube").error().message, "a.cube:" + message);
    }

    void whatIsAlmostJsonGetsItsCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *text, const char *message) {
            QTest::newRow(QByteArray(text).simplified().constData()) << QByteArray(text) << message;
        };
        row("// a look\n{}", ":1: not valid JSON: it has no comments");
        row("{\"format\": 1,\n  /* none */ \"steps\": []}", ":2: not valid JSON: it has no comments");
        row("{\"format\": 1, \"steps\": [\n  # none\n]}", ":2: not valid JSON: it has no comments");
        row("```json\n{}\n```", ":1: not valid JSON: remove the ``` lines");
        row("{\n\"format\": NaN}", ":2: not valid JSON: expected a number");
        row("{\"name\": “Warm”}", ":1: not valid JSON: expected a number, text in straight double quotes");
    }

    void whatIsAlmostJsonGetsItsCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const QString found = readRecipe(writeFile(path("r.json"), text), {}).error().message;
        QVERIFY2(found.startsWith(path("r.json") + message), qPrintable(found));
    }

    void recipeFindsItsFilesAfterAMove()
    {
        QDir().mkpath(path("before/looks"));
        PK_VERIFY(writeRecipe(path("before/looks/r.json"), recipeWith(path("before/logo.png"), ""), m_filters));
        QVERIFY(readFile(path("before/looks/r.json")).contains("\"../logo.png\""));
        QVERIFY(QDir().rename(path("before"), path("after")));
        QCOMPARE(readRecipe(path("after/looks/r.json"), m_filters).value(), recipeWith(path("after/logo.png"), ""));
    }

    void assetsAreKeptUntilTheirFilesChange()
    {
        magick({"-size", "2x2", "xc:red", path("red.png")});
        const Recipe recipe = recipeWith(path("red.png"), writeFile(path("t.cube"), curveFile));
        AssetCache cache;
        const Assets first = cache.load(recipe, m_filters, {}).value();
        writeFile(path("t.cube"), curveFile + "# changed\n");
        const Assets second = cache.load(recipe, m_filters, {}).value();
        QCOMPARE(second[path("red.png")].id(), first[path("red.png")].id());
        QCOMPARE_NE(second[path("t.cube")].id(), first[path("t.cube")].id());

        QFile::remove(path("t.cube"));
        QCOMPARE(cache.load(recipe, m_filters, {}).error().step, test::stepId(0));
    }

    void assetPicturesArriveInTheSourcesSpace()
    {
        magick({"-size", "2x2", "xc:#808080", path("gray.png")});
        const ColorSpace linear{.curve = TransferCurve::power(1)};
        const Assets assets = AssetCache().load(recipeWith(path("gray.png"), ""), m_filters, linear).value();
        QCOMPARE_LT(std::abs(assets[path("gray.png")].pixel(0, 0).g - 0.21586), 1e-4);
    }
};

QTEST_GUILESS_MAIN(TextFilesTest)
#include "tst_textfiles.moc"
