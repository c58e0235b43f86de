#include "catalog/catalog.h"
#include "core/base/limits.h"
#include "editor/document/document.h"
#include "editor/document/stepedits.h"
#include "editor/document/stepmodel.h"
#include "support/support.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;

class DocumentTest : public QObject
{
    Q_OBJECT

    const Filters m_filters = Catalog::load().filters();
    std::unique_ptr<Document> m_document;

    void add(const QString &filter, const QJsonObject &values = {})
    {
        m_document->addSteps({{.filter = filter, .values = values}}, "Add");
    }
    StepId at(int index) const { return stepAt(m_document->recipe(), index); }
    int changeCount() const { return int(m_document->history().line().size()) - 1; }
    /// The filters of the steps, with each group's in brackets.
    QString outline(const StepId &group = {}) const
    {
        QStringList names;
        for (const Step &step : stepsIn(m_document->recipe(), group))
            names << (step.isGroup() ? '[' + outline(step.id) + ']' : step.filter);
        return names.join(' ');
    }
    double stops(int step) const { return m_document->step(at(step)).values.value("stops").toDouble(); }

private Q_SLOTS:
    void init()
    {
        m_document = std::make_unique<Document>();
        m_document->setFilters(m_filters);
        m_document->reset(test::testPicture({60, 40}));
    }

    void oneDragIsOneHistoryEntry()
    {
        add("exposure");
        for (const double value : {0.1, 0.5, 1.0})
            m_document->setValue(at(0), "stops", value);
        m_document->endGesture();
        m_document->setValue(at(0), "stops", 2);
        QCOMPARE(changeCount(), 3);

        m_document->undo();
        QCOMPARE(stops(0), 1.0);
        m_document->undo();
        QCOMPARE(stops(0), 0.0);
    }

    void aDragThatEndsWhereItBeganLeavesNoEntry()
    {
        add("exposure");
        m_document->setValue(at(0), "stops", 1);
        m_document->setValue(at(0), "stops", 0);
        QCOMPARE(changeCount(), 1);
    }

    void undoAndRedoRetraceEveryKindOfChange()
    {
        StepModel model(m_document.get());
        const QAbstractItemModelTester tester(&model);
        QList<Recipe> states{m_document->recipe()};
        const QList<std::function<void()>> changes{
            [&] { add("exposure"); },
            [&] { add("invert"); },
            [&] { m_document->setValue(at(0), "stops", 1); },
            [&] {
                moveSteps(*m_document, {at(0)}, {{}, 2});
            },
            [&] { model.setData(model.index(0, 0), Qt::Unchecked, Qt::CheckStateRole); },
            [&] { model.setData(model.index(1, 0), "Sky", Qt::EditRole); },
            [&] { removeSteps(*m_document, {at(0)}); },
        };
        for (const auto &change : changes) {
            change();
            QVERIFY(m_document->recipe() != states.last());
            states.append(m_document->recipe());
        }
        QCOMPARE(model.index(0, 0).data().toString(), "Sky");
        QCOMPARE(m_document->currentStep(), at(0));

        for (const int index : {6, 2, 0, 4, 7}) {
            m_document->goTo(m_document->history().line().at(index));
            QVERIFY(m_document->recipe() == states.at(index));
            QCOMPARE(model.rowCount(), m_document->recipe().steps.size());
        }
    }

