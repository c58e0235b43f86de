#include "canvas/rig.h"

#include "color/qimagebridge.h"
#include "ui/controls/control.h"
#include "ui/controls/stepeditor.h"
#include "ui/controls/stopeditor.h"
#include "ui/prompts/prompts.h"

#include <QAbstractButton>
#include <QColorDialog>
#include <QJsonDocument>
#include <QLineEdit>
#include <QListWidget>
#include <QTemporaryDir>
#include <QTextDocumentFragment>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QJsonValue json(const char *text)
{
    return QJsonDocument::fromJson(text).array();
}

/// A place along a slider, from 0 to 1.
QPointF along(const QWidget *slider, double position)
{
    return {9 + position * (slider->width() - 18), slider->height() / 2.0};
}

} // namespace

class ControlsTest : public QObject
{
    Q_OBJECT

    struct FilePrompts : Prompts {
        QString path;
        QString openFile(QWidget *, const QString &, const QString &, const QString &) override { return path; }
        QStringList openFiles(QWidget *, const QString &, const QString &, const QString &) override { return {path}; }
    } m_prompts;
    std::unique_ptr<CanvasRig> m_rig;

    QJsonValue value(const QString &id) const { return m_rig->value(id); }

    void chooseFile(const QString &button, const QString &path)
    {
        m_prompts.path = path;
        m_prompts.serve(*m_rig->window);
        m_rig->click(button);
    }

private Q_SLOTS:
    void init() { m_rig = std::make_unique<CanvasRig>(testPicture({200, 150}), QStringList{"test.everything"}); }
    void cleanup() { m_rig.reset(); }

    void everyControlOfEveryFilterIsNamedAndFits()
    {
        CanvasRig &rig = *m_rig;
        rig.canvas->hide(); // Nothing needs rendering.
        const auto *editor = rig.find<StepEditor>("stepEditor");
        for (const FilterPtr &filter : rig.catalog.sorted()) {
            Step step = makeStep(*filter);
            step.mask.shapes = {{GradientMask()}, {EllipseMask()}, {LuminanceMask()}, {ColorMask()}, {BrushMask()}};
            rig.document.reset({}, History({.steps = {step}}));
            for (const Parameter &parameter : filter->parameters)
                QCOMPARE(rig.find<Control>("step0." + parameter.id)->value(), step.values.value(parameter.id));
            QSet<QString> names;
            for (const QWidget *widget : editor->findChildren<QWidget *>()) {
                if (!(widget->focusPolicy() & Qt::TabFocus) || widget->window() != rig.window.get())
                    continue;
                QVERIFY2(widget->objectName().startsWith("step0."), widget->metaObject()->className());
                QVERIFY2(!widget->accessibleName().isEmpty(), qPrintable(widget->objectName()));
                QVERIFY2(!names.contains(widget->objectName()), qPrintable(widget->objectName()));
                names.insert(widget->objectName());
            }
            QVERIFY2(editor->minimumSizeHint().width() <= 260, qPrintable(filter->id));
        }
    }

    void tabVisitsTheControlsInOrder()
    {
        QStringList visited;
        for (int i = 0; i < 100; ++i) {
            m_rig->key(Qt::Key_Tab);
            if (QApplication::focusWidget() == m_rig->canvas)
                break;
            visited.append(QApplication::focusWidget()->objectName().section('.', 1, 1));
        }
        visited.removeDuplicates();
        QStringList expected =
            m_rig->document.filterOf(m_rig->idAt(0))->parameterIds() + QStringList{"opacity", "blend", "mask"};
        expected.removeOne("method");
        QCOMPARE(visited, expected);
    }

