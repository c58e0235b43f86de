// Retouching, selecting and layers, each done with the pointer as a user would.

#include "gui/fixtures.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QPainter>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QColor skyColor(110, 160, 230), ballColor(210, 60, 40);

bool isAt(const QJsonValue &point, QPointF place)
{
    return (QPointF(point[0].toDouble(), point[1].toDouble()) - place).manhattanLength() < 0.02;
}

/// A speck of dust at 0.2, 0.2 in the sky, and a ball at 0.5, 0.75 on a striped lawn.
QString writeScene(const QString &path)
{
    QImage picture(600, 400, QImage::Format_RGB32);
    picture.fill(skyColor);
    QPainter painter(&picture);
    for (int x = 0; x < 600; x += 4)
        painter.fillRect(x, 200, 4, 200, x % 8 ? QColor(40, 110, 40) : QColor(80, 150, 50));
    painter.setPen(Qt::NoPen);
    painter.setBrush(ballColor);
    painter.drawEllipse(QPoint(300, 300), 40, 40);
    painter.setBrush(skyColor.darker(115));
    painter.drawEllipse(QPoint(120, 80), 3, 3);
    return picture.save(path) ? path : QString();
}

} // namespace

class RetouchingTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

    QJsonValue spot(int index) { return m_app->parameter("spots")[index]; }
    QJsonValue lastStep() { return m_app->recipe()["steps"].toArray().last(); }
    void markTheBall()
    {
        m_app->trigger("mask.object");
        m_app->dragOnPicture({{0.41, 0.61}, {0.59, 0.89}});
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_app->start({writeScene(m_app->path("a.png"))});
    }

    void cleanup() { m_app.reset(); }

    void dustGoesAndOnlyTheSkyDarkens()
    {
        const QImage before = m_app->result();
        m_app->trigger("heal");
        m_app->click("toolOptions.dust");
        m_app->waitForPicture();
        QVERIFY(m_app->colorAt({0.4, 0.2}).red() - m_app->colorAt({0.2, 0.2}).red() > 80);
        m_app->dragOnPicture({{0.2, 0.2}});
        QVERIFY(isNear(m_app->result().pixelColor(120, 80), skyColor, 1));

        m_app->trigger("mask.sky");
        m_app->setParameter("exposure", -1);
        const QImage after = m_app->result();
        QVERIFY(after.pixelColor(300, 190).blue() < 190);
        m_app->compare(after.copy(0, 205, 600, 195), before.copy(0, 205, 600, 195));
    }

    void spotCanBeMovedResizedGivenASourceAndDeleted()
    {
        m_app->press("Q");
        m_app->choose("toolOptions.mode", "Clone");
        m_app->dragOnPicture({{0.7, 0.2}});
        m_app->waitForPicture();
        m_app->dragHandle("from", {0.5, 0.75});
        QVERIFY(isNear(m_app->result().pixelColor(420, 80), ballColor, 4));
        m_app->dragHandle("radius", {0.7, 0.28});
        QVERIFY(std::abs(spot(0)["radius"].toDouble() - 0.07) < 0.02);
        m_app->dragOnPicture({{0.7, 0.2}, {0.8, 0.3}});
        QVERIFY(isAt(spot(0)["at"], {0.8, 0.3}) && isAt(spot(0)["from"], {0.5, 0.75}));
        m_app->press("Del");
        QVERIFY(spot(0).isUndefined());
        QCOMPARE(m_app->stepNames().size(), 1);
        m_app->undo();
        QVERIFY(isAt(spot(0)["at"], {0.8, 0.3}));
    }

    void paintedObjectIsRemoved()
    {
        m_app->trigger("removeObject");
        m_app->enter("toolOptions.size.value", "24");
        m_app->dragOnPicture({{0.5, 0.72}, {0.5, 0.78}});
        const QImage result = m_app->result();
        for (int x = 262; x < 338; ++x)
            QVERIFY2(result.pixelColor(x, 300).green() > result.pixelColor(x, 300).red() + 40,
                     qPrintable(QString::number(x)));
    }

    void removingTheBrushOfAnUnusedRemovalDropsItsStep()
    {
        m_app->trigger("removeObject");
        m_app->click("step0.mask.0.remove");
        QCOMPARE(m_app->stepNames(), QStringList());
    }

    void copiedPictureHasItsFieldsFilledIn()
    {
        const auto withText = [&](const QString &text) {
            m_app->trigger("addText");
            m_app->type(text);
            m_app->press("Esc");
            return m_app->result();
        };
        const QImage bare = m_app->result(), result = withText("a");
        QVERIFY(result != bare);
        while (!m_app->stepNames().isEmpty())
            m_app->trigger("undo");
        withText("{name}");
        m_app->trigger("copyPicture");
        m_app->waitForMessage("clipboard");
        m_app->compare(QGuiApplication::clipboard()->image(), result);
    }

    void redEyeAndLiquifyHaveTheirTools()
    {
        m_app->trigger("redEye");
        m_app->dragOnPicture({{0.5, 0.75}});
        QVERIFY(m_app->result().pixelColor(300, 300).red() < 60);
        m_app->trigger("liquify");
        m_app->dragOnPicture({{0.8, 0.5}, {0.8, 0.45}, {0.8, 0.4}});
        QVERIFY(m_app->result().pixelColor(480, 185).blue() < 100);
    }

    void backgroundBlursWithoutAGlow()
    {
        markTheBall();
        m_app->trigger("blurBackground");
        QCOMPARE(m_app->stepNames(), QStringList("Blur background"));
        const QImage result = m_app->result();
        QVERIFY(isNear(result.pixelColor(335, 300), ballColor, 4));
        QVERIFY(isNear(result.pixelColor(100, 300), result.pixelColor(104, 300), 20));
        QVERIFY(result.pixelColor(344, 300).red() < 85);
    }

    void newMaskOnABlurIsolates()
    {
        m_app->addFilter("gaussian-blur");
        m_app->addMask("rectangle");
        QCOMPARE(m_app->parameter("mask")["isolate"], true);
        m_app->addFilter("invert");
        m_app->addMask("polygon");
        QVERIFY(!m_app->parameter("mask")["isolate"].toBool());
        m_app->dragOnPicture({{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.4}});
        const QImage result = m_app->result();
        QVERIFY(result.pixelColor(480, 60).blue() < 40 && result.pixelColor(120, 120).blue() > 200);
    }

    void cutOutMovesToAnotherPhotoAndGetsACaption()
    {
        markTheBall();
        m_app->trigger("cutOut");
        QCOMPARE(m_app->result().pixelColor(100, 100).alpha(), 0);
        m_app->trigger("export");
        m_app->choose("export.format", "JPEG");
        PK_CONTAINS(m_app->text("export.outcome"), "transparency");
        m_app->press("Esc");
        m_app->trigger("copyPicture");
        m_app->waitForMessage("clipboard");

        m_app->open(writePhoto(m_app->path("b.png")));
        m_app->trigger("pasteLayer");
        m_app->waitForPicture();
        m_app->dragOnPicture({{0.5, 0.5}, {0.25, 0.3}});
        m_app->trigger("addText");
        m_app->type("{name}");
        m_app->press("Esc");
        QCOMPARE(lastStep()["source"]["text"], "{name}");
        const QImage result = m_app->result();
        QVERIFY(isNear(result.pixelColor(150, 120), ballColor, 4));
        QCOMPARE(result.pixelColor(300, 200), photoColor);

        // The pasted pixels are kept with the edit.
        m_app->start({m_app->path("b.png")});
        m_app->compare(m_app->result(), result, 0);
    }

    void droppedLayerIsScaledTurnedSnappedAndFoundAgain()
    {
        QVERIFY(QDir(m_app->path()).mkdir("logos"));
        m_app->dropAsLayer(writePhoto(m_app->path("logos/logo.png")));
        m_app->dragHandle("bottomRight", {0.7, 0.7});
        QVERIFY(std::abs(lastStep()["width"].toDouble() - 0.4) < 0.01);
        m_app->dragOnPicture({{0.5, 0.5}, {0.204, 0.503}});
        QVERIFY(std::abs(lastStep()["center"][0].toDouble() - lastStep()["width"].toDouble() / 2) < 1e-4);
        QCOMPARE(lastStep()["center"][1], 0.5);
        m_app->dragHandle("angle", {0.6, 0.505});
        QCOMPARE(lastStep()["angle"], 90);
        const QImage result = m_app->result();
        QCOMPARE(result.pixelColor(120, 100), photoColor);

        m_app->quit();
        QVERIFY(QDir(m_app->path()).rename("logos", "moved"));
        m_app->start({m_app->path("a.png")});
        PK_CONTAINS(m_app->waitForProblem(), "logo.png");
        m_app->answerFiles({m_app->path("moved/logo.png")});
        m_app->click("step0.layer.picture.browse");
        m_app->compare(m_app->result(), result, 0);
    }

    void screenshotIsAnnotated()
    {
        m_app->trigger("shape.arrow");
        m_app->dragOnPicture({{0.1, 0.4}, {0.3, 0.4}});
        m_app->choose("toolOptions.shape", "Marker");
        m_app->dragOnPicture({{0.8, 0.1}});
        m_app->dragOnPicture({{0.8, 0.3}});
        QCOMPARE(lastStep()["source"]["label"], "2");
        m_app->trigger("shape.cover");
        m_app->dragOnPicture({{0.4, 0.6}, {0.6, 0.9}});
        const QImage result = m_app->result();
        QCOMPARE(result.pixelColor(100, 160), QColor("#e62828"));
        QCOMPARE(result.pixelColor(300, 300), QColor(Qt::black));
        m_app->undo();
        QCOMPARE(m_app->stepNames().size(), 3);
    }

    void exportGetsAWatermark()
    {
        m_app->trigger("export");
        m_app->answerFiles({writePhoto(m_app->path("logo.png"), Qt::black)});
        m_app->click("export.watermarkPicture");
        m_app->choose("export.watermarkPlace", "Top right");
        m_app->choose("export.format", "PNG");
        m_app->click("export.accept");
        const QImage exported(m_app->waitForExport().value(0));
        QVERIFY(exported.pixelColor(560, 30).blue() < 70);
        QCOMPARE(exported.pixelColor(40, 30), skyColor);
    }
};

QTEST_MAIN(RetouchingTest)
#include "tst_retouching.moc"
