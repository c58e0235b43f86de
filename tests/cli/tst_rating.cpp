// info, rate, and the options of apply that go by ratings and saved edits.

#include "program.h"

#include <QJsonArray>

using namespace pixkiln;
using namespace pixkiln::test;

class RatingTest : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        QVERIFY(QDir().mkdir(path("in")));
        for (const char *name : {"in/a.jpg", "in/b.png", "in/c.png"})
            saveFlat(name, 0xff204060);
    }

    void infoGivesTheShootingDataAndTheRating()
    {
        setTags(path("in/a.jpg"),
                {"-Make=Leica", "-Model=M11", "-ISO=200", "-FNumber=4", "-ExposureTime=0.004", "-FocalLength=35",
                 "-LensModel=Summicron", "-DateTimeOriginal=2020:01:02 03:04:05", "-XMP:Rating=2"});
        PK_SUCCEEDS(pixkiln("rate in/a.jpg --flag pick --label green"));
        writeFile(path("in/d.jpg"), "no picture");
        const Outcome outcome = pixkiln("info in --json");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "d.jpg");
        const QSize size = read("in/a.jpg").size();
        QCOMPARE(outcome.json()[0].toObject(), (QJsonObject{{"path", "in/a.jpg"},
                                                            {"width", size.width()},
                                                            {"height", size.height()},
                                                            {"format", "JPEG"},
                                                            {"stars", 2},
                                                            {"flag", "pick"},
                                                            {"label", "green"},
                                                            {"camera", "Leica M11"},
                                                            {"lens", "Summicron"},
                                                            {"iso", 200},
                                                            {"shutter", 0.004},
                                                            {"aperture", 4},
                                                            {"focalLength", 35},
                                                            {"taken", "2020-01-02T03:04:05"}}));
        QCOMPARE(outcome.json()[1].toObject().keys(),
                 (QStringList{"flag", "format", "height", "label", "path", "stars", "width"}));
        PK_MENTIONS(pixkiln("info in/a.jpg").out, "Leica M11");
    }

    void wrongRatingWritesNothing()
    {
        for (const char *words : {"in/a.jpg", "in/a.jpg --stars 6", "in/a.jpg --label pink", "--stars 1"})
            QCOMPARE(pixkiln(QString("rate ") + words).status, 2);
        QCOMPARE(pixkiln("rate in/gone.jpg --stars 1").status, 1);
        QCOMPARE(files().size(), 3);
    }

    void applyTakesTheKeepers()
    {
        PK_SUCCEEDS(pixkiln("rate in --stars 3"));
        PK_SUCCEEDS(pixkiln("rate in/b.png --stars 2 --flag pick"));
        PK_SUCCEEDS(pixkiln("rate in/c.png --flag reject"));
        PK_MENTIONS(pixkiln("apply in --min-stars 3 -o good/").messages, "2 not chosen");
        QCOMPARE(files("good"), QStringList("a.jpg"));
        PK_SUCCEEDS(pixkiln("apply in --picked -o picks/"));
        QCOMPARE(files("picks"), QStringList("b.png"));
        const Outcome none = pixkiln("apply in/a.jpg --picked -o none.png");
        PK_SUCCEEDS(none);
        PK_MENTIONS(none.messages, "1 not chosen");
    }

    void ownEditsComeFirst()
    {
        writeFile(path("in/b.png.pixkiln.json"), R"({"format": 2, "steps": [{"filter": "invert"}]})");
        writeFile(path("in/a.jpg.pixkiln.json"), R"({"format": 2, "steps": [{"filter": "someone.gone"}]})");
        const Outcome outcome = pixkiln("apply in --edits -f fill:color=#000000,opacity=0.5 -o out/");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "a.jpg");
        QVERIFY(std::abs(qRed(read("out/b.png").pixel(0, 0)) - 111.5) < 1);
        QCOMPARE(qRed(read("out/c.png").pixel(0, 0)), 16);
    }

    void photoThatIsNotChosenIsNotReplaced()
    {
        PK_SUCCEEDS(pixkiln("rate in/b.png --flag pick"));
        const QByteArray before = readFile(path("in/a.jpg"));
        PK_MENTIONS(pixkiln("apply in --picked -f invert -o in/ --name a --format jpg").messages, "a.jpg is an input");
        QCOMPARE(readFile(path("in/a.jpg")), before);
    }

    void savedEditIsNotBakedIntoItsOwnPhoto()
    {
        writeFile(path("in/b.png.pixkiln.json"), R"({"format": 2, "steps": [{"filter": "invert"}]})");
        PK_MENTIONS(pixkiln("apply in/b.png --edits --overwrite -o in/b.png").messages, "twice");
        QCOMPARE(read("in/b.png").pixel(0, 0), 0xff204060);
    }

    void exportsCarryTheSidecarsValues()
    {
        setTags(path("in/a.jpg"),
                {"-XMP:Rating=1", "-XMP:Creator=Someone", "-IPTC:Keywords=old", "-EXIF:Copyright=old"});
        PK_SUCCEEDS(pixkiln("rate in/a.jpg --stars 5 --label red"));
        setTags(path("in/a.jpg.xmp"), {"-XMP:Subject=new", "-XMP:Rights=Mine"});
        for (const QString name : {"out.jpg", "out.png", "out.tif"}) {
            PK_SUCCEEDS(pixkiln("apply in/a.jpg -o " + name));
            const QJsonObject tags = tagsOf(path(name));
            QCOMPARE(tags["XMP-xmp:Rating"], 5);
            QCOMPARE(tags["XMP-xmp:Label"], "Red");
            QCOMPARE(tags["XMP-dc:Subject"], "new");
            QCOMPARE(tags["XMP-dc:Creator"], "Someone");
            QCOMPARE(tags["IFD0:Copyright"], "Mine");
            QVERIFY(!tags.contains("IPTC:Keywords"));
        }
        PK_SUCCEEDS(pixkiln("apply in/a.jpg --metadata none -o bare.jpg"));
        QVERIFY(!tagsOf(path("bare.jpg")).contains("XMP-xmp:Rating"));
    }

    void darktableReadsTheSidecar()
    {
        PK_NEEDS_PROGRAM("darktable-cli");
        savePicture("d.jpg", {200, 150});
        PK_SUCCEEDS(pixkiln("rate d.jpg --stars 4 --label blue"));
        PK_SUCCEEDS(
            shell("darktable-cli d.jpg d.jpg.xmp out.jpg --core --configdir dt --cachedir dt --disable-opencl"));
        const QJsonObject tags = tagsOf(path("out.jpg"));
        QCOMPARE(tags["XMP-xmp:Rating"], 4);
        QCOMPARE(tags["XMP-darktable:Colorlabels"], 3);
    }
};

QTEST_GUILESS_MAIN(RatingTest)
#include "tst_rating.moc"
