// Browsing without its widgets: filters, bursts, undo, changes from outside, and moving photos.

#include "editor/photomover.h"
#include "editor/storage/layerfiles.h"
#include "editor/windowundo.h"
#include "formats/peers.h"
#include "photos/storedannotations.h"
#include "workspacerig.h"

#include <QAbstractItemModelTester>
#include <QGuiApplication>
#include <QProcess>

#include <atomic>
#include <csignal>

#include <sys/syscall.h>
#include <unistd.h>

using namespace pixkiln;
using namespace pixkiln::test;
using Flag = Annotations::Flag;

namespace {

std::atomic<int> syncsUntilKill = -1;

} // namespace

/// Stands in for the C library's, so that a move can be cut off at each of its writes.
extern "C" int fsync(int fd)
{
    if (syncsUntilKill-- == 0)
        std::raise(SIGKILL);
    return int(::syscall(SYS_fsync, fd));
}

class BrowseTest : public WorkspaceRig
{
    Q_OBJECT

    FolderModel &folder() { return *m_workspace->folder(); }
    QString path(const QString &name) const { return m_home->filePath("photos/" + name); }
    bool calm()
    {
        return QTest::qWaitFor([this] { return !m_workspace->isChanging() && !m_workspace->isSaving(); }, patienceMs);
    }
    void browse()
    {
        m_workspace->setBrowsing(true);
        m_workspace->open({path({})});
        QVERIFY(calm());
    }
    /// The names of the rows.
    QString shown(const std::optional<PhotoQuery> &query = {})
    {
        folder().setQuery(query.value_or(folder().query()));
        return calm() ? folder().paths().join(u' ').remove(path({})) : QString();
    }
    void annotate(const QStringList &paths, const Annotations &change)
    {
        m_workspace->annotator()->annotate(
            paths, [change](auto &) { return change; }, "Rate");
    }
    static int starsOf(const QString &file) { return readStoredAnnotations(file).values.starCount(); }
    /// Gives the first photo an edit with a history, and three stars.
    void workOnFirstPhoto()
    {
        QVERIFY(open(photo(1)));
        add("invert");
        add("grayscale");
        annotate({photo(1)}, {3});
        m_workspace->save();
        QVERIFY(calm());
    }
    void verifyWorkAt(const QString &file)
    {
        QVERIFY(open(file));
        QCOMPARE(filtersOf(document().recipe()), (QStringList{"invert", "grayscale"}));
        QCOMPARE(document().history().entries().size(), 3);
        QCOMPARE(starsOf(file), 3);
    }

private Q_SLOTS:
    void init() { enterNewHome(); }
    void cleanup() { m_workspace.reset(); }

    void filtersAndOrders()
    {
        using Order = PhotoQuery::Order;
        const QAbstractItemModelTester tester(&folder());
        QVERIFY(flatPicture(0xff000000).save(path("4.jpg")));
        setTags(path("4.jpg"), {"-Make=Leica", "-Model=M6", "-LensModel=Summicron",
                                "-DateTimeOriginal=1999:01:01 10:00:00", "-XMP:Rating=2"});
        workOnFirstPhoto();
        browse();
        annotate({photo(2)}, {5, Flag::Reject, Annotations::Label::Red});
        annotate({photo(3)}, {.flag = Flag::Pick, .title = "Été", .keywords = QStringList{"sea", "boat"}});
        QCOMPARE(shown({{.leastStars = 3}}), "1.png 2.png");
        QCOMPARE(shown({{.flagged = PhotoQuery::Flagged::NotRejected}}), "1.png 3.png 4.jpg");
        QCOMPARE(shown({{.label = Annotations::Label::Red}}), "2.png");
        QCOMPARE(shown({{.isEdited = true}}), "1.png");
        QCOMPARE(shown({{.type = "JPEG", .camera = "Leica M6", .lens = "Summicron"}}), "4.jpg");
        QCOMPARE(shown({{.text = "BOAT été"}}), "3.png");
        QCOMPARE(shown({{Order::Stars}}), "2.png 1.png 4.jpg 3.png");
        QCOMPARE(shown({{Order::Flag, true}}), "2.png 4.jpg 1.png 3.png");
        QVERIFY(shown({{Order::Taken}}).startsWith("4.jpg"));
    }

    void photoThatLeavesTheFilterHandsOverToTheNext()
    {
        browse();
        shown({{.flagged = PhotoQuery::Flagged::Unflagged}});
        folder().select({photo(2)});
        annotate({photo(2)}, {.flag = Flag::Reject});
        QCOMPARE(shown(), "1.png 3.png");
        QCOMPARE(folder().selectedPaths(), QStringList(photo(3)));
    }