    void anySequenceOfChangesUndosAndRedosReturns()
    {
        const QStringList filters{"exposure", "invert", "rotate", "someone.missing"};
        StepModel model(m_document.get());
        const QAbstractItemModelTester tester(&model);
        for (const quint32 seed : {1, 2, 3, 4, 5}) {
            QRandomGenerator random(seed);
            m_document->reset(test::testPicture({60, 40}));
            QList<Recipe> states(1);
            qsizetype present = 0;
            for (int round = 0; round < 300; ++round) {
                const int count = int(allSteps(m_document->recipe()).size());
                const StepId step = at(random.bounded(std::max(count, 1)));
                const int choice = random.bounded(12);
                if (choice < 3) {
                    choice < 2 ? m_document->undo() : m_document->redo();
                    present = std::clamp<qsizetype>(present + (choice < 2 ? -1 : 1), 0, states.size() - 1);
                    QVERIFY2(m_document->recipe() == states.at(present),
                             qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
                    continue;
                }
                if (count == 0 || choice < 6) {
                    m_document->addSteps({{.filter = filters.at(random.bounded(4))}}, "Add",
                                         step ? placeOf(m_document->recipe(), step) : StepPlace());
                } else if (choice == 6) {
                    removeSteps(*m_document, {step});
                } else if (choice < 9) {
                    if (const auto place = placeToward(m_document->recipe(), step, Direction(random.bounded(4))))
                        moveSteps(*m_document, {step}, *place);
                } else if (choice == 9) {
                    m_document->step(step).isGroup() ? void(ungroup(*m_document, step))
                                                     : groupSteps(*m_document, {step, at(random.bounded(count))});
                } else if (m_document->step(step).filter != "exposure") {
                    m_document->setStepEnabled(step, random.bounded(2) == 0);
                } else {
                    for (int move = 0; move < 3; ++move)
                        m_document->setValue(step, "stops", random.bounded(2.0));
                    m_document->endGesture();
                }
                if (m_document->recipe() != states.at(present))
                    states = states.first(++present) << m_document->recipe();
                QCOMPARE(m_document->hasStep(m_document->currentStep()), !m_document->recipe().steps.isEmpty());
            }
            m_document->goTo(m_document->history().line().first());
            QVERIFY(m_document->recipe() == states.first());
            m_document->goTo(m_document->history().line().last());
            QVERIFY(m_document->recipe() == states.last());
        }
    }

    void aChangeAfterAnUndoKeepsWhatWasUndone()
    {
        add("exposure");
        add("invert");
        const Recipe undone = m_document->recipe();
        m_document->undo();
        add("gamma");
        QCOMPARE(m_document->history().next(), History::none);
        QCOMPARE(m_document->history().abandoned().size(), 1);

        m_document->goTo(m_document->history().abandoned().first());
        QVERIFY(m_document->recipe() == undone);
        m_document->goTo(m_document->history().abandoned().first());
        QCOMPARE(outline(), "exposure gamma");
    }

    void aDragThatEndsWhereItBeganKeepsRedo()
    {
        add("exposure");
        add("invert");
        m_document->undo();
        m_document->setValue(at(0), "stops", 1);
        m_document->setValue(at(0), "stops", 0);
        m_document->redo();
        QCOMPARE(outline(), "exposure invert");
    }

    void versionsAreEditedAndUndoneApart()
    {
        const auto change = [&](auto apply) {
            History history = m_document->history();
            apply(history);
            m_document->setHistory(history);
        };
        add("exposure");
        change([](History &history) { history.addVersion("Negative"); });
        add("invert");
        change([](History &history) { history.useVersion({}); });
        QCOMPARE(outline(), "exposure");
        QCOMPARE(m_document->history().next(), History::none);
        m_document->undo();
        change([](History &history) { history.useVersion("Negative"); });
        QCOMPARE(outline(), "exposure invert");

        change([](History &history) { history.removeVersion(); });
        QCOMPARE(outline(), "");
        m_document->goTo(m_document->history().abandoned().value(0));
        QCOMPARE(outline(), "exposure invert");
    }

    void theHistoryIsBoundedAndKeepsEveryVersion()
    {
        add("invert");
        History history = m_document->history();
        history.addVersion("Busy");
        m_document->setHistory(history);
        add("exposure");
        for (int i = 1; i <= 2 * History::mostEntries; ++i) {
            m_document->setValue(at(1), "stops", i / 1000.0);
            m_document->endGesture();
        }
        QCOMPARE(m_document->history().entries().size(), History::mostEntries);
        QCOMPARE(m_document->history().edit().others.first().recipe.steps.size(), 1);
        for (int i = 0; i < History::mostEntries - 2; ++i)
            m_document->undo();
        QCOMPARE(stops(1), (History::mostEntries + 2) / 1000.0);
    }

    void stepsAreGroupedMovedAndUngroupedUnderTheirIds()
    {
        for (const char *filter : {"exposure", "invert", "gamma", "vignette"})
            add(filter);
        const StepId invert = at(1), vignette = at(3);
        groupSteps(*m_document, {vignette, invert});
        const StepId group = m_document->currentStep();
        QCOMPARE(outline(), "exposure [invert vignette] gamma");
        QVERIFY(!canMoveSteps(m_document->recipe(), {group}, {group, 0}));

        const auto move = [&](const StepId &id, Direction direction) {
            moveSteps(*m_document, {id}, placeToward(m_document->recipe(), id, direction).value());
            return outline();
        };
        QCOMPARE(move(at(4), Direction::In), "exposure [invert vignette gamma]");
        QCOMPARE(move(invert, Direction::Down), "exposure [vignette invert gamma]");
        QCOMPARE(move(vignette, Direction::Up), "exposure vignette [invert gamma]");
        QCOMPARE(move(invert, Direction::Out), "exposure vignette [gamma] invert");
        QVERIFY(ungroup(*m_document, group));
        QCOMPARE(outline(), "exposure vignette gamma invert");
        QCOMPARE(at(1), vignette);
        QCOMPARE(at(3), invert);
    }

    void ungroupingPassesTheAmountToALoneStepOrSaysThatItIsDropped()
    {
        m_document->addSteps(
            {{.opacity = 0.5, .steps = {{"invert"}}}, {.opacity = 0.5, .steps = {{"invert"}, {"gamma"}}}}, "Add");
        QVERIFY(ungroup(*m_document, at(0)));
        QCOMPARE(m_document->step(at(0)).opacity, 0.5);
        QVERIFY(!ungroup(*m_document, at(1)));
    }

    void groupsThatNestTooDeeplyAreRefused()
    {
        add("invert");
        QSignalSpy refused(m_document.get(), &Document::stepFailed);
        for (int level = 0; level <= limits::groupDepth; ++level)
            groupSteps(*m_document, {at(0)});
        QCOMPARE(allSteps(m_document->recipe()).size(), limits::groupDepth + 1);
        QCOMPARE(refused.size(), 1);
    }

    void aTrialIsNoChange()
    {
        add("invert");
        const History before = m_document->history();
        m_document->setTrial(Recipe{.steps = {{"gamma"}, {"someone.missing"}}});
        QCOMPARE(enabledSteps(m_document->renderableTrial().value_or(Recipe())).size(), 1);
        QVERIFY(m_document->history() == before);
        QCOMPARE(outline(), "invert");
        add("exposure");
        QVERIFY(!m_document->renderableTrial());
    }

    void filesThatNoStepUsesAreLetGo()
    {
        QTemporaryDir folder;
        add("lut");
        std::vector<std::weak_ptr<SharedMemory>> loaded;
        for (int i = 0; i < 40; ++i) {
            const QString path =
                test::writeFile(folder.filePath(QString("%1.cube").arg(i)), "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
            m_document->setValue(at(0), "file", path);
            m_document->endGesture();
            QTRY_VERIFY_WITH_TIMEOUT(!m_document->isLoadingAssets(), 300'000);
            QCOMPARE(m_document->assets().keys(), {path});
            loaded.push_back(m_document->assets().value(path).memory());
        }
        QVERIFY(std::ranges::count(loaded, false, &std::weak_ptr<SharedMemory>::expired) <= 20);
    }

    void aStepWithoutItsPluginKeepsItsSettingsAndItsPlace()
    {
        add("someone.gone", {{"glow", 3}});
        add("invert");
        QVERIFY(m_document->problem(at(0)).value_or(Error()).message.contains("someone.gone"));
        QVERIFY(m_document->step(at(0)).enabled);
        QCOMPARE(m_document->step(at(0)).values.value("glow").toInt(), 3);
        QVERIFY(!m_document->renderableRecipe().steps.at(0).enabled);
        QVERIFY(m_document->renderableRecipe().steps.at(1).enabled);
    }

    void aFailureFindsItsStepAfterItHasMoved()
    {
        add("exposure", {{"stops", 1}});
        add("invert");
        const Recipe rendered = m_document->renderableRecipe();
        moveSteps(*m_document, {at(0)}, {{}, 2});
        const Recipe edit = m_document->recipe();

        m_document->markFailed(rendered, {Error::Kind::Crashed, "it crashed", {}, at(1)});
        QVERIFY(m_document->recipe() == edit);
        QVERIFY(!m_document->problem(at(0)));
        QVERIFY(!m_document->renderableRecipe().steps.at(1).enabled);

        m_document->setStepEnabled(at(1), true);
        QVERIFY(m_document->renderableRecipe() == edit);
    }

    void aStepWaitsForItsFileAndSaysIfItIsMissing()
    {
        const QTemporaryDir folder;
        Step step{.filter = "invert", .mask = {{{PictureMask{folder.filePath("mask.png")}}}}};
        QSignalSpy failed(m_document.get(), &Document::stepFailed);
        m_document->addSteps({step}, "Add");
        QVERIFY(!m_document->renderableRecipe().steps.at(0).enabled);
        QVERIFY(failed.wait(test::patienceMs));
        QVERIFY(m_document->problem(at(0)).value_or(Error()).message.contains("mask.png"));

        QImage mask(4, 4, QImage::Format_RGB32);
        mask.fill(Qt::white);
        QVERIFY(mask.save(folder.filePath("mask.png")));
        m_document->setStepEnabled(at(0), true);
        QTRY_VERIFY_WITH_TIMEOUT(m_document->renderableRecipe().steps.at(0).enabled, test::patienceMs);
        QCOMPARE(m_document->assets().value(folder.filePath("mask.png")).size(), QSize(4, 4));
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "tst_document.moc"
