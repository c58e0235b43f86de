// What becomes of an edit that cannot be saved, as on a full disk.

#include "core/base/limits.h"
#include "editor/workspacerig.h"

using namespace pixkiln;
using namespace pixkiln::test;

class FailedSavesTest : public WorkspaceRig
{
    Q_OBJECT

    /// Nothing can be saved while the returned file stands in the data folder's place.
    QString blockSaving()
    {
        m_workspace->setWritesSidecars(false);
        return writeFile(userDataPath("edits"), "");
    }
    void tryAgain()
    {
        QCOMPARE(m_messages["save"].actions.size(), 1);
        m_messages.take("save").actions.first().run();
        QVERIFY(settle() && !m_messages.contains("save"));
        QCOMPARE(m_workspace->unsavedPictures(), {});
    }

private Q_SLOTS:
    void init() { enterNewHome(); }

    void aSaveThatFirstFailsOnQuittingIsKnownInTime()
    {
        blockSaving();
        QVERIFY(open(photo(1)));
        add("invert");
        QCOMPARE(m_workspace->unsavedPictures(), {});
        m_workspace->finishSaving();
        QCOMPARE(m_workspace->unsavedPictures(), {"1.png"});
    }

    void aClosedPhotoIsExportedWithTheEditThatCouldNotBeSaved()
    {
        blockSaving();
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(open(photo(2)));
        const QString output = m_home->filePath("exported.png");
        QCOMPARE(runExport({photo(1)}, {{output}}).written, {output});
        QCOMPARE(QImage(output).pixelColor(0, 0), QColor(255 - 10, 255 - 100, 255 - 200));
    }

    void tryAgainSavesPicturesThatAreNoLongerOpen()
    {
        const QString obstacle = blockSaving();
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(open(photo(2)));
        m_workspace->pastedEdits()->paste({photo(3)}, {{.filter = "gamma"}}, PasteMode::Append);
        m_workspace->pastedEdits()->paste({photo(3)}, {{.filter = "grayscale"}}, PasteMode::Append);
        QVERIFY(settle() && savedFilters(photo(1)).isEmpty() && savedFilters(photo(3)).isEmpty());
        QCOMPARE(m_workspace->unsavedPictures(), QStringList({"1.png", "3.png"}));

        QVERIFY(QFile::remove(obstacle));
        tryAgain();
        QCOMPARE(savedFilters(photo(1)), {"invert"});
        QCOMPARE(savedFilters(photo(3)), QStringList({"gamma", "grayscale"}));
    }

    void anEditThatCouldNotBeSavedIsStillThereAfterLookingAtAnotherPicture()
    {
        const QString obstacle = blockSaving();
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(open(photo(2)) && open(photo(1)));
        QCOMPARE(filters(), {"invert"});

        QVERIFY(QFile::remove(obstacle));
        add("gamma");
        QVERIFY(settle());
        QCOMPARE(savedFilters(photo(1)), QStringList({"invert", "gamma"}));
        QCOMPARE(m_workspace->unsavedPictures(), {});
    }

    void aSaveThatFailedIsTriedAgainOnQuitting()
    {
        const QString obstacle = blockSaving();
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(open(photo(2)) && QFile::remove(obstacle));
        restart();
        QCOMPARE(savedFilters(photo(1)), {"invert"});
    }

    void tryAgainGivesAReplacedOriginalItsEdit()
    {
        const QString obstacle = blockSaving();
        QVERIFY(open(photo(1)));
        add("invert");
        QCOMPARE(runExport({photo(1)}, {{photo(1)}}, [this] { add("gamma"); }).written.size(), 1);
        QVERIFY(settle() && QFile::remove(obstacle));
        tryAgain();
        QCOMPARE(savedFilters(photo(1)), {"gamma"});
        m_messages.value("original").actions.first().run();
        QVERIFY(settle());
        QCOMPARE(savedFilters(m_workspace->path()), QStringList({"invert", "gamma"}));
    }

    void aPasteThatIsRefusedSaysWhyAndIsNoFailedSave()
    {
        const QList<Step> tooMany(limits::steps + 1, {.filter = "invert"});
        m_workspace->pastedEdits()->paste({photo(3)}, tooMany, PasteMode::Append);
        QVERIFY(settle() && savedFilters(photo(3)).isEmpty());
        QVERIFY(m_messages.value("edits").text.contains("3.png"));
        QCOMPARE(m_workspace->unsavedPictures(), {});
    }
};

QTEST_GUILESS_MAIN(FailedSavesTest)
#include "tst_failedsaves.moc"
