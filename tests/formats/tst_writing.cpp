#include "color/qimagebridge.h"
#include "formats/meta/exif.h"
#include "formats/reader.h"
#include "formats/writer.h"
#include "peers.h"
#include "platform/atomicfile.h"
#include "support/support.h"

#include <QBuffer>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class WritingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    Picture m_shot; ///< Stored sideways, with every kind of metadata.

    QString path(const QString &name) const { return m_folder.filePath(name); }
    static FileFormat formatOf(const QString &name) { return formatForSuffix(QFileInfo(name).suffix()).value(); }

    /// ImageMagick 6 lacks JPEG XL, and takes every AVIF file for YCbCr.
    Image peerRead(const QString &file) const
    {
        if (!file.endsWith(".jxl") && !file.endsWith(".avif"))
            return magickRead(file);
        output("vips", {"copy", file, path("peer.tif")});
        return magickRead(path("peer.tif"));
    }

    /// Debian 12's ExifTool does not look into OpenEXR's metadata, so that goes by way of a PNG file.
    QJsonObject tagsOfExport(const QString &file) const
    {
        if (!file.endsWith(".exr"))
            return tagsOf(file);
        const Picture picture = readPicture(file).value();
        writePicture(path("peer.png"), picture.image, picture.metadata, {.format = FileFormat::Png}).value();
        return tagsOf(path("peer.png"));
    }

    static void addFormatRows()
    {
        QTest::addColumn<QString>("name");
        for (const FormatInfo &format : writableFormats())
            QTest::newRow(qPrintable(format.name)) << "out." + format.suffixes.first();
    }

