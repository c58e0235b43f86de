// All that release 0.2.0 stored for a user must go on opening whole. format2/stored holds what its editor left beside
// two photos and in the user's folders, and format2/expected what it showed for them. In those files, [home] stands for
// the folder that all of it was in. Nothing in format2/ may change.

#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>
#include <QUrl>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QString fixture(const QString &name)
{
    return sourcePath("tests/compatibility/format2/" + name);
}

} // namespace

class StoredTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

    /// In the data folder, the name of a photo's file starts with a digest of the photo's path. That differs in each
    /// run, so the fixtures have the photo's name in its place, as in history/[away.png]-1f0c….json.
    QString withPathDigest(QString name) const
    {
        static const QRegularExpression photo(R"(\[(.*)\])");
        const QString path = QFileInfo(m_app->path()).canonicalFilePath() + "/trip/" + photo.match(name).captured(1);
        return name.replace(photo,
                            QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha256).toHex().left(32));
    }
    void compareWithRelease(const QString &name, testkit::Caller caller = {}) const
    {
        m_app->compareEdit(fixture("expected/" + name + ".json"), caller);
        m_app->compare(m_app->result(caller), QImage(fixture("expected/" + name + ".png")), 1, caller);
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        const QDir stored(fixture("stored"));
        for (QDirIterator file(stored.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             file.hasNext();) {
            const QString path = file.next();
            writeFile(m_app->path(withPathDigest(stored.relativeFilePath(path))),
                      readFile(path).replace("[home]", QDir::cleanPath(m_app->path()).toUtf8()));
        }
    }

    void cleanup() { m_app.reset(); }

    void sidecarHasItsGroupsLayersAndVersions()
    {
        // As on another computer, which has no history of the photo.
        QVERIFY(QDir(m_app->path("data")).removeRecursively());
        m_app->start({m_app->path("trip/beside.png")});
        compareWithRelease("main");
        // This one has a text, whose pixels depend on the fonts.
        m_app->choose("versions.choice", "Captioned");
        m_app->compareEdit(fixture("expected/captioned.json"));
    }

    void historyGoesBackAndKeepsWhatWasUndone()
    {
        m_app->start({m_app->path("trip/beside.png")});
        m_app->choose("panelTabs", "History");
        m_app->clickRow("history.abandoned", m_app->findRow("history.abandoned", "Add Invert"));
        QCOMPARE(m_app->stepNames(), QStringList({"Adjust", "Invert"}));
        m_app->clickRow("history", 0);
        m_app->compare(m_app->result(), QImage(m_app->path("trip/beside.png")), 0);
    }

    void editInTheDataFolderOpensWithItsPhoto()
    {
        QVERIFY(QDir(m_app->path("data/pixkiln/history")).removeRecursively());
        m_app->start({m_app->path("trip/away.png")});
        compareWithRelease("away");
    }

    void ratingsAndTextsAreReadFromBothPlaces()
    {
        m_app->start({m_app->path("trip")});
        m_app->waitForPhotos();
        QCOMPARE(m_app->annotations("beside.png"), QJsonObject({{"stars", 4},
                                                                {"flag", "pick"},
                                                                {"label", "green"},
                                                                {"title", "Pier"},
                                                                {"caption", "At noon"},
                                                                {"keywords", QJsonArray{"sea", "boat"}},
                                                                {"copyright", "CC0"}}));
        QCOMPARE(m_app->annotations("away.png"), QJsonObject({{"stars", 2}, {"flag", "reject"}}));
    }

    void unsavedPictureIsOfferedWithItsHistory()
    {
        m_app->start();
        m_app->waitForMessage("drafts");
        m_app->click("message.drafts.restore");
        compareWithRelease("unsaved");
        m_app->undo();
        m_app->compare(m_app->result(), QImage(fixture("expected/away.png")));
    }

    void presetKeepsItsGroupAndMask()
    {
        m_app->start({m_app->copyIn(fixture("photo.png"))});
        m_app->addFilter("Soft noir");
        m_app->compare(m_app->result(), QImage(fixture("expected/preset.png")));
    }

    void settingsGiveAutoAdvanceAndTheExportPreset()
    {
        m_app->start({m_app->path("trip/beside.png")});
        QVERIFY(m_app->isChecked("autoAdvance"));
        m_app->trigger("export");
        m_app->choose("export.preset", "Proofs");
        QCOMPARE(m_app->text("export.format"), "PNG");
        QCOMPARE(m_app->text("export.watermark"), "Proof");
        QCOMPARE(m_app->text("export.watermarkPlace"), "Top right");
        m_app->click("export.cancel");
    }

    void shaderIsInstalledFromAnIndexAndRendersAlike()
    {
        writeFile(m_app->path("data/pixkiln/plugin-sources.txt"),
                  QUrl::fromLocalFile(fixture("site/index.json")).toEncoded() + '\n');
        QCOMPARE(test::runPixkiln({"plugin", "install", "fixture.waves"}), "");
        m_app->start({m_app->copyIn(fixture("photo.png"))});
        m_app->addFilter("fixture.waves");
        m_app->compare(m_app->result(), QImage(fixture("gallery/shader-shadertoy.png")));
    }
};

QTEST_MAIN(StoredTest)
#include "tst_stored.moc"
