// Sidecars as other programs write and read them, pairs, bursts and the cache.

#include "formats/peers.h"
#include "photos/bursts.h"
#include "photos/photocache.h"
#include "photos/photofiles.h"
#include "photos/storedannotations.h"
#include "support/support.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;
using Flag = Annotations::Flag;
using Label = Annotations::Label;

namespace {

QByteArray sidecarWith(const QByteArray &attributes, const QByteArray &elements = {})
{
    return "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\n"
           "<rdf:Description rdf:about='' xmlns:xmp='http://ns.adobe.com/xap/1.0/' "
           "xmlns:darktable='http://darktable.sf.net/'\n"
           " xmlns:digiKam='http://www.digikam.org/ns/1.0/' xmlns:xmpDM='http://ns.adobe.com/xmp/1.0/DynamicMedia/'\n"
           " xmlns:crs='http://ns.adobe.com/camera-raw-settings/1.0/' xmlns:dc='http://purl.org/dc/elements/1.1/' "
           + attributes + '>' + elements + "</rdf:Description></rdf:RDF></x:xmpmeta>\n";
}

const QByteArray darktableGreen =
    "<darktable:colorlabels><rdf:Seq><rdf:li>2</rdf:li></rdf:Seq></darktable:colorlabels>";

} // namespace

class TestPhotos : public QObject
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_home;

    QString path(const QString &name) const { return m_home->filePath(name); }
    QString photo(const QString &name = "a.jpg") const
    {
        magickWrite(testPicture({60, 40}), "jpg:" + path(name));
        return path(name);
    }
    QJsonObject stored(const QString &name = "a.jpg") const { return toJson(readStoredAnnotations(path(name)).values); }

