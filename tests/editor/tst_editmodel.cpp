// A model test. A seeded user edits, switches pictures, exports, renames and restarts, while a model that knows nothing
// of files notes each state that was on screen. Each picture must open as it was left, and in the end every state must
// be within reach of undo, redo, the versions and the abandoned branches.

#include "core/recipe/recipejson.h"
#include "editor/workspacerig.h"

#include <QRandomGenerator>

using namespace pixkiln;
using namespace pixkiln::test;

class EditModelTest : public WorkspaceRig
{
    Q_OBJECT

    struct Photo {
        QString path;
        QByteArray present = recipeText({});
        QSet<QByteArray> reached;
    };

    QRandomGenerator m_random;
    QList<Photo> m_photos;
    int m_open = 0;
    int m_names = 0;
    QStringList m_log;

    int pick(qsizetype count) { return m_random.bounded(int(count)); }
    QByteArray shown() { return recipeText(document().recipe()); }
    void note() { m_photos[m_open].reached << (m_photos[m_open].present = shown()); }
    QByteArray story() const { return m_log.mid(std::max<qsizetype>(m_log.size() - 20, 0)).join(", ").toUtf8(); }

    void look(int index)
    {
        m_open = index;
        m_workspace->show(m_photos[index].path);
        QVERIFY(QTest::qWaitFor([this] { return !m_workspace->isOpening(); }, patienceMs));
        QCOMPARE(m_workspace->path(), m_photos[index].path);
        QVERIFY2(shown() == m_photos[index].present, story() + '\n' + shown() + m_photos[index].present);
    }

    void addStep()
    {
        document().addSteps({{.filter = "exposure", .values = {{"stops", (1 + pick(400)) / 1000.0}}}}, "Add");
        note();
    }

    void edit()
    {
        const StepId step = stepAt(document().recipe(), pick(allSteps(document().recipe()).size() + 1));
        if (!step)
            return addStep();
        switch (pick(4)) {
        case 0: return removeSteps(document(), {step});
        case 1: return groupSteps(document(), {step});
        case 2: return document().setStepEnabled(step, !document().isOn(step));
        default: return document().setRecipe({}, {}, "Remove all steps");
        }
    }

    void changeVersion()
    {
        History history = document().history();
        const QStringList names = history.versionNames();
        if (const int choice = pick(3); choice == 0 || names.size() == 1)
            history.addVersion(history.freeVersionName("Version"));
        else if (choice == 1)
            history.useVersion(names.at(pick(names.size())));
        else
            history.removeVersion();
        document().setHistory(history);
    }

    void exportOverTheOriginal()
    {
        // Twice inverted, a picture has the bytes of one that was replaced before, and must still have an edit of its
        // own.
        add("invert");
        note();
        Recipe added;
        const QString path = m_photos[m_open].path;
        QSignalSpy replaced(m_workspace->exporter(), &Exporter::sourceReplaced);
        runExport({path}, {{path}}, [&] {
            if (pick(2) == 0) {
                addStep();
                added.steps << document().recipe().steps.last();
            }
        });
        QCOMPARE(replaced.size(), 1);
        m_photos[m_open].path = replaced.first().first().value<Replacement>().original;
        m_photos << Photo{path, recipeText(added)};
        look(int(m_photos.size()) - 1);
        QVERIFY(settle());
    }

    void rename(int index)
    {
        if (index != m_open || pick(2) == 0) {
            m_workspace->save();
            QVERIFY(settle());
        }
        const QString from = m_photos[index].path;
        const QString to = m_photos[index].path =
            QFileInfo(from).dir().filePath(QString("renamed-%1.png").arg(++m_names));
        QVERIFY(QFile::rename(from, to));
        if (pick(3) > 0)
            QFile::rename(sidecarPath(from), sidecarPath(to));
        if (index == m_open) {
            if (pick(2) == 0)
                addStep();
            QTRY_COMPARE_WITH_TIMEOUT(m_workspace->path(), to, patienceMs);
        }
    }

    void act()
    {
        const QString copy = m_home->filePath("exported.png");
        const QList<std::tuple<int, QString, std::function<void()>>> actions{
            {6, "add", [&] { addStep(); }},
            {6, "edit", [&] { edit(); }},
            {5, "undo", [&] { m_workspace->pastedEdits()->undo(); }},
            {2, "redo", [&] { m_workspace->pastedEdits()->redo(); }},
            {3, "version", [&] { changeVersion(); }},
            {2, "save", [&] { m_workspace->save(); }},
            {5, "switch", [&] { look(pick(m_photos.size())); }},
            {3, "rename", [&] { rename(pick(2) == 0 ? m_open : pick(m_photos.size())); }},
            {1, "sidecars", [&] { m_workspace->setWritesSidecars(!m_workspace->writesSidecars()); }},
            {1, "export", [&] { QCOMPARE(runExport({m_workspace->path()}, {{copy}}).written.size(), 1); }},
            {1, "replace", [&] { exportOverTheOriginal(); }},
            {2, "restart", [&] { restart(), look(m_open); }},
        };
        int choice = pick(std::accumulate(actions.begin(), actions.end(), 0,
                                          [](int sum, const auto &action) { return sum + std::get<int>(action); }));
        for (const auto &[weight, name, run] : actions) {
            choice -= weight;
            if (choice < 0) {
                m_log << QString("%1 in %2").arg(name).arg(m_open);
                return run();
            }
        }
    }

    /// Every state that the window offers, visited as a user would.
    QSet<QByteArray> reachable()
    {
        QSet<QByteArray> states;
        const auto walkLine = [&] {
            while (document().history().next() != History::none)
                document().redo();
            for (states << shown(); document().history().previous() != History::none; states << shown())
                document().undo();
        };
        const History start = document().history();
        for (const QString &name : start.versionNames()) {
            History history = start;
            history.useVersion(name);
            document().setHistory(history);
            walkLine();
        }
        for (const History::EntryId branch : start.abandoned()) {
            document().goTo(branch);
            walkLine();
        }
        return states;
    }

private Q_SLOTS:
    void init() { enterNewHome(); }

    void everyStateCanBeReachedAgain_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("PIXKILN_SEEDS"), 20); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void everyStateCanBeReachedAgain()
    {
        QFETCH(int, seed);
        m_random.seed(seed);
        m_log.clear();
        m_photos = {{photo(1)}, {photo(2)}, {photo(3)}};
        look(0);
        for (int round = 0; round < 120 && !QTest::currentTestFailed(); ++round) {
            note();
            act();
            note();
            // Nobody else is at work, so no edit competes with another.
            QVERIFY2(!m_messages.contains("sidecar") && !m_messages.contains("save"),
                     story() + '\n' + (m_messages.value("sidecar").text + m_messages.value("save").text).toUtf8());
        }
        restart();
        for (int index = 0; index < m_photos.size() && !QTest::currentTestFailed(); ++index) {
            look(index);
            const QSet<QByteArray> lost = m_photos[index].reached - reachable();
            QVERIFY2(lost.isEmpty(),
                     story() + "\nphoto " + QByteArray::number(index) + " lost " + lost.values().join());
        }
    }
};

QTEST_GUILESS_MAIN(EditModelTest)
#include "tst_editmodel.moc"