private Q_SLOTS:
    void initTestCase()
    {
        const QString file = path("shot.jpg"), thumbnail = path("thumbnail.jpg");
        magickWrite(testPicture({120, 80}), file);
        magickWrite(testPicture({24, 16}), thumbnail);
        setTags(file, {"-Make=Acme",
                       "-DateTimeOriginal=2020:01:02 03:04:05",
                       "-ExposureTime=1/250",
                       "-Orientation#=6",
                       "-ExifImageWidth=120",
                       "-ExifImageHeight=80",
                       "-XResolution=300",
                       "-YResolution=300",
                       "-ResolutionUnit=inches",
                       "-GPSLatitude=48.5",
                       "-GPSLatitudeRef=N",
                       "-ThumbnailImage<=" + thumbnail,
                       "-XMP-dc:Title=Füße & <Hände>",
                       "-XMP-tiff:Orientation#=6",
                       "-XMP-exif:ExifImageWidth=120",
                       "-XMP-exif:GPSLongitude=9.25",
                       "-XMP-photoshop:City=Secretville",
                       "-XMP-iptcExt:LocationShownCity=Secretville",
                       "-XMP-xmp:ThumbnailImage<=" + thumbnail,
                       "-IPTC:Keywords=harbor",
                       "-IPTC:City=Secretville",
                       "-Photoshop:PhotoshopThumbnail<=" + thumbnail});
        m_shot = readPicture(file).value();
    }

    void losslessExportHasExactlyThePixels_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<Depth>("depth");
        QTest::addColumn<QSize>("size");
        for (const char *suffix : {"png", "tif", "webp", "avif", "jxl"}) {
            QTest::addRow("%s 8", suffix) << QString("exact.") + suffix << Depth::Bits8 << QSize(67, 45);
            QTest::addRow("%s 1x1", suffix) << QString("exact.") + suffix << Depth::Bits8 << QSize(1, 1);
        }
        for (const char *suffix : {"png", "tif", "jxl"})
            QTest::addRow("%s 16", suffix) << QString("exact.") + suffix << Depth::Bits16 << QSize(67, 45);
        for (const char *suffix : {"png", "tif"})
            QTest::addRow("%s in bands", suffix) << QString("exact.") + suffix << Depth::Bits16 << QSize(801, 901);
        QTest::newRow("tif float") << "exact.tif" << Depth::Float << QSize(67, 45);
    }

    void losslessExportHasExactlyThePixels()
    {
        QFETCH(QString, name);
        QFETCH(Depth, depth);
        QFETCH(QSize, size);
        for (const Alpha alpha : {Alpha::Opaque, Alpha::Varied}) {
            const Image image = testPicture(size, depth, alpha, 5);
            // Big-endian EXIF makes a big-endian TIFF file.
            const Metadata metadata = alpha == Alpha::Opaque ? Metadata() : m_shot.metadata;
            const Result<QStringList> notices =
                writePicture(path(name), image, metadata, {.format = formatOf(name), .quality = 100});
            PK_VERIFY(notices);
            QCOMPARE(*notices, QStringList());
            QCOMPARE_LE(storedDifference(peerRead(path(name)), image), depth == Depth::Float ? 1 : 0);
            const Image again = readPicture(path(name)).value().image;
            QCOMPARE(again.depth(), depth);
            QCOMPARE(storedDifference(again, image), 0);
        }
    }

    void floatsOutsideTheRangeSurvive()
    {
        Image image = Image::create({2, 1}, Depth::Float).value();
        image.setPixel(1, 0, {-0.25, 1e-7, 300, 0.5});
        for (const QString name : {"range.tif", "range.jxl"}) {
            PK_VERIFY(writePicture(path(name), image, {}, {.format = formatOf(name), .quality = 100}));
            QCOMPARE(readPicture(path(name)).value().image.pixel(1, 0), image.pixel(1, 0));
        }
    }

    void jpegEqualsThatOfAPlainEncoder()
    {
        for (const QSize size : {QSize(333, 777), QSize(1, 1), QSize(17, 64), QSize(9, 65)}) {
            for (const int quality : {75, 95}) {
                const Image image = testPicture(size, Depth::Bits8, Alpha::Opaque, 2);
                PK_VERIFY(writePicture(path("ours.jpg"), image, {}, {.quality = quality}));
                magickWrite(image, path("theirs.jpg"),
                            {"-quality", QString::number(quality), "-sampling-factor", quality < 90 ? "2x2" : "1x1",
                             "-define", "jpeg:dct-method=islow"});
                QCOMPARE(storedDifference(magickRead(path("ours.jpg"), {"-regard-warnings"}),
                                          magickRead(path("theirs.jpg"))),
                         0);
            }
        }
    }

    void qualityTradesSizeForCloseness()
    {
        const Image image = magickRead("rose:", {"-resize", "200%"});
        for (const QString name : {"q.jpg", "q.webp", "q.avif", "q.jxl"}) {
            qint64 lastBytes = 0;
            double lastLevels = 20;
            for (const int quality : {30, 95}) {
                PK_VERIFY(writePicture(path(name), image, {},
                                       {.format = formatOf(name), .quality = quality, .depth = Depth::Bits8}));
                const double levels = difference(peerRead(path(name)), image).mean;
                QCOMPARE_LT(levels, lastLevels);
                lastLevels = levels;
                QCOMPARE_GT(QFileInfo(path(name)).size(), lastBytes);
                lastBytes = QFileInfo(path(name)).size();
            }
            QCOMPARE_LT(lastLevels, 2);
        }
    }

    void deepAvifSaysThatItRounds()
    {
        const Image image = testPicture({40, 40}, Depth::Bits16, Alpha::Varied);
        const QStringList notices =
            writePicture(path("deep.avif"), image, {}, {.format = FileFormat::Avif, .quality = 100}).value();
        QVERIFY(notices.join(' ').contains("12 bits"));
        QCOMPARE_LE(storedDifference(readPicture(path("deep.avif")).value().image, image), 9);
    }

    void deepPictureBecomesLossyAvif()
    {
        const Image flat = magickRead("xc:#c08040", {"-scale", "96x64!"});
        for (const int quality : {70, 95}) {
            PK_VERIFY(writePicture(path("deep.avif"), flat, {}, {.format = FileFormat::Avif, .quality = quality}));
            PK_COMPARE_PICTURES(peerRead(path("deep.avif")), flat, 2);
        }
    }

    void drawingsStaySmallAsPng()
    {
        const Image pattern =
            magickRead("rose:", {"-write", "mpr:tile", "+delete", "-size", "900x700", "tile:mpr:tile"});
        QBuffer qt;
        toQImage(pattern).convertToFormat(QImage::Format_RGB32).save(&qt, "png");
        const QByteArray ours = encodePicture(pattern, {}, {.format = FileFormat::Png, .depth = Depth::Bits8}).value();
        QCOMPARE_LT(ours.size(), qt.size() * 3 / 2);
    }

    void sameExportHasTheSameBytes_data() { addFormatRows(); }
    void sameExportHasTheSameBytes()
    {
        QFETCH(QString, name);
        const ExportOptions options{.format = formatOf(name), .convertToSrgb = true};
        PK_VERIFY(writePicture(path(name), m_shot.image, m_shot.metadata, options));
        QCOMPARE(encodePicture(m_shot.image, m_shot.metadata, options).value(), readFile(path(name)));
    }

    void metadataIsKeptAndBroughtUpToDate_data() { addFormatRows(); }
    void metadataIsKeptAndBroughtUpToDate()
    {
        QFETCH(QString, name);
        PK_VERIFY(
            writePicture(path(name), m_shot.image, m_shot.metadata, {.format = formatOf(name), .longestSide = 60}));
        // Once more, to show that this format's metadata is read too.
        const Picture again = readPicture(path(name)).value();
        PK_VERIFY(writePicture(path("again.jpg"), again.image, again.metadata, {}));
        for (const QString &file : {path(name), path("again.jpg")}) {
            const QJsonObject tags = tagsOfExport(file);
            QCOMPARE(tags["IFD0:Make"].toString(), "Acme");
            QCOMPARE(tags["ExifIFD:DateTimeOriginal"].toString(), "2020:01:02 03:04:05");
            QCOMPARE(tags["ExifIFD:ExposureTime"].toDouble(), 0.004);
            QCOMPARE(tags["GPS:GPSLatitude"].toDouble(), 48.5);
            QCOMPARE(tags["IFD0:XResolution"].toDouble(), 300);
            QCOMPARE(tags["XMP-dc:Title"].toString(), "Füße & <Hände>");
            QCOMPARE(tags["XMP-photoshop:City"].toString(), "Secretville");
            QCOMPARE(tags["IPTC:Keywords"].toString(), "harbor");
            QCOMPARE(tags["IFD0:Orientation"].toInt(), 1);
            QCOMPARE(tags["XMP-tiff:Orientation"].toInt(), 1);
            QCOMPARE(tags["ExifIFD:ExifImageWidth"].toInt(), 40);
            QCOMPARE(tags["ExifIFD:ExifImageHeight"].toInt(), 60);
            QCOMPARE(tags["XMP-exif:ExifImageWidth"].toInt(), 40);
            QCOMPARE(tags.keys().filter("Thumbnail"), QStringList());
            QCOMPARE(tags["ExifTool:Warning"].toString(), QString());
            QCOMPARE(readFile(file).indexOf("\xff\xd8\xff", 1), -1);
        }
    }

    void locationOrEverythingCanBeStripped_data() { addFormatRows(); }
    void locationOrEverythingCanBeStripped()
    {
        QFETCH(QString, name);
        ExportOptions options{.format = formatOf(name), .metadata = KeepMetadata::NoLocation};
        PK_VERIFY(writePicture(path(name), m_shot.image, m_shot.metadata, options));
        const QJsonObject tags = tagsOfExport(path(name));
        QCOMPARE(tags.keys().filter(QRegularExpression("GPS|City")), QStringList());
        QVERIFY(!readFile(path(name)).contains("Secretville"));
        for (const char *kept : {"ExifIFD:DateTimeOriginal", "XMP-dc:Title", "IPTC:Keywords"})
            QVERIFY2(tags.contains(kept), kept);

        options.metadata = KeepMetadata::None;
        PK_VERIFY(writePicture(path(name), m_shot.image, m_shot.metadata, options));
        QCOMPARE(tagsOfExport(path(name)).keys().filter(QRegularExpression("^(ExifIFD|GPS|XMP|IPTC)|Make")),
                 QStringList());
    }

    void makerNoteStaysWhereItsOffsetsExpectIt()
    {
        Exif exif = Exif::read(m_shot.metadata.exif);
        const QByteArray note(300, 'n');
        exif.photo.setBytes(tag::MakerNote, TiffField::Undefined, note);
        exif.photo.fields[tag::MakerNote].offset = 150;
        const QByteArray file = encodePicture(m_shot.image, {.exif = exif.toBytes()}, {}).value();
        QCOMPARE(file.indexOf(note) - file.indexOf("Exif") - 6, 150);
        QCOMPARE(tagsOf(writeFile(path("note.jpg"), file))["GPS:GPSLatitude"].toDouble(), 48.5);
    }

    void longXmpSurvivesJpeg()
    {
        const QString text(100'000, 'x'), file = writeFile(path("long.jpg"), readFile(path("shot.jpg")));
        setTags(file, {"-XMP-dc:Description=" + text});
        const Picture picture = readPicture(file).value();
        PK_VERIFY(writePicture(file, picture.image, picture.metadata, {}));
        const QJsonObject tags = tagsOf(file);
        QCOMPARE(tags["XMP-dc:Description"].toString(), text);
        QCOMPARE(tags["XMP-photoshop:City"].toString(), "Secretville");
    }

    void alphaIntoJpegIsFlattenedWithANotice()
    {
        const Image image = magickRead("xc:#ff000080", {"-scale", "16x16"});
        QCOMPARE(writePicture(path("flat.jpg"), image, {}, {.quality = 100}).value(),
                 QStringList(path("flat.jpg") + ": JPEG has no transparency, so the picture was flattened on white"));
        PK_COMPARE_PICTURES(magickRead(path("flat.jpg")), magickRead("xc:#ff7f7f", {"-scale", "16x16"}), 1);
        PK_VERIFY(writePicture(path("flat.jpg"), image, {}, {.quality = 100, .background = {0, 0, 1}}));
        PK_COMPARE_PICTURES(magickRead(path("flat.jpg")), magickRead("xc:#80007f", {"-scale", "16x16"}), 1);
    }

    void smallerSizeIsResampledWithLanczos()
    {
        for (const Alpha alpha : {Alpha::Opaque, Alpha::Varied}) {
            const Image image = testPicture({300, 200}, Depth::Bits8, alpha, 1);
            magickWrite(image, path("large.png"));
            for (const int side : {90, 150, 240}) {
                PK_VERIFY(writePicture(path("small.png"), image, {}, {.format = FileFormat::Png, .longestSide = side}));
                const Image expected =
                    magickRead(path("large.png"), {"-filter", "Lanczos", "-resize", QString::number(side)});
                QCOMPARE_LT(difference(magickRead(path("small.png")), expected).mean, 0.4);
            }
        }
        QCOMPARE(exportedSize({300, 200}, {.longestSide = 400}), QSize(300, 200));
        QCOMPARE(exportedSize({3000, 2}, {.longestSide = 30}), QSize(30, 1));
    }

    void failedExportLeavesTheOldFile()
    {
        const QTemporaryDir folder;
        const QString file = writeFile(folder.filePath("old"), "old");
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(writePicture(file, m_shot.image, {}, {}, stop.get_token()).error().kind, Error::Kind::Canceled);
        QVERIFY(
            writePicture(file, m_shot.image, {}, {.depth = Depth::Bits16}).error().message.contains("at most 8 bits"));
        QVERIFY(writePicture(file, testPicture({16384, 1}), {}, {.format = FileFormat::WebP})
                    .error()
                    .message.contains("16383"));
        QCOMPARE(readFile(file), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList("old"));
        QCOMPARE(writeFileAtomically(file + "er/x", "").error().message,
                 file + "er/x: cannot be written: its folder does not exist");
    }

    void replacingKeepsPermissionsAndLinks()
    {
        const QString file = writeFile(path("private"), "old"), link = path("link");
        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner);
        const QFile::Permissions permissions = QFile::permissions(file);
        QFile::link(file, link);
        PK_VERIFY(writeFileAtomically(link, "new"));
        QCOMPARE(readFile(file), "new");
        QCOMPARE(QFile::permissions(file), permissions);
        QVERIFY(QFileInfo(link).isSymLink() && isSameFile(file, link) && !isSameFile(file, path("shot.jpg")));
    }
};

QTEST_GUILESS_MAIN(WritingTest)
#include "tst_writing.moc"