private Q_SLOTS:
    void init()
    {
        m_home = std::make_unique<QTemporaryDir>();
        qputenv("XDG_DATA_HOME", path("data").toLocal8Bit());
        qputenv("XDG_CACHE_HOME", path("cache").toLocal8Bit());
    }

    void exifToolReadsWhatIsWrittenAndThePhotoStays()
    {
        const QByteArray before = readFile(photo());
        const Annotations all{
            4, Flag::Pick, Label::Blue, "Café <1>", "Two\nlines", "© 2026", QStringList{"sea", "東京"}};
        PK_VERIFY(storeAnnotations(path("a.jpg"), all, {}));
        QCOMPARE(stored(), toJson(all));
        QCOMPARE(readFile(path("a.jpg")), before);
        const QJsonObject tags = tagsOf(path("a.jpg.xmp"));
        QCOMPARE(tags["XMP-xmp:Rating"], 4);
        QCOMPARE(tags["XMP-xmp:Label"], "Blue");
        QCOMPARE(tags["XMP-digiKam:PickLabel"], 3);
        QCOMPARE(tags["XMP-digiKam:ColorLabel"], 5);
        QCOMPARE(tags["XMP-dc:Title"], "Café <1>");
        QCOMPARE(tags["XMP-dc:Description"], "Two\nlines");
        QCOMPARE(tags["XMP-dc:Rights"], "© 2026");
        QCOMPARE(tags["XMP-dc:Subject"], (QJsonArray{"sea", "東京"}));
    }

    void rejectingKeepsTheStars()
    {
        PK_VERIFY(storeAnnotations(photo(), {3, Flag::Reject}, {}));
        QCOMPARE(tagsOf(path("a.jpg.xmp"))["XMP-xmp:Rating"], -1);
        PK_VERIFY(storeAnnotations(path("a.jpg"), {.flag = Flag::None}, {}));
        QCOMPARE(tagsOf(path("a.jpg.xmp"))["XMP-xmp:Rating"], 3);
    }

    void otherProgramsSidecarsAreRead_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QJsonObject>("expected");
        const QByteArray lightroom = sidecarWith("xmp:Rating='4' xmp:Label='Yellow' xmpDM:pick='1'");
        const QJsonObject picked = toJson({4, Flag::Pick, Label::Yellow});
        QTest::newRow("Lightroom") << "a.xmp" << lightroom << picked;
        QTest::newRow("capitals") << "a.XMP" << lightroom << picked;
        QTest::newRow("from Windows") << "a.xmp"
                                      << "\xef\xbb\xbf" + QByteArray(lightroom).replace("\n", "\r\n") << picked;
        QTest::newRow("UTF-16") << "a.xmp"
                                << QByteArray(
                                       QStringEncoder("UTF-16LE", QStringEncoder::Flag::WriteBom)(QString(lightroom)))
                                << picked;
        QTest::newRow("darktable") << "a.jpg.xmp"
                                   << sidecarWith("xmp:Rating='-1' darktable:xmp_version='5'", darktableGreen)
                                   << toJson({0, Flag::Reject, Label::Green});
        QTest::newRow("digiKam") << "a.jpg.xmp"
                                 << sidecarWith("digiKam:PickLabel='1' digiKam:ColorLabel='6'",
                                                "<xmp:Rating>2.0</xmp:Rating>")
                                 << toJson({2, Flag::Reject, Label::Purple});
    }

    void otherProgramsSidecarsAreRead()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        photo();
        writeFile(path(name), content);
        QTEST(stored(), "expected");
    }

    void allElseInASidecarIsKept()
    {
        writeFile(
            path("a.jpg.xmp"),
            sidecarWith(
                "crs:Exposure2012='+0.35' xmp:Label='To print' darktable:xmp_version='5'",
                "<darktable:history><rdf:Seq><rdf:li darktable:operation='exposure' darktable:params='0a1b'/></rdf:Seq>"
                "</darktable:history><dc:title><rdf:Alt><rdf:li xml:lang='x-default'>Sea</rdf:li>"
                "<rdf:li xml:lang='de'>Meer</rdf:li></rdf:Alt></dc:title>"));
        const QJsonObject before = tagsOf(path("a.jpg.xmp"));
        PK_VERIFY(storeAnnotations(photo(), {5}, {}));
        const QJsonObject after = tagsOf(path("a.jpg.xmp"));
        QVERIFY(before.contains("XMP-dc:Title-de") && before.contains("XMP-crs:Exposure2012"));
        for (const QString &key : before.keys().filter("XMP-"))
            QCOMPARE(after[key], before[key]);
        QVERIFY(readFile(path("a.jpg.xmp")).contains("0a1b"));
        QCOMPARE(after["XMP-xmp:Rating"], 5);
    }

    void laterChangeByAnotherProgramCounts()
    {
        PK_VERIFY(storeAnnotations(photo(), {3, Flag::Reject, Label::Red}, {}));
        setTags(path("a.jpg.xmp"), {"-XMP-xmp:Rating=2", "-XMP-digiKam:ColorLabel#=4"});
        QCOMPARE(stored(), toJson({2, Flag::None, Label::Green}));
        PK_VERIFY(storeAnnotations(path("a.jpg"), {.label = Label::Blue}, {}));
        setTags(path("a.jpg.xmp"), {"-XMP-xmp:Label="});
        QCOMPARE(stored()["label"], "none");
    }

    void rawFileGetsBothNamesAndNamesakesKeepTheirOwn()
    {
        PK_VERIFY(storeAnnotations(photo("a.CR2"), {2}, {}));
        QCOMPARE(xmpSidecarsOf(path("a.CR2")), (QStringList{path("a.xmp"), path("a.CR2.xmp")}));
        PK_VERIFY(storeAnnotations(photo("a.png"), {5}, {}));
        QCOMPARE(stored("a.CR2")["stars"], 2);
        QCOMPARE(stored("a.png")["stars"], 5);
    }

    void newSidecarStartsWithWhatIsEmbedded_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"a.jpg", "a.png", "a.tif", "a.webp"})
            QTest::newRow(name) << name;
    }

    void newSidecarStartsWithWhatIsEmbedded()
    {
        QFETCH(QString, name);
        magickWrite(testPicture({60, 40}), path(name));
        setTags(path(name), {"-XMP:Rating=4", "-XMP:Subject=sea"});
        PK_VERIFY(cachedPictureInfo(path(name)));
        PK_VERIFY(storeAnnotations(path(name), {.flag = Flag::Pick}, cachedPictureInfo(path(name))->annotations));
        QCOMPARE(tagsOf(path(name + ".xmp"))["XMP-xmp:Rating"], 4);
        QCOMPARE(stored(name)["keywords"].toArray(), QJsonArray{"sea"});
    }

    void sidecarThatCannotBeParsedIsLeftAlone_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("cut off") << sidecarWith("xmp:Rating='4'").chopped(20);
        QTest::newRow("other XML") << QByteArray("<notes>Call the lab</notes>");
        QTest::newRow("no XML") << QByteArray("rating: 4");
    }

    void sidecarThatCannotBeParsedIsLeftAlone()
    {
        QFETCH(QByteArray, content);
        writeFile(path("a.jpg.xmp"), content);
        const QStringList notices = storeAnnotations(photo(), {2}, {}).value();
        QVERIFY2(notices.join(' ').contains("a.jpg.xmp: it is not valid XMP"), qPrintable(notices.join(' ')));
        QCOMPARE(readFile(path("a.jpg.xmp")), content);
        QCOMPARE(stored()["stars"], 2);
        QCOMPARE(readStoredAnnotations(path("a.jpg")).problems.size(), 1);
    }

    void valuesWaitOnThisComputerUntilASidecarCanBeWritten()
    {
        // Permissions would not stop root.
        QVERIFY(QDir().mkdir(path("a.jpg.xmp")));
        QVERIFY(storeAnnotations(photo(), {2}, {}).value().join(' ').contains("kept on this computer"));
        QCOMPARE(stored()["stars"], 2);
        QVERIFY(!QDir(path("data/pixkiln/annotations")).isEmpty());
        QVERIFY(QDir().rmdir(path("a.jpg.xmp")));
        PK_VERIFY(storeAnnotations(path("a.jpg"), {.label = Label::Red}, {}));
        QCOMPARE(tagsOf(path("a.jpg.xmp"))["XMP-xmp:Rating"], 2);
        QVERIFY(QDir(path("data/pixkiln/annotations")).isEmpty());
    }

    void rawFileAndItsJpegArePaired()
    {
        const QStringList files{"x/a.JPG", "x/a.CR2", "x/a.png", "x/b.jpg", "y/b.nef", "x/c.d.arw", "x/c.d.heic"};
        QCOMPARE(withoutCompanions(files, pairsAmong(files)),
                 (QStringList{"x/a.CR2", "x/a.png", "x/b.jpg", "y/b.nef", "x/c.d.arw"}));
    }

    void blurLowersTheSharpnessAndKeepsTheLikeness()
    {
        QList<Appearance> all;
        for (const char *blur : {"0x0.1", "0x0.7", "0x2"}) {
            magickWrite(testPicture({600, 400}), path(QString(blur) + ".png"), {"-roll", "+3+0", "-blur", blur});
            all << readAppearance(path(QString(blur) + ".png"));
        }
        QVERIFY(all[0].sharpness > all[1].sharpness && all[1].sharpness > all[2].sharpness);
        QVERIFY(lookAlike(all[0], all[2]));
        magickWrite(testPicture({600, 400}), path("other.png"), {"-rotate", "180"});
        QVERIFY(!lookAlike(all[0], readAppearance(path("other.png"))));
    }

    void damagedCacheIsMadeAgainAndTrimmed()
    {
        QCOMPARE(cachedPictureInfo(photo())->size, QSize(60, 40));
        cacheThumbnail("a", QImage(path("a.jpg")));
        QCOMPARE(cachedThumbnail("a").size(), QSize(60, 40));
        for (QDirIterator entry(path("cache"), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
            const QString file = entry.next();
            writeFile(file, readFile(file).replace("60", "61").chopped(1));
        }
        QVERIFY(cachedThumbnail("a").isNull());
        QCOMPARE(cachedPictureInfo(path("a.jpg"))->size, QSize(60, 40));

        for (int index = 0; index < 20; ++index)
            cacheBytes(QString::number(index), QByteArray(10'000, 'x'));
        trimPhotoCache(55'000);
        const qsizetype left = QDir(path("cache/pixkiln/photos")).entryList(QDir::Files).size();
        QVERIFY2(left >= 5 && left <= 7, QByteArray::number(left));
    }
};

QTEST_GUILESS_MAIN(TestPhotos)
#include "tst_photos.moc"
