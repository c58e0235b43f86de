// Each way in which work could be lost, one at a time. tst_editmodel.cpp mixes them.

#include "editor/storage/historyfile.h"
#include "editor/workspacerig.h"

#include <QCryptographicHash>

using namespace pixkiln;
using namespace pixkiln::test;

class NothingLostTest : public WorkspaceRig
{
    Q_OBJECT

    /// The filters of each version, by its name.
    QMap<QString, QStringList> versions()
    {
        QMap<QString, QStringList> all;
        for (const Version &version : document().history().edit().versions())
            all[version.title()] = filtersOf(version.recipe);
        return all;
    }
    void addVersion(const QString &name)
    {
        History history = document().history();
        history.addVersion(name);
        document().setHistory(history);
    }
    /// Edits a photo where no sidecar can be written, as on a locked card. Permissions would not stop root.
    void editOnALockedCard(const QString &path, const QString &filter)
    {
        QVERIFY(QDir().mkpath(sidecarPath(path)));
        QVERIFY(open(path));
        add(filter);
        restart();
        QVERIFY(QDir().rmdir(sidecarPath(path)));
    }
    static QByteArray format1(const char *filter)
    {
        return QByteArray(R"({"format": 1, "steps": [{"filter": "ID"}]})").replace("ID", filter);
    }
    /// Changes the file's bytes and not its pixels.
    static bool addCaption(const QString &path)
    {
        QImage picture(path);
        picture.setText("Description", "A day at the sea");
        return picture.save(path);
    }

private Q_SLOTS:
    void init() { enterNewHome(); }

