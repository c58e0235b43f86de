// A photographer's whole job, by pointing and clicking. The stages build on one another.

#include <pixkiln/testkit.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QListWidget>
#include <QPainter>
#include <QTest>

using namespace pixkiln;

namespace {

constexpr int otherPhotos = 30;
constexpr QSize photoSize(2400, 1600);
constexpr double tiltDegrees = 4;
const QColor sky(120, 140, 170);
const QColor road(104, 92, 76); ///< Gray, under a warm cast.

/// An underexposed road below a tilted horizon, with a striped license plate in its lower middle.
QImage holidayPhoto()
{
    QImage photo(photoSize, QImage::Format_RGB32);
    photo.fill(sky);
    QPainter painter(&photo);
    painter.translate(photo.rect().center());
    painter.rotate(tiltDegrees);
    painter.fillRect(-2000, 0, 4000, 2000, road);
    painter.fillRect(-120, 260, 240, 80, Qt::white);
    for (int x = -120; x < 120; x += 24)
        painter.fillRect(x, 260, 12, 80, Qt::black);
    return photo;
}

int castOf(const QColor &color)
{
    return std::max({color.red(), color.green(), color.blue()}) - std::min({color.red(), color.green(), color.blue()});
}

} // namespace

struct ShowWatcher : QObject {
    explicit ShowWatcher(QWidget *widget) { widget->installEventFilter(this); }

    bool eventFilter(QObject *, QEvent *event) override
    {
        wasShown |= event->type() == QEvent::Show;
        return false;
    }

    bool wasShown = false;
};

class HolidayJobTest : public QObject
{
    Q_OBJECT

    testkit::Driver app;
    double m_plateY = 0; ///< As a fraction of the result.

    QString photo(int number) const { return app.path(QStringLiteral("holiday/IMG_%1.jpg").arg(number)); }
    QColor shownAt(double x, double y) { return app.colorAt({x, y}); }

    /// How far apart the darkest and the lightest pixel are, along a line through the license plate.
    int plateContrast()
    {
        int darkest = 255, lightest = 0;
        for (int i = -20; i <= 20; ++i) {
            const int gray = qGray(shownAt(0.5 + i / 1000.0, m_plateY).rgb());
            darkest = std::min(darkest, gray);
            lightest = std::max(lightest, gray);
        }
        return lightest - darkest;
    }

