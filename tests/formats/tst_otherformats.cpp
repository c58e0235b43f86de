// The raster formats that are read but not written, and the rare kinds of TIFF.

#include "color/colorconvert.h"
#include "peers.h"
#include "readingrig.h"
#include "samples.h"

#include <QImage>
#include <QTest>
#include <QtEndian>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// The stored values, clipped as ImageMagick clips them.
Image clipped(const Image &image)
{
    return convertImage(image, image.colorSpace(), Depth::Bits16).value();
}

Image inSrgb(const Image &image)
{
    return convertImage(image, {}, Depth::Bits16).value();
}

template <typename Sample>
QByteArray bytesOf(const QList<Sample> &samples)
{
    return {reinterpret_cast<const char *>(samples.data()), samples.size() * qsizetype(sizeof(Sample))};
}

/// A BMP file of one pixel. `masks` follow the first 40 bytes of its header.
QByteArray bmpFile(quint32 header, quint32 bits, quint32 compression, const QList<quint32> &masks, quint32 pixel)
{
    const QByteArray fields =
        (bytesOf<quint32>({header, 1, 1, bits << 16 | 1, compression, 4, 0, 0, 0, 0}) + bytesOf(masks))
            .leftJustified(header, '\0');
    const auto start = quint32(14 + fields.size());
    return "BM" + bytesOf<quint32>({start + 4, 0, start}) + fields + bytesOf<quint32>({pixel});
}

QByteArray box(const QByteArray &type, const QByteArray &content)
{
    return bytesOf<quint32>({qToBigEndian(quint32(8 + content.size()))}) + type + content;
}

/// A JPEG 2000 file whose box about its colors is replaced by `boxes`.
QByteArray withColorBoxes(const QByteArray &file, const QByteArray &boxes)
{
    const qsizetype start = file.indexOf("jp2h") - 4, size = qFromBigEndian<quint32>(file.data() + start);
    return file.first(start) + box("jp2h", file.mid(start + 8, 22) + boxes) + file.sliced(start + size);
}

} // namespace