    void burstStacksUnderItsSharpest()
    {
        // The fourth looks different, and the fifth was taken later.
        const QList<std::pair<QStringList, int>> shots{
            {{"-blur", "0x2"}, 0}, {{}, 1}, {{"-blur", "0x1"}, 3}, {{"-rotate", "180"}, 4}, {{"-rotate", "180"}, 9}};
        for (int number = 1; const auto &[operations, second] : shots) {
            const QString file = path(QString("b%1.jpg").arg(number++));
            magickWrite(testPicture({600, 400}), file, operations);
            setTags(file, {"-DateTimeOriginal=2020:01:01 10:00:0" + QString::number(second)});
        }
        browse();
        QCOMPARE(shown({{.stacksBursts = true}}), "1.png 2.png 3.png b2.jpg b4.jpg b5.jpg");
        folder().toggleBurst(path("b2.jpg"));
        QCOMPARE(folder().rowCount(), 8);
    }

    void undoTakesTheLatestOfEditsAndRatings()
    {
        WindowUndo history(m_workspace.get());
        const auto state = [&] {
            return calm() ? QString("%1 %2").arg(document().recipe().steps.size()).arg(starsOf(photo(1))) : QString();
        };
        QVERIFY(open(photo(1)));
        annotate({photo(1)}, {2});
        add("invert");
        annotate({photo(1), photo(2)}, {5});
        for (const char *expected : {"1 2", "0 2", "0 0"}) {
            history.undo();
            QCOMPARE(state(), expected);
        }
        QCOMPARE(starsOf(photo(2)), 0);
        for (const char *expected : {"0 2", "1 2", "1 5"}) {
            history.redo();
            QCOMPARE(state(), expected);
        }
    }

    void changesFromOutsideShowUp()
    {
        browse();
        annotate({photo(1)}, {1});
        QCOMPARE(shown({{.leastStars = 1}}), "1.png");
        // As darktable does, in place.
        writeFile(photo(1) + ".xmp", readFile(photo(1) + ".xmp").replace("Rating=\"1\"", "Rating=\"0\" "));
        QVERIFY(QFile::rename(photo(3), photo(9)));
        PK_VERIFY(storeAnnotations(photo(9), {4}, {}));
        QTRY_COMPARE_WITH_TIMEOUT(folder().paths(), QStringList(photo(9)), patienceMs);
    }

    void failedOpenLeavesTheFilmstrip()
    {
        QVERIFY(open(photo(1)) && calm());
        m_workspace->open({writeFile(m_home->filePath("other/bad.jpg"), "no picture")});
        QCOMPARE(shown(), "1.png 2.png 3.png");
        QVERIFY(m_messages["open"].text.contains("bad.jpg"));
        QCOMPARE(m_workspace->path(), photo(1));
    }

    void editedPhotoNeverShowsUnedited()
    {
        browse();
        const auto colorsUntil = [&](QRgb wanted) {
            QSet<QRgb> seen;
            std::ignore = QTest::qWaitFor(
                [&] {
                    const PhotoPictures::Shown now = folder().pictures()->preview(photo(2), 640);
                    if (!now.image.isNull())
                        seen << now.image.pixel(5, 5);
                    return now.isFinal && seen.contains(wanted);
                },
                patienceMs);
            return seen;
        };
        QVERIFY(colorsUntil(qRgb(20, 100, 200)).contains(qRgb(20, 100, 200)));
        m_workspace->pastedEdits()->paste({photo(2)}, {{.filter = "invert"}}, PasteMode::Append);
        QTRY_VERIFY_WITH_TIMEOUT(folder().photos()->find(photo(2))->isEdited, patienceMs);
        const QSet<QRgb> afterward = colorsUntil(qRgb(235, 155, 55));
        QVERIFY(afterward.contains(qRgb(235, 155, 55)));
        for (const QRgb color : afterward)
            QVERIFY(qRed(color) > 200);
    }

    void renamingTakesEverythingAlong_data()
    {
        QTest::addColumn<bool>("sidecars");
        QTest::newRow("in sidecars") << true;
        QTest::newRow("in the data folder") << false;
    }

