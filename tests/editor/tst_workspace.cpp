#include "editor/document/stepedits.h"
#include "editor/workspacerig.h"

using namespace pixkiln;
using namespace pixkiln::test;

class WorkspaceTest : public WorkspaceRig
{
    Q_OBJECT

private Q_SLOTS:
    void init() { enterNewHome(); }

    void adviceAboutADriverIsGivenOnce()
    {
        QStringList shown;
        const auto advise = [&](const QString &advice) {
            const QObject listener;
            connect(m_workspace.get(), &Workspace::message, &listener,
                    [&](const Message &message) { shown << message.text; });
            m_workspace->adviseOfDriver(advice);
        };
        advise({});
        advise("Install this.");
        restart();
        advise("Install this.");
        QCOMPARE(shown, {"Install this."});
    }

    void anEditReturnsEvenAfterQuittingAtOnce()
    {
        const QByteArray original = readFile(photo(1));
        QVERIFY(open(photo(1)));
        add("exposure");
        document().setValue(stepId(0), "stops", 0.75);
        const Recipe edit = document().recipe();

        restart();
        QVERIFY(open(photo(1)));
        QVERIFY(document().recipe() == edit);
        QVERIFY(QFile::exists(photo(1) + ".pixkiln.json"));
        QCOMPARE(readFile(photo(1)), original);

        removeSteps(document(), {stepId(0)});
        QVERIFY(settle());
        QVERIFY(!QFile::exists(photo(1) + ".pixkiln.json"));
    }

    void anEditGoesToTheDataFolderWhenItCannotGoBesideThePicture_data()
    {
        QTest::addColumn<QString>("obstacle");
        QTest::addColumn<QByteArray>("content");
        // A folder in the way stops even root, whom permissions do not.
        QTest::newRow("not writable") << ".pixkiln.json/file" << QByteArray("x");
        QTest::newRow("newer format") << ".pixkiln.json" << QByteArray(R"({"format": 99, "steps": []})");
        QTest::newRow("damaged") << ".pixkiln.json" << QByteArray("garbage");
    }

    void anEditGoesToTheDataFolderWhenItCannotGoBesideThePicture()
    {
        QFETCH(QString, obstacle);
        QFETCH(QByteArray, content);
        test::writeFile(photo(1) + obstacle, content);
        QVERIFY(open(photo(1)));
        QCOMPARE(m_messages.contains("open"), !obstacle.contains('/'));
        add("invert");

        restart();
        QVERIFY(open(photo(1)));
        QCOMPARE(filtersOf(document().recipe()), {"invert"});
        QCOMPARE(readFile(photo(1) + obstacle), content);
    }

