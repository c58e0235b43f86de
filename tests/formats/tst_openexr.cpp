// Reading and writing OpenEXR, with libvips as the peer.

#include "color/iccprofile.h"
#include "formats/writer.h"
#include "peers.h"
#include "readingrig.h"
#include "samples.h"

#include <QTest>

#include <cmath>

using namespace pixkiln;
using namespace pixkiln::test;

#define PK_NEEDS_VIPS_OPENEXR()                                                                                        \
    if (!output("vips", {"-l", "foreign"}).contains("openexrload"))                                                    \
    QSKIP("needs a libvips that reads OpenEXR, which conda-forge's does not")

class OpenExrTest : public ReadingRig
{
    Q_OBJECT

private Q_SLOTS:
    void openExrKeepsLightBeyondWhite()
    {
        Image image = Image::create({3, 2}, Depth::Float).value();
        image.setColorSpace(linearSrgb());
        image.setPixel(0, 0, {0.25, 0.125, 0.0625, 1});
        image.setPixel(2, 1, {-0.25, 1e-7, 70000, 0.5});
        PK_VERIFY(writePicture(path("light.exr"), image, {}, {.format = FileFormat::OpenExr}));
        const Picture again = readPicture(path("light.exr")).value();
        QCOMPARE(again.image.pixel(2, 1), image.pixel(2, 1));
        QCOMPARE(again.image.colorSpace(), linearSrgb());
        QCOMPARE(read(readFile(path("light.exr")).chopped(9)).error().kind, Error::Kind::Truncated);
    }

    void openExrHoldsLinearLightAsLibvipsSeesIt()
    {
        PK_NEEDS_VIPS_OPENEXR();
        PK_VERIFY(writePicture(path("gray.exr"), read(flatPng(128, 255, 0)).value().image, {},
                               {.format = FileFormat::OpenExr}));
        const QList<QByteArray> seen = output("vips", {"getpoint", path("gray.exr"), "1", "1"}).simplified().split(' ');
        QCOMPARE_LT(std::abs(seen[0].toDouble() - 0.21586), 2e-4);
        QCOMPARE(seen[1].toDouble(), 1);
    }

    void openExrOpensItsFinishedLayer()
    {
        const Picture blender =
            read(exrFile({{"Composite.Combined.R", 1}, {"View.Combined.R", 2}, {"Ao.R", 3}})).value();
        QCOMPARE(blender.image.pixel(0, 0).r, 1);
        QVERIFY(blender.notices.join(' ').contains("layer Composite.Combined"));
        QCOMPARE(read(exrFile({{"N.X", 1}, {"N.Y", 2}, {"beauty.R", 3}})).value().image.pixel(0, 0).r, 3);
        QVERIFY(read(exrFile({{"R", 1}, {"A", 0}})).value().notices.join(' ').contains("glow"));
    }

    void openExrOfTheCorpusIsWhatLibvipsSees()
    {
        PK_NEEDS_CORPUS();
        PK_NEEDS_VIPS_OPENEXR();
        const Image desk = readPicture(corpusPath("hdr/Desk.exr")).value().image;
        output("vips", {"extract_band", corpusPath("hdr/Desk.exr"), path("desk.tif"), "0", "--n", "3"});
        QCOMPARE(storedDifference(desk, readPicture(path("desk.tif")).value().image), 0);

        // XYZ becomes linear sRGB by the standard's matrix.
        const QList<QByteArray> xyz =
            output("vips", {"getpoint", corpusPath("hdr/XYZ.exr"), "300", "150"}).simplified().split(' ');
        const Color found = readPicture(corpusPath("hdr/XYZ.exr")).value().image.pixel(300, 150);
        const double x = xyz[0].toDouble(), y = xyz[1].toDouble(), z = xyz[2].toDouble();
        QCOMPARE_LT(std::abs(found.r - (3.2406 * x - 1.5372 * y - 0.4986 * z)), 2e-3);
        QCOMPARE_LT(std::abs(found.b - (0.0557 * x - 0.2040 * y + 1.0570 * z)), 2e-3);
    }
};

QTEST_GUILESS_MAIN(OpenExrTest)
#include "tst_openexr.moc"