    void oneDragIsOneEntryAndADoubleClickResets()
    {
        QWidget *slider = m_rig->find("step0.amount.slider");
        m_rig->drag(slider, along(slider, 0.5), along(slider, 0.75));
        PK_COMPARE_NEAR(value("amount").toDouble(), 0.5, 0.011);
        QCOMPARE(m_rig->historyCount(), 1);
        m_rig->drag(slider, along(slider, 0.75), along(slider, 0.25), Qt::ShiftModifier);
        PK_COMPARE_NEAR(value("amount").toDouble(), 0.4, 0.011);
        m_rig->doubleClick(slider, along(slider, 0.1));
        QCOMPARE(value("amount").toDouble(), 0.0);
        QCOMPARE(m_rig->historyCount(), 3);

        m_rig->document.goTo(m_rig->document.history().line().at(1));
        QVERIFY(m_rig->find<QLineEdit>("step0.amount.value")->text().endsWith(" EV"));
        PK_COMPARE_NEAR(m_rig->find<QLineEdit>("step0.amount.value")->text().chopped(3).toDouble(), 0.5, 0.011);
        m_rig->doubleClick(m_rig->find("step0.amount.label"), {5, 5});
        QCOMPARE(value("amount").toDouble(), 0.0);
    }

    void aSliderFollowsItsCurveAndTheKeys()
    {
        QWidget *slider = m_rig->find("step0.radius.slider");
        m_rig->click(slider, along(slider, 0.5));
        PK_COMPARE_NEAR(value("radius").toDouble(), 100, 2);
        m_rig->key(Qt::Key_End);
        QCOMPARE(value("radius").toDouble(), 400.0);

        m_rig->find("step0.count.slider")->setFocus();
        m_rig->key(Qt::Key_Right);
        QCOMPARE(value("count").toDouble(), 4.0);
        m_rig->key(Qt::Key_PageDown);
        QCOMPARE(value("count").toDouble(), 1.0);
        m_rig->key(Qt::Key_Backspace);
        QCOMPARE(value("count").toDouble(), 3.0);
    }