    void removingAllStepsCanBeUndoneAfterLookingAtAnotherPicture()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        document().setRecipe({}, {}, "Remove all steps");
        QVERIFY(open(photo(2)) && open(photo(1)));
        QCOMPARE(m_workspace->pastedEdits()->undoLabel(), "Remove all steps");
        m_workspace->pastedEdits()->undo();
        QVERIFY(settle());
        QCOMPARE(filters(), {"invert"});
        QVERIFY(readFile(sidecarPath(photo(1))).contains("invert"));
    }

    void undoRedoAndVersionsOutlastARestart()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        addVersion("Brighter");
        add("gamma");
        add("vignette");
        document().undo();
        const History before = document().history();

        restart();
        QVERIFY(open(photo(1)));
        QVERIFY(document().history().entries() == before.entries() && document().history().heads() == before.heads());
        document().redo();
        QCOMPARE(filters(), QStringList({"invert", "gamma", "vignette"}));
    }

    void versionsTravelInTheSidecarWithoutTheHistory()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        addVersion("Brighter");
        add("gamma");
        restart();
        QVERIFY(QDir(userDataPath("history")).removeRecursively());
        QVERIFY(open(photo(1)));
        QCOMPARE(versions(), (QMap<QString, QStringList>{{"Main", {"invert"}}, {"Brighter", {"invert", "gamma"}}}));
        QCOMPARE(document().history().versionName(), "Brighter");
    }

    void aSidecarThatChangedWhileClosedCanBeUndone()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        restart();
        writeFile(sidecarPath(photo(1)), format1("gamma"));
        QVERIFY(open(photo(1)));
        QCOMPARE(filters(), {"gamma"});
        document().undo();
        QCOMPARE(filters(), {"invert"});
    }

    void masksKeepTheirDistancesOnAPictureThatWasCroppedToHalf()
    {
        const Replacement cropped{.sourceSize = {400, 400}, .size = {200, 200}};
        Step step{.filter = "invert"};
        step.mask.shapes = {{GradientMask()}};
        step.mask.feather = 0.01, step.mask.grow = -0.02, step.mask.refine = 0.03;
        const Mask carried = cropped.carryOver({.steps = {step}}).present().recipe.steps.value(0).mask;
        QCOMPARE(carried.feather, 0.02);
        QCOMPARE(carried.grow, -0.04);
        QCOMPARE(carried.refine, 0.06);
    }

    void aDamagedHistoryCostsOnlyTheHistory()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        restart();
        writeFile(QDir(userDataPath("history")).entryInfoList(QDir::Files).value(0).filePath(), "{\"entries\": [");
        QVERIFY(open(photo(1)));
        QCOMPARE(filters(), {"invert"});
        QVERIFY(m_messages.value("open").text.contains("undo history"));
    }

    void aHistoryOfLargeMasksIsCutToItsBoundFromTheOldEnd()
    {
        History history;
        Recipe recipe = withIds({.steps = {{.filter = "invert", .mask = {{{BrushMask()}}}}}});
        for (int stroke = 0; stroke < 100; ++stroke) {
            std::get<BrushMask>(recipe.steps[0].mask.shapes[0].form).strokes
                << BrushStroke{QList<QPointF>(200, {0.12345, 0.54321})};
            history.add("Paint", recipe);
        }
        const QString path = m_home->filePath("history.json");
        PK_VERIFY(writeHistoryFile(path, {history}));
        QCOMPARE_LE(QFileInfo(path).size(), SavedHistory::mostBytes);
        const Result<SavedHistory> read = readHistoryFile(path);
        PK_VERIFY(read);
        QCOMPARE_GT(read->history.line().size(), 5);
        QCOMPARE(read->history.line(), history.line().last(read->history.line().size()));
        QVERIFY(read->history.present().recipe == recipe);
    }

    void theOldestHistoriesGoFirst()
    {
        const PrivateFiles files("history");
        for (int day = 1; day <= 5; ++day) {
            QFile file(writeFile(files.fileFor(photo(day), "0"), QByteArray(100, ' ')));
            QVERIFY(file.open(QIODevice::Append));
            QVERIFY(file.setFileTime(QDate(2020, 1, day).startOfDay(), QFile::FileModificationTime));
        }
        files.trim(4, 1000);
        QVERIFY(!QFile::exists(files.fileFor(photo(1), "0")) && QFile::exists(files.fileFor(photo(2), "0")));
        files.trim(4, 250);
        QVERIFY(!QFile::exists(files.fileFor(photo(3), "0")) && QFile::exists(files.fileFor(photo(4), "0")));
    }

    void aPhotoThatReusesANameKeepsItsOwnEditAndSoDoesTheOldOne()
    {
        editOnALockedCard(photo(1), "invert");
        const QString elsewhere = m_home->filePath("1.png");
        QVERIFY(QFile::rename(photo(1), elsewhere));
        writeFile(photo(1), readFile(photo(2)));
        writeFile(sidecarPath(photo(1)), format1("gamma"));
        QCOMPARE(savedFilters(photo(1)), {"gamma"});
        QVERIFY(open(photo(1)));
        QCOMPARE(filters(), {"gamma"});
        QVERIFY(m_messages.value("sidecar").text.contains("A different picture"));
        add("vignette");
        restart();
        QCOMPARE(savedFilters(photo(1)), QStringList({"gamma", "vignette"}));

        // The first card comes back, under another name.
        QVERIFY(open(elsewhere));
        QCOMPARE(filters(), {"invert"});
    }

    void twoEditsOfOnePhotoAreBothKept()
    {
        editOnALockedCard(photo(1), "invert");
        writeFile(sidecarPath(photo(1)), format1("gamma"));
        QVERIFY(open(photo(1)));
        const QMap<QString, QStringList> both{{"Main", {"gamma"}}, {"From this computer", {"invert"}}};
        QCOMPARE(versions(), both);
        QVERIFY(m_messages.value("sidecar").text.contains("two different edits"));
        restart();
        QVERIFY(open(photo(1)));
        QCOMPARE(versions(), both);
        QVERIFY(!m_messages.contains("sidecar"));
    }

    void anEditThatSupersedesItsSidecarHasNoRival()
    {
        writeFile(sidecarPath(photo(1)), format1("gamma"));
        m_workspace->setWritesSidecars(false);
        QVERIFY(open(photo(1)));
        add("invert");
        restart();
        QVERIFY(open(photo(1)));
        QCOMPARE(versions(), (QMap<QString, QStringList>{{"Main", {"gamma", "invert"}}}));
        QCOMPARE(readFile(sidecarPath(photo(1))), format1("gamma"));
    }

    void anEditThatTheFirstReleaseKeptInTheDataFolderOpens()
    {
        const QByteArray place = QFileInfo(photo(1)).canonicalFilePath().toUtf8();
        const QString name = QCryptographicHash::hash(place, QCryptographicHash::Sha256).toHex().left(32);
        writeFile(sidecarPath(photo(1)), format1("gamma"));
        writeFile(userDataPath("edits/" + name + ".json"), format1("invert"));
        QVERIFY(open(photo(1)));
        QCOMPARE(versions(), (QMap<QString, QStringList>{{"Main", {"invert"}}, {"From the sidecar", {"gamma"}}}));
    }

    void newMetadataDoesNotMakeAnotherPicture_data()
    {
        QTest::addColumn<bool>("sidecars");
        QTest::newRow("sidecar") << true;
        QTest::newRow("data folder") << false;
    }

    void newMetadataDoesNotMakeAnotherPicture()
    {
        QFETCH(bool, sidecars);
        m_workspace->setWritesSidecars(sidecars);
        QVERIFY(open(photo(1)));
        add("invert");
        restart();
        QVERIFY(addCaption(photo(1)));
        QCOMPARE(savedFilters(photo(1)), {"invert"});
        QVERIFY(open(photo(1)));
        QCOMPARE(filters(), {"invert"});
        QCOMPARE(m_workspace->pastedEdits()->undoLabel(), "Add");
        QVERIFY(!m_messages.contains("sidecar"));
    }

    void aSidecarBesideAnotherPictureSaysSo()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        restart();
        writeFile(photo(1), readFile(photo(2)));
        QVERIFY(open(photo(1)));
        QVERIFY(m_messages.value("sidecar").text.contains("made for a different picture"));
    }

    void aCopyOfAPhotoHasAnEditOfItsOwn()
    {
        m_workspace->setWritesSidecars(false);
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(open(writeFile(photo(4), readFile(photo(1)))));
        QCOMPARE(filters(), {});
        QCOMPARE(savedFilters(photo(1)), {"invert"});
    }

    void anEditFromAnotherWindowBecomesAVersion()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(settle());
        writeFile(sidecarPath(photo(1)), format1("gamma"));
        add("vignette");
        QVERIFY(open(photo(2)) && open(photo(1)));
        QCOMPARE(versions(),
                 (QMap<QString, QStringList>{{"Main", {"invert", "vignette"}}, {"From another window", {"gamma"}}}));
    }

    void aStepAddedWhileTheOriginalIsReplacedStaysAStep()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        QCOMPARE(runExport({photo(1)}, {{photo(1)}}, [this] { add("gamma"); }).written.size(), 1);
        QVERIFY(settle());
        QCOMPARE(document().source().pixel(0, 0).toText(), "#f59b37");
        QCOMPARE(filters(), {"gamma"});
        QCOMPARE(savedFilters(photo(1)), {"gamma"});
        QVERIFY(!m_messages.contains("sidecar"));

        m_messages.value("original").actions.first().run();
        QVERIFY(settle());
        QCOMPARE(document().source().pixel(0, 0).toText(), "#0a64c8");
        QCOMPARE(filters(), QStringList({"invert", "gamma"}));
        document().undo();
        QCOMPARE(filters(), {"invert"});
    }

    void thatStepStaysAlsoIfAnotherPictureIsOpenedMeanwhile()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        runExport({photo(1)}, {{photo(1)}}, [this] {
            add("gamma");
            m_workspace->show(photo(2));
        });
        QVERIFY(settle() && open(photo(1)));
        QCOMPARE(document().source().pixel(0, 0).toText(), "#f59b37");
        QCOMPARE(filters(), {"gamma"});
    }

    void thatStepsMaskStaysOnItsSubjectWhenTheExportCrops()
    {
        QVERIFY(open(photo(1)));
        document().addSteps({{.filter = "crop", .values = {{"x", 24}, {"y", 16}}}}, "Add");
        runExport({photo(1)}, {{photo(1)}}, [this] {
            document().addSteps({{.filter = "invert", .mask = {{{EllipseMask{{0.75, 0.625}, 0.25, 0.125}}}}}}, "Add");
        });
        QVERIFY(settle());
        QCOMPARE(document().source().size(), QSize(24, 16));
        const auto moved = std::get<EllipseMask>(document().recipe().steps.value(0).mask.shapes.value(0).form);
        QCOMPARE(moved.center, QPointF(0.5, 0.25));
        QCOMPARE(moved.radiusX, 0.5);
        QCOMPARE(moved.radiusY, 0.25);
    }

    void aChangeToAnExportedStepIsSaidToBeWithTheOriginal()
    {
        QVERIFY(open(photo(1)));
        add("exposure");
        runExport({photo(1)}, {{photo(1)}}, [this] { document().setValue(stepId(0), "stops", 1); });
        QVERIFY(settle());
        QCOMPARE(filters(), {});
        QVERIFY(m_messages.value("original").text.contains("during the export"));
    }

    void replacedOriginalsAreKeptForTheirTimeAndNoLonger()
    {
        const Result<QString> copy = keepOriginal(photo(1));
        PK_VERIFY(copy);
        discardOldOriginals(QDateTime::currentDateTime().addDays(originalsKeptDays - 1));
        QCOMPARE(readFile(*copy), readFile(photo(1)));
        discardOldOriginals(QDateTime::currentDateTime().addDays(originalsKeptDays + 1));
        QVERIFY(!QFile::exists(*copy));
    }

    void anOriginalIsNotReplacedIfNoCopyCanBeKept()
    {
        const QByteArray original = readFile(photo(1));
        writeFile(originalsFolder(), "in the way");
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(runExport({photo(1)}, {{photo(1)}}).failures.value(0).message.contains("no copy"));
        QCOMPARE(readFile(photo(1)), original);
    }

    void anOpenPhotoIsFollowedToItsNewName_data()
    {
        QTest::addColumn<QStringList>("endings");
        QTest::newRow("photo, then sidecar") << QStringList{"", ".pixkiln.json"};
        QTest::newRow("sidecar, then photo") << QStringList{".pixkiln.json", ""};
        QTest::newRow("photo alone") << QStringList{""};
    }

    void anOpenPhotoIsFollowedToItsNewName()
    {
        QFETCH(QStringList, endings);
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(settle());
        for (const QString &ending : endings)
            QVERIFY(QFile::rename(photo(1) + ending, photo(9) + ending));
        // This change is saved before the rename has been noticed.
        add("gamma");
        m_workspace->save();
        QTRY_COMPARE_WITH_TIMEOUT(m_workspace->path(), photo(9), patienceMs);
        add("vignette");
        QVERIFY(settle());
        QCOMPARE(m_workspace->title(), "9.png");
        QVERIFY(m_workspace->folder()->paths().contains(photo(9))
                && !m_workspace->folder()->paths().contains(photo(1)));
        QCOMPARE(m_messages.keys(), {});
        QVERIFY(!QFile::exists(sidecarPath(photo(1))));
        QVERIFY(readFile(sidecarPath(photo(9))).contains("vignette"));

        restart();
        QVERIFY(open(photo(9)));
        QCOMPARE(versions(), (QMap<QString, QStringList>{{"Main", {"invert", "gamma", "vignette"}}}));
        QCOMPARE(document().history().line().size(), 4);
    }

    void editsToAPhotoThatWasMovedAwayAreFoundAtItsNewPlace()
    {
        const QString moved = m_home->filePath("elsewhere.png");
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(settle());
        QVERIFY(QFile::rename(photo(1), moved) && QFile::rename(sidecarPath(photo(1)), sidecarPath(moved)));
        QTRY_VERIFY_WITH_TIMEOUT(m_messages.contains("source"), patienceMs);
        add("gamma");
        QVERIFY(open(moved));
        QCOMPARE(versions(), (QMap<QString, QStringList>{{"Main", {"invert", "gamma"}}}));
        QVERIFY(!m_messages.contains("sidecar") && !QFile::exists(sidecarPath(photo(1))));
    }

    void aPhotoThatWasRenamedWithoutItsSidecarWhileClosedKeepsItsEdit()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        restart();
        QVERIFY(QFile::rename(photo(1), photo(9)));
        QVERIFY(open(photo(9)));
        QCOMPARE(filters(), {"invert"});
    }

    void aPastedPictureKeepsItsHistory()
    {
        m_workspace->openPasted(flatPicture(qRgb(1, 2, 3)));
        QVERIFY(settle());
        add("invert");
        add("gamma");
        restart();
        m_workspace->openDraft(Drafts::abandoned().value(0).folder);
        QVERIFY(settle());
        document().undo();
        QCOMPARE(filters(), {"invert"});
    }
};

QTEST_GUILESS_MAIN(NothingLostTest)
#include "tst_nothinglost.moc"
