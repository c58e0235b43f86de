// Texts, regions, panoramas and shooting data: what is read of them, and what an export keeps true.

#include "catalog/catalog.h"
#include "core/recipe/geometry.h"
#include "core/recipe/steptree.h"
#include "formats/meta/exif.h"
#include "formats/reader.h"
#include "formats/writer.h"
#include "peers.h"
#include "samples.h"
#include "support/support.h"

#include <QFileInfo>
#include <QImage>
#include <QTemporaryDir>
#include <QTest>
#include <QtEndian>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// A little-endian directory of one field, whose value follows it. `start` is where the directory will be.
QByteArray directoryWith(quint16 id, quint16 type, quint32 count, const QByteArray &value, quint32 start)
{
    QByteArray bytes(18, 0);
    qToLittleEndian<quint16>(std::array<quint16, 3>{1, id, type}.data(), 3, bytes.data());
    qToLittleEndian<quint32>(std::array<quint32, 2>{count, start + 18}.data(), 2, bytes.data() + 6);
    return bytes + value;
}

} // namespace

class MetadataTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    Catalog m_catalog = Catalog::load();
    QStringList m_notices;

    QString path(const QString &name) const { return m_folder.filePath(name); }

    QString photo(const QStringList &tags, QSize size = {320, 240}) const
    {
        magickWrite(testPicture(size), path("photo.jpg"));
        setTags(path("photo.jpg"), tags);
        return path("photo.jpg");
    }

    /// The tags of an export of `file`, with the geometry of `steps`. Its pixels do not matter.
    QJsonObject exported(const QString &file, const QString &name, const QStringList &steps = {},
                         ExportOptions options = {})
    {
        const Picture picture = readPicture(file).value();
        Recipe recipe;
        for (const QString &step : steps)
            recipe.steps << m_catalog.parseStep(step).value();
        const Geometry geometry = geometryOf(withIds(recipe), m_catalog.filters(), picture.image.size()).value();
        options.format = formatForSuffix(QFileInfo(name).suffix()).value();
        m_notices = writePicture(path(name), testPicture(geometry.size), afterEdit(picture.metadata, geometry), options)
                        .value();
        return tagsOf(path(name));
    }

