#include "catalog/catalog.h"
#include "editor/document/document.h"
#include "editor/document/stepmodel.h"
#include "support/support.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>
#include <QUndoStack>

using namespace pixkiln;

class DocumentTest : public QObject
{
    Q_OBJECT

    const Filters m_filters = Catalog::load().filters();
    std::unique_ptr<Document> m_document;

    void add(const QString &filter, const QJsonObject &values = {})
    {
        m_document->insertStep(m_document->stepCount(), {.filter = filter, .values = values}, "Add");
    }
    double stops(int step) const { return m_document->step(step).values.value("stops").toDouble(); }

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
            m_document->setValue(0, "stops", value);
        m_document->endGesture();
        m_document->setValue(0, "stops", 2);
        QCOMPARE(m_document->history()->count(), 3);

        m_document->history()->undo();
        QCOMPARE(stops(0), 1.0);
        m_document->history()->undo();
        QCOMPARE(stops(0), 0.0);
    }

    void aDragThatEndsWhereItBeganLeavesNoEntry()
    {
        add("exposure");
        m_document->setValue(0, "stops", 1);
        m_document->setValue(0, "stops", 0);
        QCOMPARE(m_document->history()->count(), 1);
    }

    void undoAndRedoRetraceEveryKindOfChange()
    {
        StepModel model(m_document.get());
        const QAbstractItemModelTester tester(&model);
        QList<Recipe> states{m_document->recipe()};
        const QList<std::function<void()>> changes{
            [&] { add("exposure"); },
            [&] { add("invert"); },
            [&] { m_document->setValue(0, "stops", 1); },
            [&] { m_document->moveStep(0, 1); },
            [&] { model.setData(model.index(0), Qt::Unchecked, Qt::CheckStateRole); },
            [&] { model.setData(model.index(1), "Sky", Qt::EditRole); },
            [&] { m_document->removeStep(0); },
        };
        for (const auto &change : changes) {
            change();
            QVERIFY(m_document->recipe() != states.last());
            states.append(m_document->recipe());
        }
        QCOMPARE(model.index(0).data().toString(), "Sky");
        QCOMPARE(m_document->currentStep(), 0);

        for (const int index : {6, 2, 0, 4, 7}) {
            m_document->history()->setIndex(index);
            QVERIFY(m_document->recipe() == states.at(index));
            QCOMPARE(model.rowCount(), m_document->stepCount());
        }
    }

    void anySequenceOfChangesUndosAndRedosReturns()
    {
        const QStringList filters{"exposure", "invert", "rotate", "someone.missing"};
        QUndoStack &history = *m_document->history();
        StepModel model(m_document.get());
        const QAbstractItemModelTester tester(&model);
        for (const quint32 seed : {1, 2, 3, 4, 5}) {
            QRandomGenerator random(seed);
            m_document->reset(test::testPicture({60, 40}));
            QList<Recipe> states(1);
            qsizetype at = 0;
            for (int round = 0; round < 300; ++round) {
                const int count = m_document->stepCount(), step = random.bounded(std::max(count, 1));
                const int choice = random.bounded(9);
                if (choice < 3) {
                    choice < 2 ? history.undo() : history.redo();
                    at = std::clamp<qsizetype>(at + (choice < 2 ? -1 : 1), 0, states.size() - 1);
                    QVERIFY2(m_document->recipe() == states.at(at),
                             qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
                    continue;
                }
                if (count == 0 || choice < 5) {
                    m_document->insertStep(step, {.filter = filters.at(random.bounded(4))}, "Add");
                } else if (choice == 5) {
                    m_document->removeStep(step);
                } else if (choice == 6) {
                    m_document->moveStep(step, random.bounded(count));
                } else if (m_document->step(step).filter != "exposure") {
                    m_document->setStepEnabled(step, random.bounded(2) == 0);
                } else {
                    for (int move = 0; move < 3; ++move)
                        m_document->setValue(step, "stops", random.bounded(2.0));
                    m_document->endGesture();
                }
                if (m_document->recipe() != states.at(at))
                    states = states.first(++at) << m_document->recipe();
                QVERIFY(m_document->currentStep() < m_document->stepCount());
            }
            history.setIndex(0);
            QVERIFY(m_document->recipe() == states.first());
            history.setIndex(history.count());
            QVERIFY(m_document->recipe() == states.last());
        }
    }

    void filesThatNoStepUsesAreLetGo()
    {
        QTemporaryDir folder;
        add("lut");
        std::vector<std::weak_ptr<SharedMemory>> loaded;
        for (int i = 0; i < 40; ++i) {
            const QString path =
                test::writeFile(folder.filePath(QString("%1.cube").arg(i)), "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
            m_document->setValue(0, "file", path);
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
        QVERIFY(m_document->problem(0).value_or(Error()).message.contains("someone.gone"));
        QVERIFY(m_document->step(0).enabled);
        QCOMPARE(m_document->step(0).values.value("glow").toInt(), 3);
        QVERIFY(!m_document->renderableRecipe().steps.at(0).enabled);
        QVERIFY(m_document->renderableRecipe().steps.at(1).enabled);
    }

    void aFailureFindsItsStepAfterItHasMoved()
    {
        add("exposure", {{"stops", 1}});
        add("invert");
        const Recipe rendered = m_document->renderableRecipe();
        m_document->moveStep(0, 1);
        const Recipe edit = m_document->recipe();

        m_document->markFailed(rendered, {Error::Kind::Crashed, "it crashed", {}, 0});
        QVERIFY(m_document->recipe() == edit);
        QVERIFY(!m_document->problem(0));
        QVERIFY(!m_document->renderableRecipe().steps.at(1).enabled);

        m_document->setStepEnabled(1, true);
        QVERIFY(m_document->renderableRecipe() == edit);
    }

    void aStepWaitsForItsFileAndSaysIfItIsMissing()
    {
        const QTemporaryDir folder;
        Step step{.filter = "invert", .mask = {{{PictureMask{folder.filePath("mask.png")}}}}};
        QSignalSpy failed(m_document.get(), &Document::stepFailed);
        m_document->insertStep(0, step, "Add");
        QVERIFY(!m_document->renderableRecipe().steps.at(0).enabled);
        QVERIFY(failed.wait());
        QVERIFY(m_document->problem(0).value_or(Error()).message.contains("mask.png"));

        QImage mask(4, 4, QImage::Format_RGB32);
        mask.fill(Qt::white);
        QVERIFY(mask.save(folder.filePath("mask.png")));
        m_document->setStepEnabled(0, true);
        QTRY_VERIFY(m_document->renderableRecipe().steps.at(0).enabled);
        QCOMPARE(m_document->assets().value(folder.filePath("mask.png")).size(), QSize(4, 4));
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "tst_document.moc"