    void aReadOnlyFolderKeepsTheEditAndRefusesTheExport()
    {
        QString folder = m_home->filePath("photos");
        QVERIFY(QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner));
        const auto restore =
            qScopeGuard([&] { QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner); });
        if (QFile(folder + "/probe").open(QIODevice::WriteOnly))
            QSKIP("permissions do not stop this user");
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(runExport({photo(1)}, {{folder + "/out.png"}}).failures.value(0).message.contains("out.png"));
        restart();
        QVERIFY(open(photo(1)));
        QCOMPARE(filtersOf(document().recipe()), {"invert"});
        QCOMPARE(QDir(folder).entryList(QDir::Files | QDir::Hidden).size(), 3);
    }

    void aPresetOfANewerFormatIsRefusedAndNeverOverwritten()
    {
        const QByteArray newer = R"({"format": 99, "name": "Night", "steps": []})";
        const QString path = test::writeFile(Presets::userFolder() + "/night.json", newer);
        restart();
        Presets &presets = *m_workspace->presets();
        QVERIFY(!presets.find("Night"));
        QVERIFY2(presets.problems().value(0).message.contains("newer"),
                 qPrintable(presets.problems().value(0).message));
        PK_VERIFY(presets.save("Night", {{"invert"}}));
        QCOMPARE(readFile(path), newer);

        // Also if a newer version takes the file over while this one runs.
        const QString taken = test::writeFile(presets.find("Night")->path, newer);
        PK_VERIFY(presets.save("Night", {{"gamma"}}));
        QCOMPARE(readFile(taken), newer);
        QCOMPARE(filtersOf(presets.find("Night")->recipe), {"gamma"});
    }

    void twoEditorsShareAPictureAndTheirSettings()
    {
        Workspace other;
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(settle());
        other.open({photo(1)});
        QTRY_COMPARE_WITH_TIMEOUT(other.document()->recipe().steps.size(), 1, patienceMs);
        QVERIFY(!m_messages.contains("sidecar"));

        other.document()->addSteps({{.filter = "gamma"}}, "Add");
        QTRY_VERIFY_WITH_TIMEOUT(m_messages.contains("sidecar"), patienceMs);
        QCOMPARE(filtersOf(document().recipe()), {"invert"});
        m_messages.value("sidecar").actions.first().run();
        QCOMPARE(filtersOf(document().recipe()), QStringList({"invert", "gamma"}));

        m_workspace->settings()->setFavorite("filter/gamma", true);
        other.settings()->setFavorite("filter/invert", true);
        PK_VERIFY(m_workspace->presets()->save("Night", {{"gamma"}}));
        PK_VERIFY(other.presets()->save("Night", {{"invert"}}));
        restart();
        QCOMPARE(m_workspace->settings()->favorites().size(), 2);
        QCOMPARE(QDir(Presets::userFolder()).entryList(QDir::Files).size(), 2);
    }

    void aPluginThatLostAParameterSpoilsOnlyItsOwnStep()
    {
        const QString kernel = test::writeFile(m_home->filePath("photos/k.cl"), "kernel void k(global uchar4 *out) {}");
        PK_VERIFY(m_workspace->plugins()->link(kernel));
        test::writeFile(photo(1) + ".pixkiln.json", R"({"format": 1, "steps": [{"filter": "invert"}, {"filter": ")"
                                                        + kernel.toUtf8() + R"(", "values": {"gone": 1}}]})");
        QVERIFY(open(photo(1)));
        QCOMPARE(document().recipe().steps.size(), 2);
        QVERIFY(!document().problem(stepId(0)));
        QVERIFY(document().problem(stepId(1)).value_or(Error()).message.contains("gone"));
    }

    void picturesThatWereLeftAndTheirThumbnailsAreLetGo()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        const std::weak_ptr<SharedMemory> first = document().source().memory();
        QVERIFY(open(photo(2)));
        QTRY_VERIFY_WITH_TIMEOUT(first.expired(), patienceMs);

        QStringList paths;
        for (int i = 0; i < 400; ++i) {
            paths.append(m_home->filePath(QStringLiteral("many-%1.png").arg(i)));
            QVERIFY(i > 0 ? QFile::copy(paths.first(), paths.last())
                          : flatPicture(0).scaled(512, 512).save(paths.last()));
        }
        FolderModel &folder = *m_workspace->folder();
        QVERIFY(QTest::qWaitFor([this] { return !m_workspace->isChanging(); }, patienceMs));
        folder.setPlaces({paths}, paths);
        // A megabyte each.
        const auto isKept = [&](const QString &path) { return folder.pictures()->thumbnail(path, 512).isFinal; };
        qsizetype made = 0;
        QVERIFY(QTest::qWaitFor(
            [&] {
                while (made < paths.size() && isKept(paths[made]))
                    ++made;
                std::ranges::for_each(paths.mid(made, 50), isKept);
                return made == paths.size();
            },
            patienceMs));
        QVERIFY(isKept(paths.last()) && !isKept(paths.first()));
    }

    void aFileThatDoesNotOpenLeavesTheEditOpen()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        QVERIFY(!open(test::writeFile(m_home->filePath("notes.jpg"), "not a picture")));
        QVERIFY(m_messages.value("open").text.contains("notes.jpg"));
        QCOMPARE(m_workspace->path(), photo(1));
        QCOMPARE(document().recipe().steps.size(), 1);
    }

    void pastedBytesGoThroughTheDecoder()
    {
        m_workspace->openPastedFile(test::readFile(photo(2)));
        QVERIFY(settle());
        QCOMPARE(document().source().pixel(5, 5).toText(), "#1464c8");
        m_workspace->openPastedFile(test::readFile(photo(2)).first(60));
        QVERIFY(settle());
        QVERIFY(m_messages.value("open").text.startsWith("Pasted picture: the PNG file is truncated"));
    }

    void aDrawingCanBeOpenedAtAnotherSize()
    {
        const QString file = test::writeFile(m_home->filePath("logo.svg"),
                                             "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'/>");
        QVERIFY(open(file));
        QSignalSpy wanted(m_workspace.get(), &Workspace::drawingSizeWanted);
        m_messages.value("drawing").actions.first().run();
        QCOMPARE(wanted.size(), 1);
        m_workspace->openDrawing(file, 400);
        QVERIFY(settle());
        QCOMPARE(document().source().size(), QSize(400, 200));
        QVERIFY2(m_workspace->path().isEmpty(), "its edit must not become that of the file at its own size");
    }

    void aPastedPictureIsOfferedAgainUntilItIsExported()
    {
        m_workspace->openPasted(flatPicture(qRgb(1, 2, 3)));
        QVERIFY(settle());
        add("invert");
        QVERIFY(settle());
        QVERIFY2(Drafts::abandoned().isEmpty(), "another editor must not be offered what this one has open");

        restart();
        m_workspace->offerDrafts();
        QVERIFY(m_messages.contains("drafts"));
        m_messages.value("drafts").actions.first().run();
        QVERIFY(settle());
        QCOMPARE(document().source().pixel(5, 5).toText(), "#010203");
        QCOMPARE(filtersOf(document().recipe()), {"invert"});

        QCOMPARE(runExport({QString()}, {{m_home->filePath("kept.png")}}).written.size(), 1);
        restart();
        QVERIFY(Drafts::abandoned().isEmpty());
    }

    void aPasteIsUndoneAsOneEvenFromAnotherPicture()
    {
        QVERIFY(open(photo(2)));
        add("grayscale");
        QVERIFY(open(photo(1)));
        m_workspace->pastedEdits()->paste({photo(1), photo(2), photo(3)}, {{"invert"}}, PasteMode::Append);
        QVERIFY(settle());
        QCOMPARE(filtersOf(document().recipe()), {"invert"});
        QCOMPARE(savedFilters(photo(2)), QStringList({"grayscale", "invert"}));

        QVERIFY(open(photo(3)));
        QCOMPARE(filtersOf(document().recipe()), {"invert"});
        m_workspace->pastedEdits()->undo();
        QVERIFY(settle());
        QCOMPARE(document().recipe().steps.size(), 0);
        QCOMPARE(savedFilters(photo(1)), {});
        QCOMPARE(savedFilters(photo(2)), {"grayscale"});

        m_workspace->pastedEdits()->paste({photo(2)}, {{"invert"}}, PasteMode::Replace);
        QVERIFY(settle());
        QCOMPARE(savedFilters(photo(2)), {"invert"});
    }

    void aBatchGoesOnPastABadFileAndUsesEachPicturesEdit()
    {
        test::writeFile(photo(2), "broken");
        m_workspace->pastedEdits()->paste({photo(3)}, {{"invert"}}, PasteMode::Append);
        const auto out = [&](int number) { return m_home->filePath(QStringLiteral("out/%1.png").arg(number)); };
        const ExportSummary summary = runExport({photo(1), photo(2), photo(3)}, {{out(1)}, {out(2)}, {out(3)}});
        QCOMPARE(summary.written, QStringList({out(1), out(3)}));
        QCOMPARE(summary.failures.size(), 1);
        QVERIFY(summary.failures.first().message.contains("2.png"));
        QCOMPARE(QImage(out(1)).pixel(0, 0), qRgb(10, 100, 200));
        QCOMPARE(QImage(out(3)).pixel(0, 0), qRgb(225, 155, 55));
    }

    void aCanceledExportLeavesOnlyWholeFiles()
    {
        QStringList paths;
        QList<BatchOutput> outputs;
        for (int i = 0; i < 200; ++i) {
            paths.append(photo(1));
            outputs.append({m_home->filePath(QStringLiteral("out/%1.png").arg(i))});
        }
        const ExportSummary summary = runExport(paths, outputs, [this] { m_workspace->exporter()->cancel(); });
        QVERIFY(summary.canceled > 0);
        QCOMPARE(summary.canceled + summary.written.size(), 200);
        QCOMPARE(QDir(m_home->filePath("out")).entryList(QDir::Files | QDir::Hidden).size(), summary.written.size());
    }

    void replacingTheOriginalDoesNotApplyTheEditTwice()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        QCOMPARE(runExport({photo(1)}, {{photo(1)}}).written.size(), 1);
        QVERIFY(settle());
        QCOMPARE(document().recipe().steps.size(), 0);
        QCOMPARE(savedFilters(photo(1)), {});
        QCOMPARE(document().source().pixel(0, 0).toText(), "#f59b37");
    }

    void theExpectedSizeIsNearTheRealOne_data()
    {
        QTest::addColumn<ExportOptions>("options");
        QTest::newRow("JPEG") << ExportOptions();
        QTest::newRow("smaller JPEG") << ExportOptions{.quality = 70, .longestSide = 1000};
        QTest::newRow("PNG") << ExportOptions{.format = FileFormat::Png};
    }

    void theExpectedSizeIsNearTheRealOne()
    {
        QFETCH(ExportOptions, options);
        const Image picture = test::testPicture({1800, 1200});
        Renderer renderer;
        const Result<qint64> expected = estimateExportBytes(renderer, {.source = picture}, {}, options);
        PK_VERIFY(expected);
        const Result<QByteArray> real = encodePicture(picture, {}, options);
        PK_VERIFY(real);
        const double ratio = double(*expected) / double(real->size());
        QVERIFY2(ratio > 0.75 && ratio < 1.25, QByteArray::number(ratio));
    }
};

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "tst_workspace.moc"