private Q_SLOTS:
    void pngTextsSurviveInEveryFormat_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"out.jpg", "out.tif", "out.webp", "out.avif", "out.jxl"})
            QTest::newRow(name) << name;
    }

    void pngTextsSurviveInEveryFormat()
    {
        QByteArray png = withChunk(flatPng(1, 2, 3), "tEXt", QByteArray("Title\0Caf\xe9 & <bar>", 18));
        png = withChunk(png, "iTXt", "Copyright" + QByteArray(5, 0) + "写真 Studio");
        png = withChunk(png, "zTXt", "Description" + QByteArray(2, 0) + qCompress("Boats at noon").sliced(4));
        png = withChunk(png, "tEXt",
                        QByteArray("seed\0"
                                   "1234",
                                   9));
        png = withChunk(png, "tEXt",
                        QByteArray("exif:GPSLatitude\0"
                                   "48/1",
                                   21));
        const QString file = writeFile(path("texts.png"), png);

        const QJsonObject same = exported(file, "out.png");
        QCOMPARE(same["PNG:Title"].toString(), "Café & <bar>");
        QCOMPARE(same["PNG:Copyright"].toString(), "写真 Studio");
        QCOMPARE(same["PNG:Seed"].toInt(), 1234);
        QVERIFY(!readFile(path("out.png")).contains("GPS"));

        QFETCH(QString, name);
        const QJsonObject tags = exported(file, name);
        QCOMPARE(m_notices, QStringList());
        QCOMPARE(tags["XMP-dc:Title"].toString(), "Café & <bar>");
        QCOMPARE(tags["XMP-dc:Rights"].toString(), "写真 Studio");
        QCOMPARE(tags["XMP-dc:Description"].toString(), "Boats at noon");
        QCOMPARE(tags[name == "out.jpg" ? "File:Comment" : "XMP-exif:UserComment"].toString(), "seed: 1234");
        QVERIFY(!exported(file, name, {}, {.metadata = KeepMetadata::None}).contains("XMP-dc:Title"));
    }

    void commentSurvivesBesideXmp()
    {
        const QString file = photo({"-Comment=Grüße", "-XMP-dc:Title=Harbor"});
        QCOMPARE(exported(file, "out.jpg")["File:Comment"].toString(), "Grüße");
        QCOMPARE(exported(file, "out.png")["PNG:Comment"].toString(), "Grüße");
        const QJsonObject tags = exported(file, "out.tif");
        QCOMPARE(tags["XMP-exif:UserComment"].toString(), "Grüße");
        QCOMPARE(tags["XMP-dc:Title"].toString(), "Harbor");

        exported(photo({"-Comment=one", "-XMP-exif:UserComment=another"}), "out.webp");
        QVERIFY(m_notices.join(' ').contains("room for one comment"));
    }

    void faceFollowsTheGeometry_data()
    {
        QTest::addColumn<int>("orientation");
        QTest::addColumn<QStringList>("steps");
        QTest::addColumn<QRectF>("face"); // Its center and size; null if it goes.
        QTest::newRow("as it is") << 1 << QStringList() << QRectF(0.15, 0.2, 0.2, 0.1);
        QTest::newRow("stored sideways") << 6 << QStringList() << QRectF(0.8, 0.15, 0.1, 0.2);
        QTest::newRow("stored mirrored") << 7 << QStringList() << QRectF(0.8, 0.85, 0.1, 0.2);
        QTest::newRow("turned") << 1 << QStringList{"rotate:angle=90"} << QRectF(0.8, 0.15, 0.1, 0.2);
        QTest::newRow("cropped") << 1 << QStringList{"invert", "crop:width=160,height=120"}
                                 << QRectF(0.3, 0.4, 0.4, 0.2);
        QTest::newRow("cut into") << 1 << QStringList{"crop:x=32,width=96"} << QRectF(0.25, 0.2, 0.5, 0.1);
        QTest::newRow("cropped away") << 6 << QStringList{"crop:y=160"} << QRectF();
        QTest::newRow("swirled") << 1 << QStringList{"swirl"} << QRectF();
    }

    void faceFollowsTheGeometry()
    {
        QFETCH(int, orientation);
        QFETCH(QStringList, steps);
        QFETCH(QRectF, face);
        const QString file = photo({QString("-Orientation#=%1").arg(orientation),
                                    "-RegionInfo={AppliedToDimensions={W=320,H=240,Unit=pixel},"
                                    "RegionList=[{Area={X=0.15,Y=0.2,W=0.2,H=0.1,Unit=normalized},Name=Marker}]}",
                                    "-RegionInfoMP={Regions=[{Rectangle=0.05|, 0.15|, 0.2|, 0.1}]}"});
        const QJsonObject tags = exported(file, "out.jpg", steps);
        QCOMPARE(!m_notices.isEmpty(), steps.contains("swirl"));
        if (face.isNull()) {
            QCOMPARE(tags.keys().filter("Region"), QStringList());
            return;
        }
        const auto number = [&](const QString &name) { return tags["XMP-mwg-rs:Region" + name].toDouble(); };
        QCOMPARE(QRectF(number("AreaX"), number("AreaY"), number("AreaW"), number("AreaH")), face);
        QCOMPARE(number("AppliedToDimensionsW"), tags["File:ImageWidth"].toDouble());
        QCOMPARE(tags["XMP-mwg-rs:RegionName"].toString(), "Marker");
        const QStringList corner = tags["XMP-MP:RegionRectangle"].toString().split(',');
        QCOMPARE_LT(std::abs(corner[0].toDouble() + corner[2].toDouble() / 2 - face.x()), 1e-5);
    }

    void regionsThatAreAttributesFollowToo()
    {
        const QByteArray packet =
            R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
            R"(<rdf:Description xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/")"
            R"( xmlns:a="http://ns.adobe.com/xmp/sType/Area#"><r:Regions rdf:parseType="Resource"><r:RegionList><rdf:Bag>)"
            R"(<rdf:li><rdf:Description r:Name="Left"><r:Area a:x="0.1" a:y="0.5"/></rdf:Description></rdf:li>)"
            R"(<rdf:li><rdf:Description r:Name="Right"><r:Area a:x="0.9" a:y="0.5"/></rdf:Description></rdf:li>)"
            R"(</rdf:Bag></r:RegionList></r:Regions></rdf:Description></rdf:RDF></x:xmpmeta>)";
        const QString file = photo({"-xmp<=" + writeFile(path("regions.xmp"), packet)});
        const QJsonObject tags = exported(file, "out.jpg", {"crop:x=160"});
        QCOMPARE(tags["XMP-mwg-rs:RegionName"].toString(), "Right");
        QCOMPARE(tags["XMP-mwg-rs:RegionAreaX"].toDouble(), 0.8);
    }

    void panoramaFollowsACropAndASmallerSize()
    {
        const QString file =
            photo({"-ProjectionType=equirectangular", "-FullPanoWidthPixels=400", "-FullPanoHeightPixels=200",
                   "-CroppedAreaImageWidthPixels=400", "-CroppedAreaImageHeightPixels=200", "-CroppedAreaLeftPixels=0",
                   "-CroppedAreaTopPixels=0"},
                  {400, 200});
        const auto sizes = [](const QJsonObject &tags) {
            QList<int> numbers;
            for (const QString name : {"FullPanoWidth", "FullPanoHeight", "CroppedAreaImageWidth",
                                       "CroppedAreaImageHeight", "CroppedAreaLeft", "CroppedAreaTop"})
                numbers << tags["XMP-GPano:" + name + "Pixels"].toInt(-1);
            return numbers;
        };
        QCOMPARE(sizes(exported(file, "out.jpg", {}, {.longestSide = 200})), (QList{200, 100, 200, 100, 0, 0}));
        QCOMPARE(sizes(exported(file, "out.jpg", {"crop:x=100,y=40,width=200,height=100"}, {.longestSide = 100})),
                 (QList{200, 100, 100, 50, 50, 20}));
        QCOMPARE(exported(file, "out.jpg", {"rotate:angle=10"}).keys().filter("GPano"), QStringList());
        QVERIFY(m_notices.join(' ').contains("no longer marked as a panorama"));
    }

    void lensOutlivesItsMakerNote_data()
    {
        QTest::addColumn<QString>("make");
        QTest::addColumn<QByteArray>("note");
        QTest::addColumn<QString>("lens");
        constexpr quint32 start = 200;
        const QByteArray name("Zoom 18-55\0", 11);
        QTest::newRow("Canon") << "Canon" << directoryWith(0x95, 2, 11, name, start) << "Zoom 18-55";
        QTest::newRow("Panasonic") << "Panasonic"
                                   << QByteArray("Panasonic\0\0\0", 12) + directoryWith(0x51, 2, 11, name, start + 12)
                                   << "Zoom 18-55";
        QTest::newRow("Olympus") << "OLYMPUS"
                                 << QByteArray("OLYMPUS\0II\3\0", 12) + directoryWith(0x2010, 13, 1, {}, 12)
                                        + directoryWith(0x203, 2, 11, name, 30)
                                 << "Zoom 18-55";
        const QByteArray ranges =
            QByteArray::fromHex("b4000000 0a000000 26020000 0a000000 23000000 0a000000 38000000 0a000000");
        QTest::newRow("Nikon") << "NIKON"
                               << QByteArray("Nikon\0\2\x10\0\0II*\0\x08\0\0\0", 18)
                                      + directoryWith(0x84, 5, 4, ranges, 8)
                               << "18-55mm f/3.5-5.6";
    }

    void lensOutlivesItsMakerNote()
    {
        QFETCH(QString, make);
        QFETCH(QByteArray, note);
        QFETCH(QString, lens);
        Exif exif;
        exif.main.setText(tag::Make, make);
        exif.photo.setBytes(tag::MakerNote, TiffField::Undefined, note.leftJustified(70'000, '\0'));
        exif.photo.fields[tag::MakerNote].offset = 200;
        const QString file = writeFile(path("note.png"), withChunk(flatPng(1, 2, 3), "eXIf", exif.toBytes()));
        QCOMPARE(readPictureInfo(file).value().shot.lens, lens);
        QCOMPARE(exported(file, "out.jpg")["ExifIFD:LensModel"].toString(), lens);
        QVERIFY(m_notices.join(' ').contains("maker note"));
    }

    void shootingDataAndPreviewNeedNoPixels()
    {
        magick({"-size", "32x24", "xc:#2060a0", path("small.jpg")});
        const QString file =
            photo({"-Make=NIKON CORPORATION", "-Model=NIKON D90", "-LensModel=50mm", "-ISO=400", "-ExposureTime=1/250",
                   "-FNumber=2.8", "-FocalLength=50", "-Orientation#=6", "-DateTimeOriginal=2020:01:02 03:04:05",
                   "-OffsetTimeOriginal=+01:00", "-ThumbnailImage<=" + path("small.jpg")});
        QStringList files;
        for (const QString name : {"out.png", "out.tif", "out.webp", "out.avif", "out.jxl", "out.exr"}) {
            exported(file, name);
            files << path(name);
        }
        const QByteArray bytes = readFile(file);
        files << writeFile(path("header.jpg"), bytes.left(bytes.lastIndexOf("\xff\xda") + 20));
        QVERIFY(!readPicture(files.last()));
        for (const QString &each : std::as_const(files)) {
            const auto [size, format, shot, annotations] = readPictureInfo(each).value();
            QCOMPARE(size, QSize(240, 320));
            QCOMPARE((QStringList{shot.camera, shot.lens, shot.taken}),
                     (QStringList{"NIKON D90", "50mm", "2020-01-02T03:04:05+01:00"}));
            QCOMPARE((QList{shot.iso, shot.shutter, shot.aperture, shot.focalLength}), (QList{400., 0.004, 2.8, 50.}));
        }
        const QImage preview = readEmbeddedPreview(files.last(), 500).value();
        QCOMPARE(preview.size(), QSize(24, 32));
        QCOMPARE_LT(std::abs(preview.pixelColor(9, 9).blue() - 0xa0), 3);
        QVERIFY(readEmbeddedPreview(files.first(), 500).value().isNull());
    }

    void lightroomsSettingsAreNotExported()
    {
        const QJsonObject tags = exported(photo({"-XMP-crs:Exposure2012=1", "-XMP-dc:Creator=Someone"}), "out.jpg");
        QCOMPARE(tags["XMP-dc:Creator"], "Someone");
        QCOMPARE(tags.keys().filter("XMP-crs:"), QStringList());
    }

    void deletedKeywordLeavesEveryList()
    {
        Picture picture =
            readPicture(photo({"-XMP-dc:Subject=Secret", "-XMP-dc:Subject=Lisbon", "-XPKeywords=Secret;Lisbon",
                               "-HierarchicalSubject=People|Secret", "-HierarchicalSubject=Places|Lisbon",
                               "-TagsList=People/Secret", "-TagsList=Places/Lisbon", "-LastKeywordXMP=People/Secret"}))
                .value();
        picture.metadata.annotations.keywords = QStringList{"Lisbon"};
        PK_VERIFY(writePicture(path("out.jpg"), picture.image, picture.metadata, {}));
        const QJsonObject tags = tagsOf(path("out.jpg"));
        QCOMPARE(tags["XMP-lr:HierarchicalSubject"], "Places|Lisbon");
        QCOMPARE(tags["XMP-digiKam:TagsList"], "Places/Lisbon");
        QCOMPARE(tags["IFD0:XPKeywords"], "Lisbon");
        QVERIFY(!readFile(path("out.jpg")).contains("Secret"));
    }

    void cr3HasEachDirectoryInABox()
    {
        const auto box = [](const QByteArray &name, quint16 id, const QByteArray &text) {
            return "size" + name + QByteArray("II*\0\x08\0\0\0", 8)
                   + directoryWith(id, TiffField::Ascii, quint32(text.size() + 1), text + '\0', 8);
        };
        constexpr quint16 artist = 315, mapDatum = 18;
        const QByteArray file = "sizeftypcrx " + box("CMT1", artist, "Someone")
                                + box("CMT2", tag::OffsetTimeOriginal, "+01:00") + box("CMT4", mapDatum, "WGS-84");
        const Exif exif = Exif::read(file);
        QCOMPARE(exif.main.text(artist), "Someone");
        QCOMPARE(exif.photo.text(tag::OffsetTimeOriginal), "+01:00");
        QCOMPARE(exif.gps.text(mapDatum), "WGS-84");
    }

    void rawFilesTellWhatExifToolTells()
    {
        PK_NEEDS_CORPUS();
        for (const QString name : {"canon-s40-dim.CRW", "canon-kissx4-colorchart.dng"}) {
            const QString file = corpusPath("raw/" + name);
            const ShootingData shot = readPictureInfo(file).value().shot;
            const auto told = [&](const QString &tag) {
                return output("exiftool", {"-n", "-s3", '-' + tag, file}).trimmed();
            };
            QVERIFY2(shot.camera.startsWith("Canon"), qPrintable(shot.camera));
            QCOMPARE_LT(std::abs(shot.aperture - told(name.endsWith("CRW") ? "TargetAperture" : "FNumber").toDouble()),
                        0.01);
            QCOMPARE(shot.taken.left(10).replace('-', ':'), told("DateTimeOriginal").left(10));
            QCOMPARE(readEmbeddedPreview(file, 100).value().isNull(), told("JpgFromRaw").isEmpty());
        }
        QVERIFY(!readEmbeddedPreview(corpusPath("formats/heic_photo.heic"), 100).value().isNull());
    }
};

QTEST_GUILESS_MAIN(MetadataTest)
#include "tst_metadata.moc"
