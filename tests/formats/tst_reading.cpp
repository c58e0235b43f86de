#include "color/colorconvert.h"
#include "color/qimagebridge.h"
#include "formats/picturefiles.h"
#include "formats/reader.h"
#include "formats/writer.h"
#include "peers.h"
#include "samples.h"
#include "support/support.h"

#include <QTemporaryDir>
#include <QTest>
#include <QtEndian>

#include <zlib.h>

using namespace pixkiln;
using namespace pixkiln::test;

class ReadingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QString path(const QString &name) const { return m_folder.filePath(name); }

    /// A whole file of the format that `suffix` names.
    QString sample(const QString &suffix) const
    {
        const QString file = path("whole." + suffix);
        const Image picture = testPicture({320, 280});
        if (suffix == "dng")
            writeFile(file, dngFile({128, 96}, {0.2, 0.2, 0.2}, {0.5, 0.5, 0.5}, {1, 1, 1}, 1));
        else if (suffix == "jxl")
            writePicture(file, picture, {}, {.format = FileFormat::JpegXl}).value();
        else if (suffix == "tif") // In several strips, with the directory in front.
            writePicture(file, testPicture({2000, 1200}), {}, {.format = FileFormat::Tiff}).value();
        else // Without metadata after the pixels.
            magickWrite(picture, file, {"-strip"});
        return file;
    }