    void typedValues_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QJsonValue>("expected");
        const auto row = [](const char *field, const char *typed, const QJsonValue &expected) {
            QTest::addRow("%s %s", field, typed) << field << typed << expected;
        };
        row("amount.value", "0.25", 0.25);
        row("amount.value", "-0,125", -0.125);
        row("amount.value", " 3 ev", 3);
        row("amount.value", "99", 10);
        row("amount.value", "much", 0);
        row("amount.value", "nan", 0);
        row("count.value", "4.6", 5);
        row("seed.value", "2000000000", 2000000000);
        row("tint.value", "#FF8000", "#ff8000");
        row("tint.value", "ff800040", "#ff800040");
        row("tint.value", "f80", "#ff8800");
        row("tint.value", "#12", "#33669980");
        row("center.y", "12,5%", json("[0.25, 0.125]"));
        row("area.width", "-5", json("[0.6, 0.2, 0, 0.4]"));
        row("weights.1.2", "-0.5", json("[[1, 0, 0], [0, 1, -0.5]]"));
    }
    void typedValues()
    {
        QFETCH(QString, field);
        QFETCH(QString, typed);
        QFETCH(QJsonValue, expected);
        m_rig->type("step0." + field, typed);
        QCOMPARE(value(field.section('.', 0, 0)), expected);
        QVERIFY(!m_rig->document.problem(m_rig->idAt(0)));
    }

    void undoInAFieldUndoesTheEdit()
    {
        QAction *undo = new QAction(m_rig->window.get());
        connect(undo, &QAction::triggered, &m_rig->document, &Document::undo);
        undo->setShortcut(QKeySequence::Undo);
        m_rig->window->addAction(undo);
        m_rig->type("step0.amount.value", "0.5");
        m_rig->key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(value("amount").toDouble(), 0.0);
    }

    void aHalfTypedValueNeverReachesAnotherStep()
    {
        m_rig->addStep("test.everything:amount=1");
        m_rig->document.setCurrentStep(m_rig->idAt(0));
        QWidget *field = m_rig->find("step0.amount.value");
        m_rig->click(field, {5, 5});
        QTest::keyClicks(field, "7");
        removeSteps(m_rig->document, {m_rig->idAt(0)});
        m_rig->canvas->setFocus();
        QCOMPARE(value("amount").toDouble(), 1.0);
    }

    void theWheelScrollsPastEverything()
    {
        m_rig->click("step0.advanced.value");
        const Recipe before = m_rig->document.recipe();
        for (const char *name : {"amount.slider", "amount.value", "method.value", "blend.value", "tones.value"}) {
            QWidget *widget = m_rig->find(QString("step0.") + name);
            widget->setFocus();
            QVERIFY2(!m_rig->turnWheel(widget, {5, 5}, -2), name);
        }
        QVERIFY(m_rig->document.recipe() == before);
        m_rig->turnWheel(m_rig->find("step0.count.slider"), {5, 5}, 2, Qt::ControlModifier);
        QCOMPARE(value("count").toDouble(), 5.0);
    }

    void aConditionHidesAControlAndItsHeading()
    {
        const QList<Caption *> captions = m_rig->window->findChildren<Caption *>();
        const auto heading =
            std::ranges::find_if(captions, [](Caption *caption) { return caption->text() == "Advanced"; });
        QVERIFY(heading != captions.end());
        QVERIFY(!(*heading)->isVisible());
        QVERIFY(!m_rig->find("step0.method")->isVisible());
        m_rig->click("step0.advanced.value");
        QVERIFY((*heading)->isVisible());
        m_rig->find("step0.method")->setFocus();
        m_rig->key(Qt::Key_End);
        QCOMPARE(value("method").toString(), "wild");
    }

    void textFromAPluginIsNeverMarkup()
    {
        QCOMPARE(QTextDocumentFragment::fromHtml(m_rig->find("step0.amount")->toolTip()).toPlainText(),
                 "<img src=x> & <b>more</b>");
        QCOMPARE(m_rig->find<Caption>("step0.count.label")->text(), "<i>Count</i>");
        QCOMPARE(m_rig->find<QAbstractButton>("step0.advanced.value")->text(), "Fine && dandy");
    }

    void curvePointsAreAddedMovedAndRemoved()
    {
        auto *curve = m_rig->find<StopEditor>("step0.tones.value");
        m_rig->drag(curve, curve->toWidget({0.5, 0.5}), curve->toWidget({0.25, 0.75}));
        QCOMPARE(toPoints(value("tones")).size(), 3);
        QVERIFY(QLineF(toPoints(value("tones"))[1], {0.25, 0.75}).length() < 0.01);
        QCOMPARE(m_rig->historyCount(), 1);

        // An end stops short of its neighbor.
        m_rig->drag(curve, curve->markerAt(0), curve->toWidget({0.9, 0}));
        PK_COMPARE_NEAR(toPoints(value("tones"))[0].x(), 0.245, 0.006);
        m_rig->drag(curve, curve->markerAt(1), curve->toWidget({0.5, 1.5}));
        QCOMPARE(toPoints(value("tones")).size(), 2);

        m_rig->click("step0.tones.reset");
        curve->setFocus();
        m_rig->key(Qt::Key_Insert);
        m_rig->key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(value("tones"), json("[[0, 0], [0.5, 0.55], [1, 1]]"));
        for (int i = 0; i < 3; ++i)
            m_rig->key(Qt::Key_Delete);
        QCOMPARE(value("tones"), json("[[0, 0], [1, 1]]"));
    }

    void curvesInARowShareOnePlace()
    {
        m_rig->addStep("curves");
        auto *red = m_rig->find<StopEditor>("step1.red.value");
        QVERIFY(!red->isVisible());
        for (const char *tab : {"step1.blue.tab", "step1.red.tab"})
            m_rig->click(tab);
        QVERIFY(!m_rig->find("step1.master.value")->isVisible());
        m_rig->drag(red, red->toWidget({0.5, 0.5}), red->toWidget({0.5, 0.7}));
        QCOMPARE(toPoints(value("red")).size(), 3);
        QCOMPARE(m_rig->find<QAbstractButton>("step1.red.tab")->text(), "Red •");
        m_rig->click("step1.red.reset");
        QCOMPARE(m_rig->find<QAbstractButton>("step1.red.tab")->text(), "Red");
    }

    void aCurveLiesOverTheHistogramOfItsInput()
    {
        m_rig->document.addSteps({*m_rig->catalog.parseStep("fill:color=#404040")}, "Add", StepPlace());
        m_rig->addStep("invert");
        m_rig->document.setCurrentStep(m_rig->idAt(1));
        const Histogram &histogram = m_rig->previewer.inputHistogram();
        QVERIFY(waitFor([&] { return histogram.gray[0x40] == 200 * 150; }));
        auto *curve = m_rig->find<StopEditor>("step1.tones.value");
        const QImage look = curve->grab().toImage();
        const auto at = [&](double x) { return look.pixel((curve->toWidget({x, 0.6}) - QPointF(0.5, 0)).toPoint()); };
        QVERIFY(at(0x40 / 255.0) != at(0.1));
    }

    void gradientStopsAreAddedColoredAndReversed()
    {
        auto *gradient = m_rig->find<StopEditor>("step0.colors.value");
        gradient->setFocus();
        m_rig->key(Qt::Key_Insert);
        QCOMPARE(value("colors"), json(R"([[0, "#000000"], [0.5, "#804000"], [1, "#ff8000"]])"));
        m_rig->key(Qt::Key_Left, Qt::ShiftModifier);
        m_rig->type("step0.colors.color.value", "blue");
        m_rig->click("step0.colors.reverse");
        QCOMPARE(value("colors"), json(R"([[0, "#ff8000"], [0.55, "#0000ff"], [1, "#000000"]])"));
        m_rig->click(gradient, gradient->markerAt(0));
        QCOMPARE(m_rig->find<QLineEdit>("step0.colors.color.value")->text(), "#ff8000");
    }

    void theColorDialogIsLiveAndCancelLeavesNoTrace()
    {
        m_rig->click("step0.tint.swatch");
        auto *dialog = m_rig->find<QColorDialog>("step0.tint.dialog");
        QVERIFY(!dialog->isModal());
        dialog->setCurrentColor(QColor(255, 0, 0, 16));
        QCOMPARE(value("tint").toString(), "#ff000010");
        QTest::keyClick(dialog, Qt::Key_Escape);
        QCOMPARE(value("tint").toString(), "#33669980");
        QCOMPARE(m_rig->historyCount(), 0);
    }

    void shufflingAlwaysGivesAnotherSeed()
    {
        for (int i = 1; i <= 3; ++i) {
            m_rig->click("step0.seed.shuffle");
            QCOMPARE(m_rig->historyCount(), i);
        }
    }

    void filesAreChosenOrderedAndCleared()
    {
        const QTemporaryDir folder;
        const QString a = folder.filePath("a.png"), b = folder.filePath("b.png");
        QVERIFY(toQImage(testPicture({8, 8})).save(a) && QFile::copy(a, b));
        const QString cube = writeFile(folder.filePath("look.cube"), "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
        chooseFile("step0.texture.browse", a);
        chooseFile("step0.table.browse", cube);
        chooseFile("step0.layers.add", a);
        chooseFile("step0.layers.add", b);
        QCOMPARE(value("texture").toString(), a);
        QCOMPARE(value("table").toString(), cube);
        QVERIFY(waitFor([&] { return !m_rig->document.isLoadingAssets(); }));
        QCOMPARE(m_rig->document.assets().size(), 3);

        m_rig->find<QListWidget>("step0.layers.value")->setCurrentRow(1);
        m_rig->click("step0.layers.earlier");
        QCOMPARE(toPaths(value("layers")), (QStringList{b, a}));
        m_rig->click("step0.layers.remove");
        QCOMPARE(toPaths(value("layers")), QStringList{a});
        m_rig->click("step0.texture.clear");
        QCOMPARE(value("texture").toString(), "");
    }

    void opacityAndBlendReachThePicture()
    {
        m_rig->addStep("fill:color=#cccccc");
        m_rig->addStep("fill:color=#808080");
        m_rig->type("step2.opacity.value", "50");
        m_rig->find("step2.blend")->setFocus();
        m_rig->key(Qt::Key_Down);
        QCOMPARE(m_rig->step().blend, Blend::Multiply);
        QVERIFY(m_rig->settle());
        PK_COMPARE_NEAR(qGreen(m_rig->shownAt(20, 20)), 0xcc * (1 + 0x80 / 255.0) / 2, 1);
    }
};

QTEST_MAIN(ControlsTest)
#include "tst_controls.moc"