    qsizetype editedPhotos()
    {
        app.waitUntilSaved();
        return QDir(app.path("holiday")).entryList({"*.pixkiln.json"}).size();
    }

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(QDir().mkpath(app.path("holiday")));
        const QImage first = holidayPhoto();
        QVERIFY(first.save(photo(1), nullptr, 97));
        for (int number = 2; number <= otherPhotos + 1; ++number)
            QVERIFY(first.scaledToWidth(300 + 3 * number).save(photo(number), nullptr, 97));
        app.start();
        app.trigger("sidecars"); // On, as it is for users.
    }

    void openAFolder()
    {
        app.answerFiles({app.path("holiday")});
        app.click("welcome.openFolder");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.text("filmstrip.summary"), "1 of 31");

        app.click("filmstrip.next");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.openFile(), photo(2));
        app.clickRow("filmstrip", 0);
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.openFile(), photo(1));
    }

    void straightenAndCrop()
    {
        app.click("toolBar.straighten");
        const double rise = 0.4 * 1.5 * std::tan(qDegreesToRadians(tiltDegrees));
        app.dragOnPicture({{0.1, 0.5 - rise}, {0.9, 0.5 + rise}});
        app.press("Return");
        QVERIFY(app.waitForPicture());
        for (const double x : {0.1, 0.9}) {
            QVERIFY(shownAt(x, 0.49).blue() > 150);
            QVERIFY(shownAt(x, 0.51).blue() < 100);
        }

        app.click("toolBar.crop");
        app.choose("toolOptions.aspect", "16 : 9");
        app.click("toolOptions.done");
        const QSize size = app.result().size();
        QVERIFY(size.width() > 2048 && std::abs(size.width() * 9 - size.height() * 16) <= 16);
        m_plateY = 0.5 + 300.0 / size.height();
    }

    void fixExposureAndWhiteBalance()
    {
        const int dark = shownAt(0.2, 0.8).green();
        app.addFilter("exposure");
        app.dragSlider("step2.stops.slider", 0.6);
        QVERIFY(app.waitForPicture());
        QVERIFY(shownAt(0.2, 0.8).green() > dark + 10);
        QVERIFY(castOf(shownAt(0.2, 0.8)) > 20);

        app.addFilter("White balance");
        app.pickColor("neutral", {0.2, 0.8});
        QVERIFY(app.waitForPicture());
        QVERIFY(castOf(shownAt(0.2, 0.8)) <= 3);
    }

    void darkenTheSky()
    {
        const QColor skyBefore = shownAt(0.2, 0.05), roadBefore = shownAt(0.2, 0.8);
        app.addFilter("exposure");
        app.setParameter("stops", -1);
        app.addMask("gradient");
        app.dragOnPicture({{0.8, 0.1}, {0.8, 0.5}});
        app.click("toolOptions.done");
        QVERIFY(app.waitForPicture());
        QVERIFY(shownAt(0.2, 0.05).green() < skyBefore.green() - 30);
        QVERIFY(std::abs(shownAt(0.2, 0.8).green() - roadBefore.green()) <= 1);
    }

    void blurTheLicensePlate()
    {
        QVERIFY(plateContrast() > 150);
        app.addFilter("gaussian-blur");
        app.setParameter("sigma", 25);
        app.addMask("brush");
        app.enter("toolOptions.size.value", "16");
        app.dragOnPicture({{0.42, m_plateY}, {0.58, m_plateY}});
        app.click("toolOptions.done");
        QVERIFY(app.waitForPicture());
        QVERIFY(plateContrast() < 25);
        QVERIFY2(shownAt(0.1, 0.49).blue() > shownAt(0.1, 0.51).blue() + 60, "the horizon must stay sharp");
    }

    void compareWithTheOriginal()
    {
        app.click("toolBar.viewSplit");
        QVERIFY(app.waitForPicture());
        QVERIFY(std::abs(shownAt(0.1, 0.51).red() - road.red()) <= 3);
        QVERIFY(std::abs(shownAt(0.1, 0.49).blue() - sky.blue()) <= 3);
        QVERIFY(castOf(shownAt(0.9, 0.8)) <= 3);
        app.click("toolBar.viewAfter");
    }

    void copyTheLookToThirtyOthers()
    {
        app.click("filmstrip.copyEdits");
        app.clickRow("filmstrip", otherPhotos, Qt::ShiftModifier);
        app.click("filmstrip.pasteEdits");
        const auto *steps = qobject_cast<QListWidget *>(app.widget("pasteEdits.steps"));
        QVERIFY(steps);
        QList<bool> ticked;
        for (int i = 0; i < steps->count(); ++i)
            ticked.append(steps->item(i)->checkState() == Qt::Checked);
        QCOMPARE(ticked, QList<bool>({false, false, true, true, false, false}));
        app.click("pasteEdits.accept");
        QCOMPARE(editedPhotos(), otherPhotos + 1);
        QCOMPARE(app.stepNames().size(), 6);

        app.press("Ctrl+Z");
        QCOMPARE(editedPhotos(), 1);
        app.press("Ctrl+Shift+Z");
        QCOMPARE(editedPhotos(), otherPhotos + 1);
    }

    void exportThemForTheWeb()
    {
        app.click("toolBar.export");
        app.choose("export.preset", "Web");
        // The export may be over before the click returns.
        ShowWatcher progress(app.widget("window")->findChild<QWidget *>("status.progress"));
        app.click("export.accept");
        QCOMPARE(app.waitForExport().size(), otherPhotos + 1);
        QVERIFY(progress.wasShown);
        QVERIFY2(app.message("export").startsWith("Exported 31 pictures"), qPrintable(app.message("export")));

        QCOMPARE(QImage(app.path("Exported/IMG_1.jpg")).width(), 2048);
        for (int number = 2; number <= otherPhotos + 1; ++number) {
            const QImage exported(app.path(QStringLiteral("Exported/IMG_%1.jpg").arg(number)));
            QCOMPARE(exported.width(), 300 + 3 * number);
            const QColor color = exported.pixelColor(30, exported.height() - 30);
            QVERIFY(castOf(color) <= 6 && color.green() > road.green() + 10);
        }
    }

    void comeBackAndChangeOneSlider()
    {
        const QJsonObject edit = app.recipe();
        app.start();
        app.click("welcome.recent0");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.recipe(), edit);

        const int before = shownAt(0.2, 0.05).green();
        app.selectStep(4);
        app.enter("step4.stops.value", "-0,25");
        QVERIFY(app.waitForPicture());
        QVERIFY(shownAt(0.2, 0.05).green() > before + 20);

        app.waitUntilSaved();
        QFile sidecar(photo(1) + ".pixkiln.json");
        QVERIFY(sidecar.open(QIODevice::ReadOnly));
        QCOMPARE(QJsonDocument::fromJson(sidecar.readAll())["steps"][4]["values"]["stops"].toDouble(), -0.25);
    }
};

QTEST_MAIN(HolidayJobTest)
#include "tst_holidayjob.moc"