private Q_SLOTS:
    void decodesAsImageMagickDoes_data()
    {
        QTest::addColumn<QString>("operations");
        QTest::addColumn<Depth>("depth");
        QTest::addColumn<Alpha>("alpha");
        const auto row = [](const char *name, const char *operations, Depth depth = Depth::Bits8,
                            Alpha alpha = Alpha::Opaque) { QTest::newRow(name) << operations << depth << alpha; };
        row("baseline.jpg", "-sampling-factor 2x2");
        row("progressive.jpg", "-interlace JPEG");
        row("gray.jpg", "-colorspace Gray");
        row("interlaced.png", "-interlace PNG", Depth::Bits16, Alpha::Varied);
        row("palette.png", "-colors 16");
        row("lzw.tif", "-compress LZW");
        row("big-endian.tif", "-define tiff:endian=msb", Depth::Bits16, Alpha::Varied);
        row("tiled.tif", "-define tiff:tile-geometry=32x32", Depth::Bits16);
        row("planar.tif", "-interlace Plane");
        row("gray-alpha.tif", "-colorspace Gray", Depth::Bits8, Alpha::Varied);
        row("palette.tif", "-posterize 6 -type Palette");
        row("bilevel.tif", "-monochrome -compress Group4");
        row("jpeg.tif", "-compress JPEG");
        row("lossy.webp", "-quality 80", Depth::Bits8, Alpha::Varied);
        row("lossless.webp", "-define webp:lossless=true");
        row("plain.gif", "-colors 64");
        row("plain.bmp", "-type TrueColor");
        row("alpha.bmp", "-type TrueColorAlpha", Depth::Bits8, Alpha::Varied);
    }

    void decodesAsImageMagickDoes()
    {
        QFETCH(QString, operations);
        QFETCH(Depth, depth);
        QFETCH(Alpha, alpha);
        const QString file = path(QTest::currentDataTag());
        magickWrite(testPicture({97, 61}, depth, alpha), file, operations.split(' '));
        const Result<Picture> picture = readPicture(file);
        PK_VERIFY(picture);
        QCOMPARE(storedDifference(picture->image, magickRead(file)), 0);
        QCOMPARE(picture->image.depth(), depth);
        QCOMPARE(picture->image.isKnownOpaque(), alpha == Alpha::Opaque);
        QCOMPARE(picture->image.colorSpace().name, "sRGB");
        QCOMPARE(picture->notices, QStringList());
        QCOMPARE(readPictureInfo(file).value().size, QSize(97, 61));
    }

    void readsHeicAndAvif()
    {
        const Image flat = magickRead("xc:#c08040", {"-scale", "96x64!"});
        for (const QString name : {"flat.heic", "flat.avif"}) {
            magickWrite(flat, path(name), {"-depth", "8", "-alpha", "off", "-quality", "90"});
            const Result<Picture> picture = readPicture(path(name));
            PK_VERIFY(picture);
            PK_COMPARE_PICTURES(picture->image, flat, 3);
        }
    }

    void readsTheCorpus_data()
    {
        QTest::addColumn<double>("levels");
        QTest::addColumn<bool>("hasMore");
        for (const char *name : {"jpeg_progressive.jpg", "jpeg_gray.jpg", "jpeg_p3.jpg", "tiff_rgb16.tif",
                                 "tiff_tiled.tif", "bmp_pal8rle.bmp", "bmp_pal8v5.bmp", "bmp_rgb24.bmp",
                                 "webp_lossy_icc_exif.webp", "webp_lossless.webp", "webp_lossy_alpha.webp"})
            QTest::newRow(name) << 0. << false;
        QTest::newRow("tiff_rgb_float32.tif") << 0.01 << false;
        QTest::newRow("bmp_rgb16-565.bmp") << 4.2 << false; // Half a step of five bits, from the 24-bit file.
        for (const char *name : {"tiff_multipage.tif", "gif_animated.gif", "webp_animated.webp"})
            QTest::newRow(name) << 0. << true;
        for (const char *name : {"avif_photo.avif", "avif_alpha.avif", "jxl_photo.jxl", "jxl_alpha.jxl"})
            QTest::newRow(name) << 1. << false;
        QTest::newRow("heic_photo.heic") << 1. << true;
    }

    void readsTheCorpus()
    {
        PK_NEEDS_CORPUS();
        QFETCH(double, levels);
        QFETCH(bool, hasMore);
        const QString file = corpusPath(QString("formats/") + QTest::currentDataTag());
        const Result<Picture> picture = readPicture(file);
        PK_VERIFY(picture);
        QString reference = QString(file).replace("rgb16-565", "rgb24");
        if (QStringList{"AVIF", "HEIC", "JPEG XL"}.contains(picture->format))
            output("vips", {"copy", file, (reference = path("reference.png")) + "[compression=0]"});
        const Image clamped = convertImage(picture->image, picture->image.colorSpace(), Depth::Bits16).value();
        PK_COMPARE_PICTURES(clamped, magickRead(reference, {"-coalesce"}), levels);
        QCOMPARE(picture->notices.join(' ').contains("only the first"), hasMore);
        QCOMPARE(readPictureInfo(file).value().size, picture->image.size());
    }

    void readsAllOfPngSuite()
    {
        PK_NEEDS_CORPUS();
        const QStringList files = listFolder(corpusPath("pngsuite")).pictures;
        QCOMPARE(files.size(), 161);
        for (const QString &file : files) {
            const Result<Picture> picture = readPicture(file);
            PK_VERIFY(picture);
            QVERIFY2(storedDifference(picture->image, magickRead(file)) == 0, qPrintable(file));
        }
    }

    void orientationIsAppliedOnce_data()
    {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<int>("orientation");
        for (int orientation = 1; orientation <= 8; ++orientation)
            QTest::addRow("jpg %d", orientation) << "jpg" << orientation;
        for (const char *suffix : {"tif", "png", "webp"})
            QTest::newRow(suffix) << suffix << 6;
    }

    void orientationIsAppliedOnce()
    {
        QFETCH(QString, suffix);
        QFETCH(int, orientation);
        const QString file = path("turned." + suffix);
        magickWrite(testPicture({150, 70}), file);
        const QString turn = QStringList{"-strip",     "-flop",      "-rotate 180", "-flip",
                                         "-transpose", "-rotate 90", "-transverse", "-rotate 270"}[orientation - 1];
        const Image expected = magickRead(file, turn.split(' '));
        setTags(file, {QString("-Orientation#=%1").arg(orientation)});

        const Picture picture = readPicture(file).value();
        QCOMPARE(storedDifference(picture.image, expected), 0);
        QCOMPARE(readPictureInfo(file).value().size, expected.size());
        QCOMPARE(readThumbnail(file, 30).value().size(), orientation < 5 ? QSize(30, 14) : QSize(14, 30));
        PK_VERIFY(writePicture(path("again.tif"), picture.image, picture.metadata, {.format = FileFormat::Tiff}));
        QCOMPARE(storedDifference(magickRead(path("again.tif"), {"-auto-orient"}), expected), 0);
    }

    void premultipliedTiffBecomesStraight()
    {
        const Image source = testPicture({40, 30}, Depth::Bits16, Alpha::Varied);
        // ImageMagick 7.1.1 multiplies alpha by itself when asked for associated alpha, so multiply here and set the
        // tag.
        Image multiplied = Image::create(source.size(), Depth::Bits16).value();
        for (int y = 0; y < source.height(); ++y) {
            for (int x = 0; x < source.width(); ++x) {
                const Color c = source.pixel(x, y);
                multiplied.setPixel(x, y, {c.r * c.a, c.g * c.a, c.b * c.a, c.a});
            }
        }
        magickWrite(multiplied, path("straight.tif"), {"-define", "tiff:endian=lsb"});
        const QByteArray extraSamples = QByteArray::fromHex("5201030001000000");
        writeFile(path("associated.tif"),
                  readFile(path("straight.tif")).replace(extraSamples + '\2', extraSamples + '\1'));
        PK_COMPARE_PICTURES(readPicture(path("associated.tif")).value().image, source, 0.01);

        writeFile(path("float.tif"), premultipliedFloatTiff({0.125, 0.25, 1.5, 0.5}));
        const Image floats = readPicture(path("float.tif")).value().image;
        QCOMPARE(floats.pixel(0, 0), (Color{0.25, 0.5, 3, 0.5}));
        QVERIFY(floats.colorSpace().curve.isLinear());
    }

    void tiffWithSloppyTagsOpens_data()
    {
        QTest::addColumn<QStringList>("layout");
        QTest::newRow("strips") << QStringList();
        QTest::newRow("tiles") << QStringList{"-define", "tiff:tile-geometry=32x32"};
    }

    void tiffWithSloppyTagsOpens()
    {
        QFETCH(QStringList, layout);
        const Image source = testPicture({40, 30}, Depth::Bits8, Alpha::Varied);
        magickWrite(source, path("tidy.tif"),
                    layout + QStringList{"-define", "tiff:endian=lsb", "-set", "comment", "unended"});
        const QByteArray tidy = readFile(path("tidy.tif"));
        // A text without its final NUL, and a fourth channel whose ExtraSamples tag has become a private one.
        for (const auto &[from, to] :
             {std::pair(QByteArray("unended", 8), QByteArray("unended!")),
              std::pair(QByteArray::fromHex("5201030001000000"), QByteArray::fromHex("e8fd030001000000"))}) {
            QCOMPARE(tidy.count(from), 1);
            const Result<Picture> picture =
                readPicture(writeFile(path("sloppy.tif"), QByteArray(tidy).replace(from, to)));
            PK_VERIFY(picture);
            PK_COMPARE_PICTURES(picture->image, source, 0);
        }
    }

    void fileThatLacksOnlyItsEndIsWhole()
    {
        const QByteArray phoneTrailer = QByteArray("\0\0\1\nImage_UTC_Data1600000000000SEFH", 35);
        for (const QString interlace : {"None", "JPEG"}) {
            magickWrite(testPicture({97, 61}), path("whole.jpg"), {"-interlace", interlace});
            const QByteArray open = readFile(path("whole.jpg")).chopped(2);
            QByteArrayList files{open, open + '\xff', open + phoneTrailer};
            if (interlace == "None")
                files << open + phoneTrailer + "\xff\xd8\xff\x02 and a video";
            for (const QByteArray &bytes : files) {
                const Result<Picture> picture = readPicture(writeFile(path("open"), bytes), {.refuseDoubtful = true});
                PK_VERIFY(picture);
                QCOMPARE(picture->notices, QStringList());
                QCOMPARE(storedDifference(picture->image, magickRead(path("whole.jpg"))), 0);
            }
        }
        // A progressive file that ends between two scans lacks more.
        const QByteArray progressive = readFile(path("whole.jpg"));
        QCOMPARE(
            readPicture(writeFile(path("open"), progressive.left(progressive.lastIndexOf("\xff\xc4")))).error().kind,
            Error::Kind::Truncated);

        for (const int missing : {1, 5, 12}) {
            const Result<Picture> picture = readPicture(writeFile(path("open"), flatPng(1, 2, 3).chopped(missing)));
            PK_VERIFY(picture);
            QCOMPARE(picture->notices, QStringList());
            QCOMPARE(picture->image.pixel(3, 3).toText(), "#010203");
        }
    }

    void fileThatIsCutOffInItsMetadataOpensWithANotice()
    {
        PK_VERIFY(writePicture(path("tail.webp"), testPicture({40, 30}), {.texts = {{"Title", "Harbor"}}},
                               {.format = FileFormat::WebP}));
        for (const QByteArray &bytes : {readFile(path("tail.webp")).chopped(9),
                                        flatPng(1, 2, 3).chopped(12) + QByteArray("\0\0\0\x20tEXtTit", 11)}) {
            const Result<Picture> picture = readPicture(writeFile(path("tail"), bytes));
            PK_VERIFY(picture);
            QVERIFY(picture->notices.join(' ').contains("some metadata may be missing"));
        }
    }

    void heifWhoseExifRefersToTwoItemsOpens()
    {
        setTags(sample("jpg"), {"-Make=Acme"});
        const Picture shot = readPicture(path("whole.jpg")).value();
        PK_VERIFY(writePicture(path("one.avif"), shot.image, shot.metadata, {.format = FileFormat::Avif}));
        const QString file = writeFile(path("two.avif"), withDoubleReference(readFile(path("one.avif"))));
        const Result<Picture> picture = readPicture(file);
        PK_VERIFY(picture);
        PK_COMPARE_PICTURES(picture->image, readPicture(path("one.avif")).value().image, 0);
        QCOMPARE(readPictureInfo(file).value().shot.camera, "Acme");
    }

    void badFloatsAreMendedFromTheirNeighbors()
    {
        const QList<float> samples{0.25, 0.5, 1, 1, NAN, 0.5, INFINITY, 1, 0.75, 0.5, 3, 1};
        const Picture picture = readPicture(writeFile(path("nan.tif"), premultipliedFloatTiff(samples))).value();
        QCOMPARE(picture.image.pixel(1, 0), (Color{0.5, 0.5, 2, 1}));
        QCOMPARE(picture.image.pixel(2, 0), (Color{0.75, 0.5, 3, 1}));
        QVERIFY(
            picture.notices.join(' ').contains("not a number were replaced from their neighbors, in 1 of its pixels"));
    }

    void rawFileGetsItsWhiteBalanceAsShot()
    {
        const Color gray{0.18, 0.18, 0.18}, orange{0.6, 0.3, 0.1};
        const QString file = writeFile(path("shot"), dngFile({128, 96}, gray, orange, {0.5, 1, 0.7}, 6));
        const Result<Picture> picture = readPicture(file);
        PK_VERIFY(picture);
        QCOMPARE(picture->image.depth(), Depth::Bits16);
        QCOMPARE(picture->image.size(), QSize(96, 128));
        QCOMPARE(readPictureInfo(file).value().size, QSize(96, 128));
        QCOMPARE(readThumbnail(file, 32).value().size(), QSize(24, 32));
        for (const auto &[y, light] : {std::pair(32, gray), std::pair(96, orange)}) {
            const Color found = picture->image.pixel(48, y);
            for (const auto channel : {&Color::r, &Color::g, &Color::b})
                QCOMPARE_LT(std::abs(found.*channel - (1.055 * std::pow(light.*channel, 1 / 2.4) - 0.055)), 1. / 255);
        }
        PK_VERIFY(writePicture(path("shot.jpg"), picture->image, picture->metadata, {}));
        const QJsonObject tags = tagsOf(path("shot.jpg"));
        QCOMPARE(tags["IFD0:ModifyDate"].toString(), "2021:03:04 05:06:07");
        QCOMPARE(tags["IFD0:Orientation"].toInt(), 1);
        QVERIFY(!tags.contains("IFD0:DNGVersion"));
    }

    void formatComesFromTheContent()
    {
        const QByteArray png = readFile(sample("png")), tiff = readFile(sample("tif"));
        for (const QString name :
             {"IMG_1.JPG", "no ending", "a, b [1].png[2]", "100% %d %1.png", "写真 صورة 🙂.webp"}) {
            QCOMPARE(readPicture(writeFile(path(name), png)).value().format, "PNG");
            QCOMPARE(readPicture(writeFile(path(name), tiff)).value().format, "TIFF");
        }
    }

    void firstOfSeveralPicturesOpensWithANotice()
    {
        for (const QString name : {"two.gif", "two.tif", "two.webp"}) {
            magick({"-size", "8x8", "xc:red", "xc:blue", "-define", "webp:lossless=true", path(name)});
            const Picture picture = readPicture(path(name)).value();
            QCOMPARE(picture.image.size(), QSize(8, 8));
            QCOMPARE(picture.image.pixel(4, 4), (Color{1, 0, 0}));
            QCOMPARE(picture.notices,
                     QStringList(path(name) + ": it holds several pictures, and only the first was opened"));
        }
    }

    void truncatedFileIsRefused_data()
    {
        QTest::addColumn<bool>("hasReadablePart");
        for (const char *suffix : {"jpg", "png", "tif", "webp", "gif", "bmp"})
            QTest::newRow(suffix) << true;
        for (const char *suffix : {"avif", "heic", "jxl", "dng"})
            QTest::newRow(suffix) << false;
    }

    void truncatedFileIsRefused()
    {
        QFETCH(bool, hasReadablePart);
        const QString whole = sample(QTest::currentDataTag()), file = path("cut");
        const QByteArray bytes = readFile(whole);
        for (const qsizetype size : {qsizetype(40), bytes.size() / 10, bytes.size() - 20, bytes.size() * 2 / 3}) {
            const Result<Picture> picture = readPicture(writeFile(file, bytes.first(size)));
            QVERIFY(!picture);
            if (size > 40)
                QVERIFY2(picture.error().kind == Error::Kind::Truncated, qPrintable(picture.error().message));
            QVERIFY(picture.error().message.startsWith(file + ": "));
        }
        if (!hasReadablePart)
            return;
        const Result<Picture> part = readPicture(file, {.acceptTruncated = true});
        PK_VERIFY(part);
        QVERIFY(part->notices.join(' ').contains("truncated"));
        const int firstRow = part->format == "BMP" ? 275 : 4;
        QCOMPARE(part->image.pixel(100, firstRow), readPicture(whole).value().image.pixel(100, firstRow));
    }

    void damagedFileIsRefused()
    {
        for (const QString name : {"whole.jpg", "whole.png", "whole.tif", "tiled.tif"}) {
            const QStringList tiles{"-define", "tiff:tile-geometry=64x64"};
            magickWrite(testPicture({320, 280}), path(name),
                        QStringList{"-compress", "LZW"} + (name == "tiled.tif" ? tiles : QStringList()));
            QByteArray bytes = readFile(path(name));
            const Result<Picture> picture =
                readPicture(writeFile(path("hole"), bytes.replace(bytes.size() / 2, 3000, QByteArray(3000, '\xff'))));
            QVERIFY2(!picture, qPrintable(name));
            QVERIFY2(picture.error().message.contains("file is damaged: "), qPrintable(picture.error().message));
        }
    }

    void jpegWithDataLeftOverIsDoubtfulUnlessItIsPadding()
    {
        const QByteArray whole = readFile(sample("jpg"));
        const QString file = writeFile(path("more.jpg"), QByteArray(whole).insert(whole.size() - 2, 500, '\0'));
        QCOMPARE(readPicture(file, {.refuseDoubtful = true}).value().notices, QStringList());
        writeFile(file, QByteArray(whole).insert(whole.size() - 2, 500, 'x'));
        QVERIFY(readPicture(file).value().notices.join(' ').contains("may be damaged"));
        QCOMPARE(readPicture(file, {.refuseDoubtful = true}).error().kind, Error::Kind::Damaged);
    }

    void longestSideOfJpegIsWrittenAndRead()
    {
        PK_VERIFY(writePicture(path("wide.jpg"), testPicture({65500, 70}), {}, {}));
        QCOMPARE(QImage(path("wide.jpg")).convertToFormat(QImage::Format_ARGB32),
                 toQImage(readPicture(path("wide.jpg")).value().image));
        QCOMPARE(readPictureInfo(path("wide.jpg")).value().size, QSize(65500, 70));
    }

    void otherFilesAreNamedForWhatTheyAre()
    {
        const auto message = [](const QString &file) { return readPicture(file).error().message.section(';', 0, 0); };
        const QString file = path("photo.jpg");
        QCOMPARE(message(file), file + ": No such file or directory");
        QCOMPARE(message(writeFile(file, "")), file + ": the file is empty");
        QCOMPARE(message(writeFile(file, "<!DOCTYPE html>")), file + ": this is a web page, not a picture");
        QCOMPARE(message(writeFile(file, "BMW for sale, as new")), file + ": this is text, not a picture");
        QCOMPARE(message(writeFile(file, "P3 is a wide color space")), file + ": this is text, not a picture");
        QCOMPARE(message(writeFile(file, "gimp xcf v011")),
                 file + ": this is a picture in the GIMP format, which Pixkiln does not read");
        QCOMPARE(message(writeFile(file, QByteArray(99, '\xc8'))), file + ": not a picture in a known format");
        QCOMPARE(message(writeFile(file, QByteArray(99, '\0'))), file + ": not a picture in a known format");
        QCOMPARE(message(m_folder.path()), m_folder.path() + ": this is a folder, not a picture");
    }

    void sizePastTheLimitIsRefusedFromTheHeader()
    {
        QByteArray png = readFile(sample("png")), jpeg = readFile(sample("jpg")), gif = readFile(sample("gif")),
                   bmp = readFile(sample("bmp"));
        png.replace(16, 8, QByteArray::fromHex("0000fde80000fde8"));
        qToBigEndian(quint32(crc32(0, reinterpret_cast<const uchar *>(png.constData()) + 12, 17)), png.data() + 29);
        jpeg.replace(jpeg.indexOf("\xff\xc0") + 5, 4, QByteArray::fromHex("fde8fde8"));
        gif.replace(6, 4, QByteArray::fromHex("e8fde8fd"));
        bmp.replace(18, 8, QByteArray::fromHex("e8fd0000e8fd0000"));
        QByteArray tiff = premultipliedFloatTiff({0, 0, 0, 0});
        tiff.replace(18, 2, "\xe8\xfd").replace(30, 2, "\xe8\xfd");
        for (const QByteArray &bytes : {png, jpeg, gif, bmp, tiff}) {
            const Error error = readPicture(writeFile(path("huge"), bytes)).error();
            QCOMPARE(error.message.section(" of ", 0, 0), path("huge") + ": 65000 × 65000 is past the limit");
            QCOMPARE(error.kind, Error::Kind::Limit);
        }
    }

    void thumbnailShowsThePicture()
    {
        const QString file = sample("jpg");
        const QImage thumbnail = readThumbnail(file, 40).value();
        const Difference apart = difference(fromQImage(thumbnail).value(), magickRead(file, {"-scale", "40x40"}));
        QCOMPARE_LT(apart.mean, 2);
        QCOMPARE(readThumbnail(file, 1000).value().size(), QSize(320, 280));
    }

    void stopRequestEndsReading()
    {
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(readPicture(sample("jpg"), {}, stop.get_token()).error().kind, Error::Kind::Canceled);
    }

    void folderListsPicturesInNaturalOrder()
    {
        const QTemporaryDir folder;
        const QStringList expected{"a2.PNG", "A10.jpg", "sub/b.NEF"};
        for (const QString &name : expected + QStringList{"notes.txt", "._a2.PNG", ".cache/c.png"})
            writeFile(folder.filePath(name), "");
        QCOMPARE(listFolder(folder.path(), true).pictures.replaceInStrings(folder.path() + '/', ""), expected);
        QCOMPARE(listFolder(folder.path()).pictures.size(), 2);
        QCOMPARE(listFolder(folder.path()).passedOver, 2);
    }
};

QTEST_GUILESS_MAIN(ReadingTest)
#include "tst_reading.moc"
