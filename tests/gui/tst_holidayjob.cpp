// A photographer's whole job, by pointing and clicking. The stages build on one another.

#include "gui/windowdriver.h"

#include <QApplication>
#include <QLabel>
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

class HolidayJobTest : public QObject
{
    Q_OBJECT

    test::WindowDriver app;
    QPointF m_plate; ///< As fractions of the result.

    QString photo(int number) const { return app.path(QStringLiteral("holiday/IMG_%1.jpg").arg(number)); }
    void addMask(int step, const QString &shape)
    {
        const QString button = QStringLiteral("step%1.mask.add").arg(step);
        // The button's menu runs an event loop of its own.
        QTimer picker;
        picker.callOnTimeout([&] {
            if (QApplication::activePopupWidget())
                app.clickMenuItem(button + u'.' + shape);
        });
        picker.start();
        app.click(button);
    }
    /// How far apart the darkest and the lightest pixel are, along a line through the license plate.
    int plateContrast()
    {
        const QRect line(app.onCanvas(m_plate.x() - 0.02, m_plate.y()), app.onCanvas(m_plate.x() + 0.02, m_plate.y()));
        const QImage shown = app.canvas().grab(line).toImage();
        int darkest = 255, lightest = 0;
        for (int x = 0; x < shown.width(); ++x) {
            darkest = std::min(darkest, qGray(shown.pixel(x, 0)));
            lightest = std::max(lightest, qGray(shown.pixel(x, 0)));
        }
        return lightest - darkest;
    }

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(QDir().mkpath(app.path("holiday")));
        const QImage first = holidayPhoto();
        QVERIFY(first.save(photo(1), nullptr, 97));
        for (int number = 2; number <= otherPhotos + 1; ++number)
            QVERIFY(first.scaledToWidth(300 + 3 * number).save(photo(number), nullptr, 97));
    }

    void openAFolder()
    {
        app.start();
        app.prompts().answers = {app.path("holiday")};
        app.click("welcome.openFolder");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.find<QLabel>("filmstrip.summary").text(), "1 of 31");

        app.click("filmstrip.next");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.workspace().path(), photo(2));
        auto &filmstrip = app.find<QListView>("filmstrip");
        app.click(*filmstrip.viewport(), filmstrip.visualRect(filmstrip.model()->index(0, 0)).center());
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.workspace().path(), photo(1));
    }

    void straightenAndCrop()
    {
        app.click("toolBar.straighten");
        QVERIFY(app.waitForPicture());
        const double rise = 0.4 * 1.5 * std::tan(qDegreesToRadians(tiltDegrees));
        app.drag(app.canvas(), app.onCanvas(0.1, 0.5 - rise), app.onCanvas(0.9, 0.5 + rise));
        app.press("Return");
        QVERIFY(app.waitForPicture());
        for (const double x : {0.1, 0.9}) {
            QVERIFY(app.shownAt(x, 0.49).blue() > 150);
            QVERIFY(app.shownAt(x, 0.51).blue() < 100);
        }

        app.click("toolBar.crop");
        app.choose("toolOptions.aspect", "16 : 9");
        app.click("toolOptions.done");
        QVERIFY(app.waitForPicture());
        const QSize size = app.document().geometry().size;
        QVERIFY(std::abs(size.width() * 9 - size.height() * 16) <= 16);
        m_plate = {0.5, 0.5 + 300.0 / size.height()};
    }

    void fixExposureAndWhiteBalance()
    {
        const int dark = app.shownAt(0.2, 0.8).green();
        app.addFilter("exposure");
        QWidget &slider = app.find("step2.stops.slider");
        app.drag(slider, slider.rect().center(), slider.rect().center() + QPoint(slider.width() / 10, 0));
        QVERIFY(app.waitForPicture());
        QVERIFY(app.shownAt(0.2, 0.8).green() > dark + 10);
        QVERIFY(castOf(app.shownAt(0.2, 0.8)) > 20);

        app.addFilter("white balance");
        app.click("step3.neutral.eyedropper");
        QVERIFY(app.waitForPicture());
        app.click(app.canvas(), app.onCanvas(0.2, 0.8));
        QVERIFY(app.waitUntil([&] { return !app.findShown("toolOptions"); }));
        QVERIFY(app.waitForPicture());
        QVERIFY(castOf(app.shownAt(0.2, 0.8)) <= 3);
    }

    void darkenTheSky()
    {
        const QColor skyBefore = app.shownAt(0.2, 0.05), roadBefore = app.shownAt(0.2, 0.8);
        app.addFilter("exposure");
        app.enter("step4.stops.value", "-1");
        addMask(4, "gradient");
        QVERIFY(app.waitForPicture());
        app.drag(app.canvas(), app.onCanvas(0.8, 0.1), app.onCanvas(0.8, 0.5));
        app.click("toolOptions.done");
        QVERIFY(app.waitForPicture());
        QVERIFY(app.shownAt(0.2, 0.05).green() < skyBefore.green() - 30);
        QVERIFY(std::abs(app.shownAt(0.2, 0.8).green() - roadBefore.green()) <= 1);
    }

    void blurTheLicensePlate()
    {
        QVERIFY(plateContrast() > 150);
        app.addFilter("gaussian");
        app.enter("step5.sigma.value", "25");
        addMask(5, "brush");
        app.enter("toolOptions.size.value", "16");
        QVERIFY(app.waitForPicture());
        app.drag(app.canvas(), app.onCanvas(0.42, m_plate.y()), app.onCanvas(0.58, m_plate.y()));
        app.click("toolOptions.done");
        QVERIFY(app.waitForPicture());
        QVERIFY(plateContrast() < 25);
        QVERIFY2(app.shownAt(0.1, 0.49).blue() > app.shownAt(0.1, 0.51).blue() + 60, "the horizon must stay sharp");
    }

    void compareWithTheOriginal()
    {
        app.click("toolBar.viewSplit");
        QVERIFY(app.waitForPicture());
        QVERIFY(std::abs(app.shownAt(0.1, 0.51).red() - road.red()) <= 3);
        QVERIFY(std::abs(app.shownAt(0.1, 0.49).blue() - sky.blue()) <= 3);
        QVERIFY(castOf(app.shownAt(0.9, 0.8)) <= 3);
        app.click("toolBar.viewAfter");
    }

    void copyTheLookToThirtyOthers()
    {
        app.click("filmstrip.copyEdits");
        app.press("F6");
        app.press("Ctrl+A");
        app.click("filmstrip.pasteEdits");
        const auto &steps = app.find<QListWidget>("pasteEdits.steps");
        QList<bool> ticked;
        for (int i = 0; i < steps.count(); ++i)
            ticked.append(steps.item(i)->checkState() == Qt::Checked);
        QCOMPARE(ticked, QList<bool>({false, false, true, true, false, false}));
        app.click("pasteEdits.accept");

        const auto editedPhotos = [&] {
            return app.waitUntil([&] { return !app.workspace().isSaving(); })
                       ? QDir(app.path("holiday")).entryList({"*.pixkiln.json"}).size()
                       : -1;
        };
        QCOMPARE(editedPhotos(), otherPhotos + 1);
        QCOMPARE(app.document().stepCount(), 6);
        app.press("Ctrl+Z");
        QCOMPARE(editedPhotos(), 1);
        app.press("Ctrl+Shift+Z");
        QCOMPARE(editedPhotos(), otherPhotos + 1);
    }

    void exportThemForTheWeb()
    {
        app.click("toolBar.export");
        app.choose("export.preset", "Web");
        app.click("export.accept");
        QVERIFY(app.findShown("status.progress"));
        QVERIFY(app.waitUntil([&] { return !app.message("export").isEmpty(); }));
        QVERIFY2(app.message("export").startsWith("Exported 31 pictures"), qPrintable(app.message("export")));

        QCOMPARE(QImage(app.path("holiday/Exported/IMG_1.jpg")).width(), 2048);
        for (int number = 2; number <= otherPhotos + 1; ++number) {
            const QImage exported(app.path(QStringLiteral("holiday/Exported/IMG_%1.jpg").arg(number)));
            QCOMPARE(exported.width(), 300 + 3 * number);
            const QColor color = exported.pixelColor(30, exported.height() - 30);
            QVERIFY(castOf(color) <= 6 && color.green() > road.green() + 10);
        }
    }

    void comeBackAndChangeOneSlider()
    {
        const Recipe edit = app.document().recipe();
        app.start();
        app.click("welcome.recent0");
        QVERIFY(app.waitForPicture());
        QVERIFY(app.document().recipe() == edit);

        const int before = app.shownAt(0.2, 0.05).green();
        auto &steps = app.find<QListView>("steps.list");
        app.click(*steps.viewport(), steps.visualRect(steps.model()->index(4, 0)).center());
        app.enter("step4.stops.value", "-0,25");
        QVERIFY(app.waitForPicture());
        QVERIFY(app.shownAt(0.2, 0.05).green() > before + 20);
        QVERIFY(app.waitUntil([&] { return !app.workspace().isSaving(); }));
        const Recipe saved = app.workspace().edits()->load(photo(1)).get().value_or(Recipe());
        QCOMPARE(saved.steps.value(4).values.value("stops").toDouble(), -0.25);
    }
};

QTEST_MAIN(HolidayJobTest)
#include "tst_holidayjob.moc"
