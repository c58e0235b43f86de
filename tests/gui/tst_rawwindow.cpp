// Raw files and HDR photos, worked through the window.

#include "formats/samples.h"
#include "gui/fixtures.h"

using namespace pixkiln;
using namespace pixkiln::test;

class RawWindowTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;
    QString m_shot;

    int grayAt(double x)
    {
        m_app->waitForPicture();
        return m_app->colorAt({x, 0.5}).green();
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_shot =
            writeFile(m_app->path("shot.dng"), dngFile({600, 400}, {0.15, 0.15, 0.15}, {9, 9, 9}, {0.5, 1, 0.7}, 1));
    }

    void cleanup() { m_app.reset(); }

    void rawFileOpensDevelopedWithItsOwnControls()
    {
        m_app->start({m_shot, writePhoto(m_app->path("z.png"))});
        QVERIFY(m_app->stepNames().isEmpty());
        QVERIFY(grayAt(0.25) > 120);
        QCOMPARE(grayAt(0.75), 255);

        m_app->choose("newStep.illuminant.value", "Tungsten");
        m_app->waitForPicture();
        QVERIFY(m_app->colorAt({0.25, 0.5}).blue() > m_app->colorAt({0.25, 0.5}).red() + 50);
        m_app->click("step0.picker");
        m_app->dragOnPicture({{0.25, 0.5}});
        m_app->waitUntil([this] { return m_app->parameter("illuminant") == "as-shot"; });
        QCOMPARE(m_app->parameter("temperature"), 0);

        m_app->trigger("develop");
        QCOMPARE(m_app->stepNames(), (QStringList{"Develop", "Adjust"}));
        m_app->setParameter("lens", "Canon EF-S 18-55mm f/3.5-5.6");
        m_app->setParameter("look", "linear");
        QCOMPARE(grayAt(0.25), 108);

        m_app->open(m_app->path("z.png"));
        QVERIFY(!m_app->isShown("newStep.illuminant.value") && !m_app->isEnabled("develop"));
    }

    void oldEditKeepsItsLookUntilTheOfferIsTaken()
    {
        writeFile(m_shot + ".pixkiln.json", R"({"format": 1, "steps": [{"filter": "grayscale"}]})");
        m_app->start({m_shot});
        PK_CONTAINS(m_app->waitForMessage("development"), "looks as it did");
        const int before = grayAt(0.25);
        m_app->click("message.development.develop");
        m_app->waitUntil([&] { return grayAt(0.25) > before + 15; });
        QCOMPARE(m_app->stepNames(), QStringList("Grayscale"));
        m_app->undo();
        m_app->waitUntil([&] { return grayAt(0.25) == before; });
    }

    void highlightsAreShownAndExported()
    {
        m_app->start({m_shot});
        const int usual = grayAt(0.25);
        m_app->trigger("showHighlights");
        QVERIFY(grayAt(0.25) < usual - 30 && grayAt(0.75) > 250);

        m_app->press("Ctrl+E");
        m_app->click("export.hdr");
        m_app->click("export.accept");
        m_app->open(m_app->waitForExport().value(0));
        QVERIFY(std::abs(grayAt(0.25) - usual) <= 1);
        m_app->trigger("showHighlights");
        m_app->waitUntil([&] { return grayAt(0.25) < usual - 30; });
    }

    void maskPicksTheSameColorWhileTheHighlightsAreShown()
    {
        m_app->start({m_shot});
        m_app->addFilter("invert");
        const auto picked = [this] {
            m_app->addMask("color");
            const QJsonValue before = m_app->parameter("mask.0.color");
            m_app->dragOnPicture({{0.25, 0.5}});
            m_app->waitUntil([&] { return m_app->parameter("mask.0.color") != before; });
            const QJsonValue color = m_app->parameter("mask.0.color");
            m_app->click("step0.mask.0.remove");
            return color;
        };
        const QJsonValue usual = picked();
        m_app->trigger("showHighlights");
        QCOMPARE(picked(), usual);
    }

    void camerasJpegCanBePinned()
    {
        PK_NEEDS_CORPUS();
        m_app->start({writeFile(m_app->path("real.crw"), readFile(corpusPath("raw/canon-s40-flash.CRW")))});
        m_app->waitForPicture();
        QVERIFY(!m_app->isShown("canvas.openingPreview"));
        m_app->trigger("pinCameraJpeg");
        m_app->waitUntil([this] { return m_app->isChecked("pinSnapshot"); });

        m_app->open(m_shot);
        m_app->trigger("pinCameraJpeg");
        PK_CONTAINS(m_app->waitForMessage("open"), "no JPEG");
    }
};

QTEST_MAIN(RawWindowTest)
#include "tst_rawwindow.moc"
