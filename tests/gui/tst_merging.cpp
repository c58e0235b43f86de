// Merging photos from Browse, in the real window.

#include "gui/fixtures.h"
#include "merge/scenes.h"

#include <QDir>

using namespace pixkiln;
using namespace pixkiln::test;

class MergingTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;
    QStringList m_photos;

    QStringList pictures() const { return QDir(m_app->path("room")).entryList({"*.jpg", "*.tif"}); }
    void selectAllOf(const QStringList &paths)
    {
        m_app->start(paths);
        m_app->trigger("browse");
        m_app->waitForPhotos();
        m_app->press("Ctrl+A");
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        QVERIFY(QDir().mkpath(m_app->path("room")));
        m_photos = saveSmallBracket(m_app->path("room"));
    }
    void cleanup() { m_app.reset(); }

    void theNewPhotoIsSelectedAndOpensWithAnEditThatCanBeUndone()
    {
        selectAllOf({m_app->path("room")});
        m_app->trigger("mergeHdr");
        QCOMPARE(m_app->waitForMessage("merge"), "Merged 3 photos into 3-HDR.tif.");
        QVERIFY(!m_app->isShown("status.mergeProgress"));
        m_app->press("D");
        m_app->waitForPicture();
        QCOMPARE(m_app->openFile(), m_app->path("room/3-HDR.tif"));
        PK_CONTAINS(m_app->text("status.picture"), "HDR");
        QCOMPARE(m_app->stepNames(), QStringList{"Adjust"});
        QVERIFY(m_app->recipe()["steps"][0]["values"]["highlights"].toDouble() < 0);
        m_app->undo();
        QVERIFY(m_app->stepNames().isEmpty());
    }

    void aTakenNameIsLeftAloneAndSingleFilesGetTheNewOneBesideThem()
    {
        const QString taken = writeFile(m_app->path("room/3-HDR.tif"), "mine");
        selectAllOf(m_photos);
        m_app->press("Ctrl+H");
        PK_CONTAINS(m_app->waitForMessage("merge"), "3-HDR-2.tif");
        QCOMPARE(readFile(taken), "mine");
        QCOMPARE(m_app->text("browse.summary"), "4 of 4");
    }

    void aMergeShowsItsProgressAndCanBeCanceled()
    {
        // These take long enough for the click to come first.
        for (const QString &photo : std::as_const(m_photos))
            QVERIFY(QImage(photo).scaled(5040, 3440).save(photo));
        const QStringList before = pictures();
        selectAllOf({m_app->path("room")});
        m_app->press("Ctrl+H");
        QVERIFY(m_app->isShown("status.mergeProgress") && !m_app->isEnabled("mergeFocus"));
        m_app->click("status.cancelMerge");
        QCOMPARE(m_app->waitForMessage("merge"), "The merge was canceled.");
        QVERIFY(!m_app->isShown("status.mergeProgress") && m_app->isEnabled("mergeFocus"));
        QCOMPARE(pictures(), before);
    }

    void unsuitablePhotosAreExplained()
    {
        selectAllOf({m_app->path("room")});
        m_app->trigger("mergeFocus");
        PK_CONTAINS(m_app->waitForMessage("merge"), "1.jpg and 2.jpg differ in exposure");
        QCOMPARE(pictures().size(), 3);
    }
};

QTEST_MAIN(MergingTest)
#include "tst_merging.moc"
