// Raw files and HDR pictures through the command line: the light that is read, and the light that is written.

#include "color/colorconvert.h"
#include "color/standardspaces.h"
#include "formats/reader.h"
#include "formats/samples.h"
#include "program.h"
#include "support/reference.h"

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// All the light of a file, in linear sRGB.
Image lightOf(const QString &path)
{
    const Image image = readPicture(path, {.keepsHighlights = true, .appliesGainMap = true}).value().image;
    return convertImage(image, linearSrgb(), Depth::Float).value();
}

/// The mean difference of the green, in stops.
double stopsApart(const Image &a, const Image &b)
{
    const QSize size(40, 30);
    const auto small = reference::Picture(a).averagedTo(size), other = reference::Picture(b).averagedTo(size);
    double sum = 0;
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x)
            sum += std::abs(std::log2((small.at(x, y).g + 0.01) / (other.at(x, y).g + 0.01)));
    }
    return sum / size.width() / size.height();
}

/// A gray picture with Rec. 2020's primaries and the curve that has this code point.
QByteArray hdrPng(int level, char transfer)
{
    return withChunk(flatPng(level, level, level), "cICP", QByteArray("\x09") + transfer + '\0' + '\1');
}

} // namespace

class RawAndHdrTest : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        writeFile(path("shot.dng"), dngFile({128, 96}, {0.05, 0.05, 0.05}, {1.3, 1.3, 1.3}, {0.5, 1, 0.7}, 1));
    }

    void curvesAreReadIntoLinearLight()
    {
        // White is 203 cd/m². PQ's level 192 stands for 1,010 cd/m², and HLG's 191 for 202.
        QCOMPARE_LT(std::abs(lightOf(writeFile(path("pq.png"), hdrPng(192, 16))).pixel(1, 1).g - 4.98), 0.02);
        QCOMPARE_LT(std::abs(lightOf(writeFile(path("hlg.png"), hdrPng(191, 18))).pixel(1, 1).g - 0.995), 0.01);
    }

    void hdrPictureLooksRightOnAnOrdinaryScreen()
    {
        PK_NEEDS_CORPUS();
        PK_SUCCEEDS(pixkiln("apply " + corpusPath("hdr/seine_hdr_rec2020.avif") + " -o ours.png"));
        const Image graded = readPicture(corpusPath("hdr/seine_sdr_gainmap_srgb.jpg")).value().image;
        QCOMPARE_LT(stopsApart(lightOf(path("ours.png")), convertImage(graded, linearSrgb(), Depth::Float).value()),
                    0.35);
    }

    void gainMapGivesTheSameLightAsThePqFile()
    {
        PK_NEEDS_CORPUS();
        QCOMPARE_LT(stopsApart(lightOf(corpusPath("hdr/seine_sdr_gainmap_srgb.jpg")),
                               lightOf(corpusPath("hdr/seine_hdr_rec2020.avif"))),
                    0.08);
    }

    void rawFileKeepsItsHighlights_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"hdr.jpg", "hdr.avif", "hdr.jxl"})
            QTest::newRow(name) << name;
    }

    void rawFileKeepsItsHighlights()
    {
        QFETCH(QString, name);
        PK_SUCCEEDS(pixkiln("apply shot.dng -o plain.png"));
        PK_SUCCEEDS(pixkiln("apply shot.dng --hdr -o " + name));
        const Image plain = lightOf(path("plain.png")), bright = lightOf(path(name));
        QCOMPARE_LT(std::abs(bright.pixel(30, 48).g / plain.pixel(30, 48).g - 1), 0.05);
        QCOMPARE_LT(plain.pixel(100, 48).g, 1);
        // The camera's look adds half a stop.
        QCOMPARE_LT(std::abs(bright.pixel(100, 48).g - 1.3 * std::sqrt(2)), 0.08);
    }

    void gainMapJpegIsAnOrdinaryOneForOtherPrograms()
    {
        PK_SUCCEEDS(pixkiln("apply shot.dng -o plain.jpg"));
        PK_SUCCEEDS(pixkiln("apply shot.dng -o hdr.jpg --hdr"));
        PK_COMPARE_PICTURES(magickRead(path("hdr.jpg")), magickRead(path("plain.jpg")), 0);
        writeFile(path("map.jpg"), output("exiftool", {"-b", "-MPImage2", path("hdr.jpg")}));
        QCOMPARE(read("map.jpg").size(), QSize(64, 48));
        QVERIFY(tagsOf(path("map.jpg"))["XMP-hdrgm:GainMapMax"].toDouble() > 0.5);
    }

    void editedPhonePhotoKeepsItsHdr_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"apple_gainmap_new.jpg", "seine_sdr_gainmap_srgb.jpg", "ultrahdr-01.jpg"})
            QTest::newRow(name) << corpusPath(QString("hdr/") + name);
    }

    void editedPhonePhotoKeepsItsHdr()
    {
        PK_NEEDS_CORPUS();
        QFETCH(QString, name);
        const QString turn = " -f rotate:angle=180 --long-side 400";
        PK_SUCCEEDS(pixkiln("apply " + name + " -o once.jpg --hdr" + turn));
        PK_SUCCEEDS(pixkiln("apply once.jpg -o twice.jpg --hdr" + turn));
        PK_SUCCEEDS(pixkiln("apply once.jpg -o plain.jpg" + turn));
        QVERIFY(!readPicture(path("plain.jpg")).value().metadata.hasGainMap);
        const Image original = lightOf(name);
        QCOMPARE_LT(stopsApart(lightOf(path("twice.jpg")), original),
                    stopsApart(lightOf(path("plain.jpg")), original) / 4);
    }

    void hdrThatCannotBeWrittenIsExplained()
    {
        savePicture("a.png");
        PK_MENTIONS(pixkiln("apply a.png -o a.jpg --hdr").messages, "no light above white");
        const Outcome refused = pixkiln("apply shot.dng -o b.png --hdr");
        QCOMPARE(refused.status, 2);
        PK_MENTIONS(refused.messages, "JPEG, AVIF or JPEG XL");
    }

    void rawFileIsExportedInSrgbUnlessAskedOtherwise()
    {
        PK_SUCCEEDS(pixkiln("apply shot.dng -o usual.png"));
        PK_SUCCEEDS(pixkiln("apply shot.dng -o wide.png --wide-gamut"));
        QVERIFY(samePrimaries(readPicture(path("usual.png")).value().image.colorSpace().toXyz, ColorSpace().toXyz));
        QVERIFY(!samePrimaries(readPicture(path("wide.png")).value().image.colorSpace().toXyz, ColorSpace().toXyz));
        QCOMPARE_LT(stopsApart(lightOf(path("usual.png")), lightOf(path("wide.png"))), 0.01);
    }

    void autoBrightensADarkRawFile()
    {
        writeFile(path("dark.dng"), dngFile({128, 96}, {0.01, 0.01, 0.01}, {0.05, 0.05, 0.05}, {0.5, 1, 0.7}, 1));
        PK_SUCCEEDS(pixkiln("apply dark.dng -o plain.png"));
        PK_SUCCEEDS(pixkiln("apply dark.dng -o auto.png --auto"));
        QCOMPARE_GT(lightOf(path("auto.png")).pixel(100, 48).g, 4 * lightOf(path("plain.png")).pixel(100, 48).g);
    }

    void outputSharpeningFollowsTheDownscale()
    {
        PK_SUCCEEDS(pixkiln("apply shot.dng -f adjust:exposure=-2 -o soft.png --long-side 32"));
        PK_SUCCEEDS(pixkiln("apply shot.dng -f adjust:exposure=-2 -o crisp.png --long-side 32 --output-sharpening 1"));
        const QImage soft = read("soft.png"), crisp = read("crisp.png");
        const auto rise = [](const QImage &image) { return qGreen(image.pixel(16, 12)) - qGreen(image.pixel(15, 12)); };
        QCOMPARE_GT(rise(crisp), rise(soft) + 5);
        QCOMPARE(crisp.pixel(5, 12), soft.pixel(5, 12));
        PK_MENTIONS(pixkiln("apply shot.dng -o a.png --output-sharpening 1").messages, "needs a --long-side");
    }
};

QTEST_GUILESS_MAIN(RawAndHdrTest)
#include "tst_rawandhdr.moc"
