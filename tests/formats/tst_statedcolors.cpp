// Color that a file states without an RGB profile, and gray pictures.

#include "color/colorconvert.h"
#include "formats/reader.h"
#include "formats/writer.h"
#include "peers.h"
#include "samples.h"
#include "support/support.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QString inSrgb(const Image &image)
{
    return convertImage(image, {}, Depth::Bits8).value().pixel(1, 1).toText();
}

const QByteArray gammaOne = QByteArray::fromHex("000186a0"), gammaTwoTwo = QByteArray::fromHex("0000b18f");
const QByteArray adobeCorners =
    QByteArray::fromHex("00007a26 00008084 0000fa00 000080e8 00005208 00011558 00003a98 00001770");
const QStringList adobeMark{"-ExifIFD:ColorSpace#=65535", "-InteropIndex=R03"};

} // namespace

class StatedColorsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QString path(const QString &name) const { return m_folder.filePath(name); }
    Picture read(const QByteArray &bytes) const { return readPicture(writeFile(path("file"), bytes)).value(); }
    Result<QStringList> write(const QString &name, const Picture &picture, ExportOptions options = {}) const
    {
        options.format = formatForSuffix(QFileInfo(name).suffix()).value();
        return writePicture(path(name), picture.image, picture.metadata, options);
    }

