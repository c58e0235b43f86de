// The sliders that every photo opens with, worked through the window.

#include "gui/fixtures.h"

using namespace pixkiln;
using namespace pixkiln::test;

class AdjustPanelTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_app->start({writePhoto(m_app->path("a.png"), QColor(70, 62, 50))});
    }

    void cleanup() { m_app.reset(); }

    void firstMoveMakesTheStepAndOneUndoRemovesIt()
    {
        QVERIFY(m_app->stepNames().isEmpty());
        m_app->waitForPicture();
        const QWidget *slider = m_app->widget("newStep.exposure.slider");
        QVERIFY(slider);
        const auto place = [&] { return QRect(slider->mapToGlobal(QPoint()), slider->size()); };
        const QRect before = place();
        m_app->dragSlider("newStep.exposure.slider", 0.75);
        m_app->waitForPicture();
        QCOMPARE(place(), before);
        QCOMPARE(m_app->stepNames(), QStringList("Adjust"));
        QVERIFY(std::abs(m_app->parameter("exposure").toDouble() - 2) < 0.2);
        QVERIFY(shownColor(*m_app).red() > 120);
        QVERIFY(m_app->isShown("step0.shadows.slider") && m_app->isShown("step0.mask.add"));

        m_app->undo();
        QVERIFY(m_app->stepNames().isEmpty());
        QCOMPARE(m_app->text("newStep.exposure.value").toDouble(), 0);
    }

    void shortcutFindsTheStepOrPutsItFirst()
    {
        m_app->addFilter("invert");
        m_app->press("Ctrl+L");
        m_app->enter("newStep.contrast.value", "0.5");
        QCOMPARE(m_app->stepNames(), (QStringList{"Adjust", "Invert"}));
        m_app->selectStep(1);
        m_app->click("steps.adjust");
        QCOMPARE(m_app->currentStep(), 0);
        QCOMPARE(m_app->parameter("contrast"), 0.5);
    }

    void autoSetsTheSliders()
    {
        m_app->click("newStep.auto");
        m_app->waitUntil([this] { return !m_app->stepNames().isEmpty(); });
        const QJsonValue exposure = m_app->parameter("exposure");
        QVERIFY(exposure.toDouble() > 1);

        // It measures the step's input, so its own work does not sway it.
        m_app->setParameter("exposure", -1);
        m_app->click("step0.auto");
        m_app->waitUntil([&] { return m_app->parameter("exposure") == exposure; });
        m_app->undo();
        QCOMPARE(m_app->parameter("exposure"), -1);
    }

    void pickerMakesTheClickedColorGray()
    {
        m_app->click("newStep.picker");
        m_app->dragOnPicture({{0.5, 0.5}});
        m_app->waitUntil([this] { return m_app->parameter("temperature").toDouble() < -0.3; });
        const QColor color = shownColor(*m_app);
        QVERIFY2(std::abs(color.red() - color.blue()) <= 1 && std::abs(color.red() - color.green()) <= 1,
                 qPrintable(color.name()));
    }

    void droppedLightroomPresetBecomesALook()
    {
        m_app->drop({writeFile(m_app->path("Bright.xmp"),
                               "<d xmlns:crs='http://ns.adobe.com/camera-raw-settings/1.0/' crs:Exposure2012='+2' "
                               "crs:RedHue='5'/>")});
        PK_CONTAINS(m_app->waitForMessage("edits"), "left out: RedHue");
        QCOMPARE(m_app->stepNames(), (QStringList{"Bright", "Adjust"}));
        QVERIFY(shownColor(*m_app).red() > 120);
        m_app->addFilter("Bright");
        QCOMPARE(m_app->stepNames().count("Bright"), 2);
    }
};

QTEST_MAIN(AdjustPanelTest)
#include "tst_adjustpanel.moc"
