// pixkiln merge: its files and its messages. tests/merge checks the pictures.

#include "cli/program.h"
#include "merge/scenes.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace pixkiln::test;

class MergeCommandTest : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        saveSmallBracket(path("."));
    }

    void aBracketKeepsTheShootingDataOfItsReference()
    {
        PK_NEEDS_PROGRAM("exiftool");
        PK_SUCCEEDS(shell("exiftool -q -ExposureTime=1/100 -Model=Box 1.jpg -execute -ExposureTime=1/25 2.jpg -execute "
                          "-ExposureTime=1/400 3.jpg -common_args -q"));
        const Outcome merged = pixkiln("merge hdr 3.jpg 2.jpg 1.jpg --reference 1.jpg -o hdr.tif");
        PK_SUCCEEDS(merged);
        PK_MENTIONS(merged.out, QRegularExpression(R"(3\.jpg +-[12]\.\d\d stops, shifted by 9\.\d pixels)"));
        PK_MENTIONS(merged.out, QRegularExpression(R"(1\.jpg +the reference)"));
        const QJsonObject info = pixkiln("info hdr.tif --json").json().array().first().toObject();
        QCOMPARE(info["camera"].toString(), "Box");
        QCOMPARE(info["shutter"].toDouble(), 0.01);
    }

    void aFileWithoutFloatsShowsWhatTheEditOfTheHdrFileShows()
    {
        PK_SUCCEEDS(pixkiln("merge hdr 1.jpg 2.jpg 3.jpg -o hdr.tif"));
        PK_SUCCEEDS(pixkiln("apply hdr.tif --edits -o edited.png"));
        PK_SUCCEEDS(pixkiln("apply hdr.tif -o plain.png"));
        PK_SUCCEEDS(pixkiln("merge hdr 1.jpg 2.jpg 3.jpg -o direct.png"));
        const auto levelsFrom = [this](const QString &other) {
            return pixkiln("compare --json direct.png " + other).json()["maxDifference"].toDouble(qQNaN());
        };
        QCOMPARE_LT(levelsFrom("edited.png"), 0.5);
        QCOMPARE_GT(levelsFrom("plain.png"), 10);
        QCOMPARE(files().filter(".json"), QStringList{"hdr.tif.pixkiln.json"});
    }

    void aFocusStackNeedsNoDeviceAndNoSidecar()
    {
        const SlopedScene scene(lightOf(leaves({300, 220})));
        savePhoto(path("far.png"), Take{.scale = 0.98}.exposed(scene.focusedAt(0.3)));
        savePhoto(path("near.png"), Take{}.exposed(scene.focusedAt(0.7)));
        const Outcome merged = shell("OCL_ICD_VENDORS=$PWD pixkiln merge focus far.png near.png -o stack.png");
        PK_SUCCEEDS(merged);
        PK_MENTIONS(merged.out, QRegularExpression(R"(far\.png +-(1\.9|2\.0)\d% in size)"));
        QCOMPARE(read("stack.png").size(), read("near.png").size());
        QVERIFY(files().filter(".json").isEmpty());
    }

    void noFileIsReplacedUnasked()
    {
        writeFile(path("hdr.tif"), "mine");
        const Outcome refused = pixkiln("merge hdr 1.jpg 2.jpg 3.jpg -o hdr.tif");
        QCOMPARE(refused.status, 2);
        PK_MENTIONS(refused.messages, "add --overwrite");
        QCOMPARE(readFile(path("hdr.tif")), "mine");
        PK_SUCCEEDS(pixkiln("merge hdr 1.jpg 2.jpg 3.jpg -o hdr.tif --overwrite"));
        PK_SUCCEEDS(pixkiln("info hdr.tif"));

        const QByteArray edit = readFile(path("hdr.tif.pixkiln.json"));
        PK_MENTIONS(pixkiln("merge hdr 1.jpg 2.jpg -o hdr.tif --overwrite").messages, "keeps the edit");
        QCOMPARE(readFile(path("hdr.tif.pixkiln.json")), edit);

        const QByteArray photo = readFile(path("1.jpg"));
        PK_MENTIONS(pixkiln("merge hdr 1.jpg 2.jpg -o 1.jpg --overwrite").messages, "one of the photos to merge");
        QCOMPARE(readFile(path("1.jpg")), photo);
    }

    void mistakesAreExplainedAndWriteNothing()
    {
        const QStringList before = files();
        const QList<std::tuple<QString, int, QString>> cases{
            {"1.jpg 2.jpg -o out.tif", 2, "hdr, focus"},
            {"hdr 1.jpg 2.jpg", 2, "needs a file to write"},
            {"hdr 1.jpg -o out.tif", 2, "at least two photos"},
            {"hdr 1.jpg 2.jpg -o out.doc", 2, "not a format that can be written"},
            {"hdr 1.jpg 2.jpg --reference 3.jpg -o out.tif", 2, "not one of the photos"},
            {"hdr 1.jpg 4.jpg -o out.tif", 1, "4.jpg"},
            {"focus 1.jpg 2.jpg -o out.tif", 1, "differ in exposure"}};
        for (const auto &[arguments, status, reason] : cases) {
            const Outcome outcome = pixkiln("merge " + arguments);
            PK_MENTIONS(outcome.messages, reason);
            QCOMPARE(outcome.status, status);
        }
        QCOMPARE(files(), before);
    }
};

QTEST_GUILESS_MAIN(MergeCommandTest)
#include "tst_mergecommand.moc"
