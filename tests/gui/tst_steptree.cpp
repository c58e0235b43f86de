// Groups, looks, versions and the history, worked through the window.

#include "gui/fixtures.h"

#include <QAbstractScrollArea>
#include <QScrollBar>

using namespace pixkiln;
using namespace pixkiln::test;

class StepTreeTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

    /// The filters of the steps, with each group's in brackets.
    static QString outlineOf(const QJsonValue &group)
    {
        QStringList names;
        for (const QJsonValue step : group["steps"].toArray())
            names << (step["steps"].isArray() ? '[' + outlineOf(step) + ']' : step["filter"].toString());
        return names.join(' ');
    }
    QString outline() const { return outlineOf(m_app->recipe()); }
    QStringList topNames() const
    {
        QStringList names;
        for (const QJsonValue step : m_app->recipe()["steps"].toArray())
            names << step["name"].toString(step["filter"].toString());
        return names;
    }
    int rowOf(const QString &look) const { return m_app->findRow("library.list", look); }
    static bool isGray(const QColor &color) { return color.hslSaturation() < 12; }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        writePhoto(m_app->path("b.png"), Qt::red);
        m_app->start({writePhoto(m_app->path("a.png"))});
        m_app->trigger("sidecars");
    }

    void cleanup() { m_app.reset(); }

    void stepsAreGroupedAndDraggedInAndOut()
    {
        for (const char *filter : {"exposure", "invert", "gamma", "vignette"})
            m_app->addFilter(filter);
        const QString vignette = m_app->stepIds().last();
        m_app->groupSteps({1, 2});
        QCOMPARE(outline(), "exposure [invert gamma] vignette");
        QCOMPARE(m_app->currentStep(), 1);

        m_app->moveStepInto(4, 1);
        QCOMPARE(outline(), "exposure [invert gamma vignette]");
        m_app->moveStep(4, 2);
        QCOMPARE(outline(), "exposure [vignette invert gamma]");
        m_app->moveStep(2, 0);
        QCOMPARE(outline(), "vignette exposure [invert gamma]");
        QCOMPARE(m_app->stepIds().first(), vignette);
        m_app->moveStep(0, 2);
        QCOMPARE(outline(), "exposure [invert gamma] vignette");

        m_app->selectStep(1);
        m_app->press("Ctrl+Shift+G");
        QCOMPARE(outline(), "exposure invert gamma vignette");
        m_app->undo();
        QCOMPARE(outline(), "exposure [invert gamma] vignette");
    }

    void stepsMoveInAndOutByKeys()
    {
        m_app->addFilter("invert");
        m_app->press("Ctrl+G");
        m_app->addFilter("gamma");
        m_app->selectStep(2);
        m_app->press("Ctrl+Shift+Right");
        QCOMPARE(outline(), "[invert gamma]");
        m_app->selectStep(1);
        m_app->press("Ctrl+Shift+Left");
        QCOMPARE(outline(), "[gamma] invert");
    }

    void closingAGroupSelectsItAndShortensTheList()
    {
        m_app->addFilter("Noir");
        const int closed = m_app->widget("steps.list")->height();
        m_app->selectStep(2);
        QVERIFY(m_app->waitUntil([&] { return m_app->widget("steps.list")->height() > 2 * closed; }));
        m_app->setGroupOpen(0, false);
        QCOMPARE(m_app->currentStep(), 0);
        QVERIFY(m_app->waitUntil([&] { return m_app->widget("steps.list")->height() == closed; }));
    }

    void theListUsesTheHeightThatTheControlsLeave()
    {
        m_app->setWindowSize({1366, 1000});
        m_app->start({m_app->path("a.png")});
        for (int i = 0; i < 12; ++i)
            m_app->addFilter("invert");
        const auto *list = qobject_cast<QAbstractScrollArea *>(m_app->widget("steps.list"));
        QVERIFY(list && m_app->waitForPicture());
        QCOMPARE(list->verticalScrollBar()->maximum(), 0);
    }

    void aGroupHasAnAmountAModeAndAMask()
    {
        m_app->addFilter("invert");
        m_app->groupSteps({0});
        m_app->setParameter("opacity", 0.2);
        QCOMPARE(shownColor(*m_app), QColor(87, 111, 171));
        m_app->setParameter("opacity", 1);
        m_app->setParameter("blend", "darken");
        QCOMPARE(shownColor(*m_app), QColor(60, 100, 55));

        m_app->addMask("ellipse");
        m_app->dragOnPicture({{0.1, 0.1}, {0.2, 0.25}});
        const QImage result = m_app->result();
        QCOMPARE(result.pixelColor(90, 70), QColor(60, 100, 55));
        QCOMPARE(result.pixelColor(300, 200), photoColor);
    }

    void pointingAtALookPreviewsItAndChangesNothing()
    {
        m_app->hoverRow("library.list", rowOf("Silver"));
        QVERIFY(isGray(shownColor(*m_app)));
        QCOMPARE(outline(), "");
        QVERIFY(!m_app->isEnabled("undo"));
        m_app->hover({0.9, 0.9});
        QVERIFY(m_app->waitUntil([&] { return m_app->colorAt({0.5, 0.5}) == photoColor; }));
    }

    void aLookReplacesTheOneJustTried()
    {
        m_app->addFilter("invert");
        m_app->clickRow("library.list", rowOf("Silver"));
        m_app->setParameter("opacity", 0.5);
        m_app->clickRow("library.list", rowOf("Nordic"));
        m_app->clickRow("library.list", rowOf("Matte"));
        QCOMPARE(topNames(), QStringList({"invert", "Matte"}));
        QCOMPARE(m_app->parameter("opacity"), 1);
        m_app->undo();
        QCOMPARE(topNames(), QStringList({"invert", "Nordic"}));
    }

    void aLookThatWasWorkedOnStaysAndShiftAddsOnTop()
    {
        m_app->clickRow("library.list", rowOf("Matte"));
        m_app->setStepEnabled(1, false);
        m_app->clickRow("library.list", rowOf("Nordic"));
        m_app->clickRow("library.list", rowOf("Silver"), Qt::ShiftModifier);
        QCOMPARE(topNames(), QStringList({"Matte", "Nordic", "Silver"}));
    }

    void aMaskIsCopiedToAnotherStep()
    {
        m_app->addFilter("invert");
        m_app->addMask("gradient");
        const QJsonValue mask = m_app->parameter("mask");
        m_app->trigger("copyMask");
        m_app->addFilter("Matte");
        m_app->trigger("pasteMask");
        QCOMPARE(m_app->currentStep(), 1);
        QCOMPARE(m_app->parameter("mask"), mask);
    }

    void undoWorksAfterAnotherPictureAndAfterARestart()
    {
        m_app->addFilter("invert");
        m_app->trigger("revert");
        for (const auto &[keys, name] : {std::pair("Alt+Right", "b.png"), std::pair("Alt+Left", "a.png")}) {
            m_app->press(keys);
            QVERIFY(m_app->waitUntil([&, name = name] { return m_app->openFile() == m_app->path(name); }));
        }
        m_app->press("Ctrl+Z");
        QCOMPARE(shownColor(*m_app), invertedColor);
        QVERIFY(m_app->waitUntilSaved() && QFile::exists(m_app->path("a.png.pixkiln.json")));

        m_app->start({m_app->path("a.png")});
        m_app->undo();
        QCOMPARE(shownColor(*m_app), photoColor);
    }

    void whatWasUndoneAndLeftBehindIsInTheHistoryPanel()
    {
        m_app->addFilter("invert");
        m_app->undo();
        m_app->addFilter("gamma");
        m_app->choose("panelTabs", "History");
        QCOMPARE(m_app->text("history"), "As opened\nAdd Gamma");
        m_app->clickRow("history.abandoned", m_app->findRow("history.abandoned", "Add Invert"));
        QCOMPARE(outline(), "invert");
        QCOMPARE(m_app->text("history.abandoned"), "Add Gamma");
    }

    void versionsAreSwitchedExportedRenamedAndDeleted()
    {
        m_app->addFilter("exposure");
        m_app->answerText("Negative / cold");
        m_app->trigger("newVersion");
        m_app->addFilter("invert");
        m_app->choose("versions.choice", "Main");
        QCOMPARE(shownColor(*m_app), photoColor);

        m_app->click("toolBar.export");
        m_app->choose("export.scope", "All 2 versions of this picture");
        m_app->enter("export.name", "{name}.png");
        m_app->click("export.accept");
        QCOMPARE(m_app->waitForExport().size(), 2);
        QCOMPARE(QImage(m_app->path("Exported/a.png")).pixelColor(5, 5), photoColor);
        QCOMPARE(QImage(m_app->path("Exported/a-Negative _ cold.png")).pixelColor(5, 5), invertedColor);

        m_app->answerText("negative / COLD");
        m_app->answerText("Plain");
        m_app->trigger("renameVersion");
        QCOMPARE(m_app->text("versions.choice"), "Plain");
        m_app->answerConfirmation(true);
        m_app->trigger("deleteVersion");
        QCOMPARE(shownColor(*m_app), invertedColor);
    }

    void theWindowFollowsARenamedPhoto()
    {
        m_app->addFilter("invert");
        QVERIFY(m_app->waitUntilSaved());
        for (const char *ending : {".png", ".png.pixkiln.json"})
            QVERIFY(QFile::rename(m_app->path("a") + ending, m_app->path("sea") + ending));
        QVERIFY(m_app->waitUntil([&] { return m_app->widget("window")->windowTitle().startsWith("sea.png"); }));
        QVERIFY(m_app->waitUntilSaved());
        QCOMPARE(m_app->messages(), {});
        // Under its new name, the photo sorts after b.png.
        QVERIFY(m_app->waitUntil([&] { return m_app->text("filmstrip.summary") == "2 of 2"; }));
    }
};

QTEST_MAIN(StepTreeTest)
#include "tst_steptree.moc"