class OtherFormatsTest : public ReadingRig
{
    Q_OBJECT

private Q_SLOTS:
    void decodesAsImageMagickDoes_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("operations");
        QTest::addColumn<Alpha>("alpha");
        QTest::addColumn<double>("levels");
        const auto row = [](const char *name, const char *format, const char *operations, Alpha alpha = Alpha::Opaque,
                            double levels = 0.01) { QTest::newRow(name) << format << operations << alpha << levels; };
        row("binary.pbm", "Netpbm", "-monochrome");
        row("text.pbm", "Netpbm", "-monochrome -compress None");
        row("binary.pgm", "Netpbm", "-colorspace Gray -depth 8");
        row("text.pgm", "Netpbm", "-colorspace Gray -compress None");
        row("binary.ppm", "Netpbm", "-depth 16");
        row("text.ppm", "Netpbm", "-depth 8 -compress None -set comment remark");
        row("twelve.ppm", "Netpbm", "-depth 12");
        row("alpha.pam", "Netpbm", "-depth 16", Alpha::Varied);
        row("gray.pam", "Netpbm", "-colorspace Gray -depth 8", Alpha::Varied);
        row("little.pfm", "Netpbm", "-endian LSB");
        row("big.pfm", "Netpbm", "-endian MSB -colorspace Gray");
        row("plain.tga", "TGA", "-depth 8 -orient TopLeft");
        row("runs.tga", "TGA", "-depth 8 -orient TopLeft -compress RLE", Alpha::Varied);
        row("palette.tga", "TGA", "-depth 8 -orient TopLeft -colors 40 -type Palette");
        row("gray.tga", "TGA", "-depth 8 -orient TopLeft -colorspace Gray -compress RLE");
        row("alpha.ico", "ICO", "-depth 8", Alpha::Varied, 1); // Qt premultiplies as it applies the mask.
        row("deep.jp2", "JPEG 2000", "-depth 16");
        row("alpha.jp2", "JPEG 2000", "-depth 8", Alpha::Varied);
        row("twelve.jp2", "JPEG 2000", "-depth 12", Alpha::Varied);
        row("four.j2k", "JPEG 2000", "-depth 4");
        row("stream.j2k", "JPEG 2000", "-depth 8");
        row("runs.psd", "Photoshop", "-depth 8 -compress RLE");
        row("deep.psd", "Photoshop", "-depth 16 -compress None");
        row("gray.psd", "Photoshop", "-depth 8 -colorspace Gray");
        row("large.psb", "Photoshop", "-depth 8 -compress RLE");
        row("light.hdr", "Radiance", "-depth 16", Alpha::Opaque, 1);
        row("twelve.tif", "TIFF", "-depth 12", Alpha::Varied);
        row("ten-planar.tif", "TIFF", "-depth 10 -interlace Plane");
        row("tiled-planar.tif", "TIFF", "-interlace Plane -define tiff:tile-geometry=32x16", Alpha::Varied);
        row("half.tif", "TIFF", "-depth 16 -define quantum:format=floating-point -compress Zip");
        row("long.tif", "TIFF", "-depth 32");
    }

    void decodesAsImageMagickDoes()
    {
        QFETCH(QString, format);
        QFETCH(QString, operations);
        QFETCH(Alpha, alpha);
        QFETCH(double, levels);
        const QString file = path(QTest::currentDataTag());
        magickWrite(testPicture({97, 61}, Depth::Bits16, alpha), file, operations.split(' '));
        const Result<Picture> picture = readPicture(file);
        PK_VERIFY(picture);
        QCOMPARE(picture->format, format);
        PK_COMPARE_PICTURES(clipped(picture->image), magickRead(file), levels);
        QCOMPARE(picture->notices, QStringList());
        QCOMPARE(readPictureInfo(file).value().size, QSize(97, 61));
        QCOMPARE(readThumbnail(file, 32).value().size(), QSize(32, 20));

        const QByteArray bytes = readFile(file);
        const Result<Picture> cut = read(bytes.first(bytes.size() * 3 / 4));
        QVERIFY(!cut);
        QVERIFY2(cut.error().kind == Error::Kind::Truncated, qPrintable(cut.error().message));
    }

    void photoshopsOwnFilesAreWhatImageMagickSees()
    {
        PK_NEEDS_CORPUS();
        for (const QString name : {"16bit5x5.psd", "clipping-mask.psd", "semi-transparent-layers.psd"}) {
            const QString file = corpusPath("layered/" + name);
            QCOMPARE(storedDifference(readPicture(file).value().image, magickRead(file)), 0);
        }
    }

    void netpbmIsScaledByItsOwnWhite()
    {
        const Image gray = read("P2 # by hand\r\n2 1\r\n# white:\r\n100\r\n100\t20").value().image;
        QCOMPARE(gray.pixel(0, 0).toText() + gray.pixel(1, 0).toText(), "#ffffff#333333");
        const Image bits = read("P1\n3 1\n101").value().image;
        QCOMPARE(bits.pixel(1, 0).toText() + bits.pixel(2, 0).toText(), "#ffffff#000000");
        QCOMPARE(read("P5 2 1 255\n\n ").value().image.pixel(0, 0).toText(), "#0a0a0a");
        QVERIFY(read("P2 2 1 9 1 x").error().message.endsWith("is damaged: \"x\" is not a number"));
        QVERIFY(read("P2 1 2 9 9", {.acceptTruncated = true}).value().notices.join(' ').contains("truncated"));
    }

    void tgaStartsAtTheBottomAndMayLeaveAlphaEmpty()
    {
        const QByteArray header = QByteArray::fromHex("000002 0000000000 00000000 0100 0200 20 00");
        const Image image = read(header + QByteArray::fromHex("01020300 04050600")).value().image;
        QCOMPARE(image.pixel(0, 0).toText() + image.pixel(0, 1).toText(), "#060504#030201");
        const QByteArray fiveBits = QByteArray::fromHex("000002 0000000000 00000000 0100 0100 10 00 1f7c");
        QCOMPARE(read(fiveBits).value().image.pixel(0, 0).toText(), "#ff00ff");
    }

    void bmpHasAnyHeaderAndAnyMasks()
    {
        const auto pixel = [&](const QByteArray &file) {
            const Result<Picture> picture = read(file);
            return picture ? picture->image.pixel(0, 0).toText() : picture.error().message;
        };
        const QList<quint32> argb{0xff0000, 0xff00, 0xff, 0xff000000};
        QCOMPARE(pixel(bmpFile(56, 32, 3, argb, 0x80102030)), "#10203080");
        QCOMPARE(pixel(bmpFile(40, 32, 6, argb, 0x80102030)), "#10203080");
        QCOMPARE(pixel(bmpFile(40, 32, 3, argb.first(3), 0x80102030)), "#102030");
        QCOMPARE(pixel(bmpFile(124, 32, 0, argb, 0x80102030)), "#10203080");
        QCOMPARE(pixel(bmpFile(124, 32, 0, argb, 0x102030)), "#102030");
        QCOMPARE(pixel(bmpFile(56, 24, 0, {}, 0x102030)), "#102030");
        QCOMPARE(pixel(bmpFile(52, 16, 3, {0xf800, 0x7e0, 0x1f}, 0xf81f)), "#ff00ff");
        QCOMPARE(pixel(bmpFile(56, 16, 3, {0xf00, 0xf0, 0xf, 0xf000}, 0x8123)), "#11223388");
        QCOMPARE(pixel(bmpFile(56, 32, 3, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}, 0xbff55400)), "#ff5500aa");
    }

    void jpeg2000KeepsItsProfileAndMetadata()
    {
        magickWrite(testPicture({40, 30}), path("tagged.jp2"));
        setTags(path("tagged.jp2"), {"-EXIF:Orientation#=6", "-XMP:Rating=4"});
        const QByteArray file = readFile(path("tagged.jp2")), icc = iccProfile(Profile::AdobeRgb);
        const Picture picture = read(withColorBoxes(file, box("colr", QByteArray("\2\0\0", 3) + icc))).value();
        QCOMPARE(picture.image.size(), QSize(30, 40));
        QCOMPARE(picture.image.colorSpace().icc, icc);
        QVERIFY(picture.metadata.xmp.contains("Rating"));
    }

    void jpeg2000OfInksIsNotTakenForColorsWithAlpha()
    {
        magick({"-size", "40x30", "xc:#00000080", "-alpha", "on", "-type", "TrueColorAlpha", path("four.jp2")});
        const auto inSpace = [&](const QByteArray &number, const QByteArray &more = {}) {
            return read(withColorBoxes(readFile(path("four.jp2")),
                                       box("colr", QByteArray::fromHex("010000000000" + number)) + more));
        };
        const Picture halfBlack = inSpace("0c").value();
        QVERIFY(halfBlack.notices.join(' ').contains("CMYK"));
        QCOMPARE(halfBlack.image.pixel(0, 0).a, 1);
        QCOMPARE_LT(std::abs(halfBlack.image.pixel(0, 0).g - 0.5), 0.15);
        QVERIFY(inSpace("0e").error().message.endsWith("its color space, number 14, is unknown"));
        QVERIFY(inSpace("10", box("pclr", {})).error().message.endsWith("from a palette"));
    }

    void radianceFileMayStartInAnyCorner()
    {
        // In the order of the file, the pixels are red, green, blue and white.
        const auto corners = [&](const QByteArray &directions) {
            const Image image = read("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" + directions + '\n'
                                     + QByteArray::fromHex("ff000080 00ff0080 0000ff80 ffffff80"))
                                    .value()
                                    .image;
            const auto letter = [&](int x, int y) {
                const Color color = image.pixel(x, y);
                return "?RG?B??W"[int(color.r > 0.5) + 2 * int(color.g > 0.5) + 4 * int(color.b > 0.5)];
            };
            return QByteArray().append(letter(0, 0)).append(letter(1, 0)).append(letter(0, 1)).append(letter(1, 1));
        };
        QCOMPARE(corners("-Y 2 +X 2"), "RGBW");
        QCOMPARE(corners("+Y 2 +X 2"), "BWRG");
        QCOMPARE(corners("+X 2 +Y 2"), "GWRB"); // Columns from the left, each from the bottom.
    }

    void phaseOneRawIsNotTakenForItsPreview()
    {
        QByteArray file = plainTiff({}, "abc");
        QCOMPARE(read(file).value().format, "TIFF");
        QVERIFY(read(file.replace(8, 8, "IIIICwaR")).error().message.contains("camera raw"));
    }

    void largestSizeOfAnIconOpens()
    {
        for (const int side : {48, 256}) { // ImageMagick stores the second as PNG.
            magick({"-size", "16x16", "xc:red", "-size", QString("%1x%1").arg(side), "xc:blue", "-size", "32x32",
                    "xc:lime", path("sizes.ico")});
            const Picture picture = readPicture(path("sizes.ico")).value();
            QCOMPARE(picture.image.size(), QSize(side, side));
            QCOMPARE(picture.image.pixel(9, 9).toText(), "#0000ff");
            QVERIFY(picture.notices.join(' ').contains("only the largest"));
        }
    }

    void sizeOfAnIconsPngComesFromThePng()
    {
        QByteArray directory = QByteArray::fromHex("000001000200"), pictures;
        for (const char *size : {"256x256", "512x512"}) { // The directory says 256 for both.
            magick({"-size", size, "xc:red", path("entry.png")});
            const QByteArray png = readFile(path("entry.png"));
            directory += bytesOf<quint32>({0, 0x200001, quint32(png.size()), quint32(38 + pictures.size())});
            pictures += png;
        }
        QCOMPARE(read(directory + pictures).value().image.size(), QSize(512, 512));
    }

    void photoshopsFourthChannelIsAlphaOnlyIfItSaysSo()
    {
        const QByteArray halfRedOnWhite = QByteArray::fromHex("ff7f7f80");
        QCOMPARE(read(psdFile(halfRedOnWhite, true)).value().image.pixel(0, 0).toText(), "#ff000080");
        QCOMPARE(read(psdFile(halfRedOnWhite, false)).value().image.pixel(0, 0).toText(), "#ff7f7f");
        QVERIFY(read(psdFile(halfRedOnWhite, false)).value().notices.join(' ').contains("were left out"));
        QVERIFY(read(psdFile(halfRedOnWhite, true, false)).error().message.contains("Maximize Compatibility"));
    }

    void photoshopFileOfImageMagickKeepsItsTranslucentColors()
    {
        const Image source = testPicture({40, 30}, Depth::Bits8, Alpha::Varied);
        magickWrite(source, path("veil.psd"), {"-depth", "8"});
        PK_COMPARE_PICTURES(readPicture(path("veil.psd")).value().image, source, 0);
    }

    void photoshopsInksLookLikeThoseOfATiff()
    {
        magickWrite(testPicture({40, 30}), path("inks.tif"), {"-colorspace", "CMYK"});
        magick({path("inks.tif"), path("inks.psd")});
        PK_COMPARE_PICTURES(readPicture(path("inks.psd")).value().image, readPicture(path("inks.tif")).value().image,
                            0);
    }

    void openRasterGivesItsMergedPicture()
    {
        const QStringList parts{writeFile(path("ora/mimetype"), "image/openraster"),
                                writeFile(path("ora/stack.xml"), "<image/>"),
                                writeFile(path("ora/mergedimage.png"), flatPng(1, 2, 3))};
        output("zip", QStringList{"-jX", path("whole.ora")} + parts);
        const Picture picture = readPicture(path("whole.ora")).value();
        QCOMPARE(picture.format, "OpenRaster");
        QCOMPARE(picture.image.pixel(2, 2).toText(), "#010203");
        output("zip", QStringList{"-jX", path("layers.ora")} + parts.first(2));
        QVERIFY(readPicture(path("layers.ora")).error().message.endsWith("saved without its merged picture"));
    }

    void tiffOfOtherColorsBecomesRgb()
    {
        // L* 50 is a luminance of 0.1842, which is 119 in sRGB. Under D50, sRGB's red is (54.3, 80.8, 69.9).
        const Image lab = inSrgb(read(plainTiff({.width = 2, .bits = 16, .photometric = 8},
                                                bytesOf<qint16>({-32768, 0, 0, qint16(35579 - 65536), 20686, 17892})))
                                     .value()
                                     .image);
        QCOMPARE(lab.pixel(0, 0).toText() + lab.pixel(1, 0).toText(), "#777777#ff0000");

        const Image source = testPicture({40, 30});
        magickWrite(source, path("luma.tif"), {"-colorspace", "YCbCr", "-compress", "LZW"});
        PK_COMPARE_PICTURES(readPicture(path("luma.tif")).value().image, source, 2.5);
    }

    void tiffOfRareSamplesKeepsItsValues()
    {
        const auto pixel = [&](const TiffLayout &layout, const QByteArray &row) {
            return read(plainTiff(layout, row)).value().image.pixel(0, 0);
        };
        QCOMPARE(pixel({.bits = 24, .format = 3}, QByteArray::fromHex("00003f 00803d 0000c0")), (Color{1, 0.375, -2}));
        QCOMPARE(pixel({.bits = 64, .format = 3}, bytesOf<double>({0.25, -1, 300})), (Color{0.25, -1, 300}));
        QCOMPARE(pixel({.samples = 1, .bits = 4, .photometric = 0}, "\x20").toText(), "#dddddd");
        QCOMPARE(pixel({.bits = 64}, bytesOf<quint64>({~quint64(), 0, 0x3333333333333333})).toText(), "#ff0033");
        QCOMPARE(pixel({.bits = 16, .format = 2}, bytesOf<qint16>({32767, -5, 6553})).toText(), "#ff0033");
        QCOMPARE(read(plainTiff({.bits = 64, .format = 6}, QByteArray(24, 0))).error().kind, Error::Kind::Unsupported);
    }

    void tiffsUnspecifiedChannelIsNotAlpha()
    {
        const Picture picture =
            read(plainTiff({.samples = 4, .extraSamples = {0}}, QByteArray::fromHex("fa000600"))).value();
        QCOMPARE(picture.image.pixel(0, 0).toText(), "#fa0006");
        QVERIFY(picture.notices.join(' ').contains("were left out"));
        const QByteArray second = plainTiff({.samples = 5, .extraSamples = {0, 2}}, QByteArray::fromHex("fa00060080"));
        QCOMPARE(read(second).value().image.pixel(0, 0).toText(), "#fa000680");
    }
};

QTEST_GUILESS_MAIN(OtherFormatsTest)
#include "tst_otherformats.moc"