    void renamingTakesEverythingAlong()
    {
        QFETCH(bool, sidecars);
        m_workspace->setWritesSidecars(sidecars);
        workOnFirstPhoto();
        // Each takes the name of the one before it.
        QVERIFY(QFile::rename(photo(3), photo(0)));
        m_workspace->open({path({})});
        QVERIFY(calm());
        PhotoMover mover(m_workspace.get());
        mover.rename({photo(0), photo(1), photo(2)}, "{n}");
        QCOMPARE(shown(), "1.png 2.png 3.png");
        QCOMPARE(m_messages["files"].level, Message::Level::Success);
        QCOMPARE(QDir(path({})).entryList(QDir::Files).size(), sidecars ? 5 : 3);
        verifyWorkAt(photo(2));
        QVERIFY(savedFilters(photo(1)).isEmpty() && starsOf(photo(1)) == 0);
    }

    void nothingIsOverwritten()
    {
        workOnFirstPhoto();
        PhotoMover mover(m_workspace.get());
        writeFile(path("left.png.xmp"), "Someone's sidecar");
        const QStringList before = QDir(path({})).entryList();
        for (const auto &[photos, pattern] : {std::pair(QStringList{photo(1)}, "2"),
                                              {{photo(1), photo(2)}, "same"},
                                              {{photo(2), photo(1)}, "{n}"},
                                              {{photo(1)}, "left"},
                                              {{photo(1)}, "../up"},
                                              {{photo(1)}, "{nome}"}}) {
            mover.rename(photos, pattern);
            QVERIFY(calm());
            QCOMPARE(m_messages.take("files").level, Message::Level::Error);
            QCOMPARE(QDir(path({})).entryList(), before);
        }
        verifyWorkAt(photo(1));
    }

    void movedEditKeepsItsFilesAndItsPair()
    {
        const QString raw = writeFile(path("4.dng"), "raw"), far = m_home->filePath("far/away");
        QVERIFY(QDir().mkpath(far) && QFile::copy(photo(1), path("4.jpg")));
        const QString pasted = storeLayer(testPicture({8, 8}), photo(1), {}).value();
        QVERIFY(open(photo(1)) && calm());
        document().addSteps({{.layer = Layer{PictureSource{pasted}}}, {.layer = Layer{PictureSource{photo(2)}}}},
                            "Add");
        PhotoMover mover(m_workspace.get());
        mover.move({photo(1), raw}, far);
        QCOMPARE(shown(), "2.png 3.png");
        QVERIFY(QFile::exists(far + "/4.jpg") && QDir(layerFolderOf(photo(1))).removeRecursively());
        const Recipe moved = m_workspace->edits()->load(far + "/1.png").get().value();
        QCOMPARE(moved.steps.size(), 2);
        for (const Step &step : moved.steps)
            QVERIFY(QFile::exists(std::get<PictureSource>(step.layer.value_or(Layer()).source).file));
    }

    void quittingLetsAMoveFinish()
    {
        browse();
        const QString far = m_home->filePath("far");
        QVERIFY(QDir().mkpath(far));
        PhotoMover(m_workspace.get()).move({photo(1), photo(2), photo(3)}, far);
        restart();
        QCOMPARE(QDir(far).entryList(QDir::Files), (QStringList{"1.png", "2.png", "3.png"}));
    }

    void trashTakesTheSidecars()
    {
        workOnFirstPhoto();
        PhotoMover mover(m_workspace.get());
        mover.trash({photo(1)});
        QCOMPARE(shown(), "2.png 3.png");
        QCOMPARE(QDir(m_home->filePath("data/Trash/files")).entryList(QDir::Files),
                 (QStringList{"1.png", "1.png.pixkiln.json", "1.png.xmp"}));
        QCOMPARE(m_workspace->path(), photo(2));
    }

    void killInTheMiddleOfAMoveLosesNothing()
    {
        for (int fatalSync = 0;; ++fatalSync) {
            enterNewHome();
            workOnFirstPhoto();
            restart();
            const auto move = [&](int sync) {
                return QProcess::execute(QCoreApplication::applicationFilePath(),
                                         {"--move", photo(1), photo(7), QString::number(sync)});
            };
            const bool wasKilled = move(fatalSync) != 0;
            QVERIFY(QFile::exists(photo(1)) != QFile::exists(photo(7)));
            if (!wasKilled) {
                QVERIFY(fatalSync >= 6);
                return verifyWorkAt(photo(7));
            }
            verifyWorkAt(photo(1));
            restart();
            QCOMPARE(move(-1), 0);
            verifyWorkAt(photo(7));
        }
    }
};

int main(int argc, char **argv)
{
    const QGuiApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.value(1) == "--move") {
        syncsUntilKill = words[4].toInt();
        return movePhoto({words[2], words[3]}, {}) ? 0 : 1;
    }
    BrowseTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_browse.moc"