private Q_SLOTS:
    void pngChunksSayWhatItsValuesMean_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("srgb");
        const QByteArray dark = flatPng(55, 55, 55), green = flatPng(60, 160, 60);
        QTest::newRow("linear") << withChunk(dark, "gAMA", gammaOne) << "#808080";
        QTest::newRow("2.2 means sRGB") << withChunk(flatPng(9, 9, 9), "gAMA", gammaTwoTwo) << "#090909";
        QTest::newRow("sRGB comes first") << withChunk(withChunk(dark, "gAMA", gammaOne), "sRGB", "\1") << "#373737";
        QTest::newRow("Adobe RGB") << withChunk(withChunk(green, "gAMA", gammaTwoTwo), "cHRM", adobeCorners)
                                   << "#00a12e";
        QTest::newRow("linear by cICP") << withChunk(dark, "cICP", QByteArray::fromHex("01080001")) << "#808080";
        QTest::newRow("P3 by cICP") << withChunk(flatPng(234, 51, 35), "cICP", QByteArray::fromHex("0c0d0001"))
                                    << "#ff0000";
        QTest::newRow("video levels") << withChunk(flatPng(16, 235, 89), "cICP", QByteArray::fromHex("010d0000"))
                                      << "#00ff55";
    }

    void pngChunksSayWhatItsValuesMean()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, srgb);
        const Picture picture = read(file);
        QCOMPARE(inSrgb(picture.image), srgb);
        for (const QString name : {"out.png", "out.tif", "out.jxl", "out.exr"}) {
            PK_VERIFY(write(name, picture, {.quality = 100}));
            QCOMPARE(inSrgb(readPicture(path(name)).value().image), srgb);
        }
    }

    void senselessChromaticitiesAreIgnoredWithANotice()
    {
        const Picture picture = read(withChunk(flatPng(1, 2, 3), "cHRM", QByteArray(32, 0)));
        QCOMPARE(picture.image.colorSpace(), ColorSpace());
        QVERIFY(picture.notices.join(' ').contains("make no sense"));
    }

    void camerasMarkMeansAdobeRgb()
    {
        for (const QString name : {"marked.jpg", "marked.tif", "marked.webp"}) {
            magick({"-size", "16x16", "xc:#3ca03c", "-type", "TrueColor", "-define", "webp:lossless=true", path(name)});
            setTags(path(name), adobeMark);
            QVERIFY2(sameColors(readPicture(path(name)).value().image.colorSpace(), adobeRgb()), qPrintable(name));
        }
        const Picture picture = readPicture(path("marked.webp")).value();
        QCOMPARE(inSrgb(picture.image), "#00a12e");

        PK_VERIFY(write("kept.jpg", picture));
        QCOMPARE(tagsOf(path("kept.jpg"))["ExifIFD:ColorSpace"].toInt(), 65535);
        QCOMPARE(tagsOf(path("kept.jpg"))["ICC_Profile:ProfileDescription"].toString(), "Adobe RGB compatible");
        PK_VERIFY(write("web.jpg", picture, {.convertToSrgb = true}));
        QCOMPARE(tagsOf(path("web.jpg"))["ExifIFD:ColorSpace"].toInt(), 1);
        QVERIFY(!tagsOf(path("web.jpg")).contains("InteropIFD:InteropIndex"));
    }

    void tiffsChromaticitiesCount()
    {
        magick({"-size", "4x4", "xc:#ea3323", "-type", "TrueColor", path("p3.tif")});
        setTags(path("p3.tif"), {"-WhitePoint=0.3127 0.329", "-PrimaryChromaticities=0.68 0.32 0.265 0.69 0.15 0.06"});
        QCOMPARE(inSrgb(readPicture(path("p3.tif")).value().image), "#ff0000");
    }

    void oneHdrPictureReadsAlikeInEveryFormat()
    {
        PK_NEEDS_CORPUS();
        const Picture png = readPicture(corpusPath("hdr/hdr_room-hlg.png")).value();
        for (const QString suffix : {"avif", "jxl"}) {
            const Picture other = readPicture(corpusPath("hdr/hdr_room-hlg." + suffix)).value();
            QCOMPARE(other.image.colorSpace(), png.image.colorSpace());
            QCOMPARE_LT(difference(other.image, png.image).mean, 3);
        }
    }

    void grayStaysGray_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("hasProfile");
        for (const char *name : {"gray.png", "gray.tif", "gray.jpg", "gray.jxl", "gray.avif"}) {
            QTest::addRow("%s", name) << name << false;
            QTest::addRow("%s with a profile", name) << name << true;
        }
    }

    void grayStaysGray()
    {
        QFETCH(QString, name);
        QFETCH(bool, hasProfile);
        const QByteArray profile = hasProfile ? iccProfile(Profile::Gray18) : QByteArray();
        magick({"-size", "8x256", "gradient:", "-depth", "8", "-strip", "-colorspace", "Gray", path("scan.tif")});
        if (hasProfile)
            setTags(path("scan.tif"), {"-ICC_Profile<=" + writeFile(path("gray.icc"), profile)});
        PK_VERIFY(write(name, readPicture(path("scan.tif")).value(), {.quality = 100}));

        // By way of PNG, which every program reads.
        PK_VERIFY(write("again.png", readPicture(path(name)).value()));
        const QJsonObject tags = tagsOf(path("again.png"));
        QCOMPARE(tags["PNG:ColorType"].toInt(-1), 0);
        QCOMPARE(tags["PNG:BitDepth"].toInt(), 8);
        QCOMPARE(output("exiftool", {"-b", "-ICC_Profile", path("again.png")}), profile);
        PK_COMPARE_PICTURES(magickRead(path("again.png")), magickRead(path("scan.tif")), name == "gray.jpg" ? 2 : 0);
    }

    void lossyGrayJpegXlKeepsItsProfile()
    {
        magick({"-size", "32x32", "xc:gray(100)", "-depth", "8", "-strip", path("flat.tif")});
        setTags(path("flat.tif"), {"-ICC_Profile<=" + writeFile(path("gray.icc"), iccProfile(Profile::Gray18))});
        const Picture picture = readPicture(path("flat.tif")).value();
        PK_VERIFY(write("flat.jxl", picture));
        const Picture again = readPicture(path("flat.jxl")).value();
        PK_COMPARE_PICTURES(again.image, picture.image, 1.5);
        QCOMPARE(again.metadata.grayProfile, iccProfile(Profile::Gray18));
    }

    void grayPictureThatGainedColorIsWrittenInColor()
    {
        magickWrite(testPicture({20, 20}, Depth::Bits8, Alpha::Varied), path("gray.png"), {"-colorspace", "Gray"});
        Picture picture = readPicture(path("gray.png")).value();
        PK_VERIFY(write("alpha.png", picture));
        QCOMPARE(tagsOf(path("alpha.png"))["PNG:ColorType"].toInt(), 4);
        PK_VERIFY(write("on-blue.jpg", picture, {.background = {0, 0, 1}}));
        QCOMPARE(tagsOf(path("on-blue.jpg"))["File:ColorComponents"].toInt(), 3);
        picture.image = testPicture({20, 20});
        PK_VERIFY(write("toned.png", picture));
        PK_COMPARE_PICTURES(magickRead(path("toned.png")), picture.image, 0);
    }
};

QTEST_GUILESS_MAIN(StatedColorsTest)
#include "tst_statedcolors.moc"
