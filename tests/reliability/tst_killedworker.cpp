// The editor's workers are killed 200 times, at random moments of drags and exports, and the user never notices.

#include "support/children.h"

#include <pixkiln/testkit.h>

#include <QDir>
#include <QJsonArray>
#include <QRandomGenerator>
#include <QTest>

#include <thread>

using namespace pixkiln;

class TestKilledWorker : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void editAndExportsSurvive()
    {
        testkit::Driver app;
        QImage photo(1200, 800, QImage::Format_RGB32);
        for (int y = 0; y < photo.height(); ++y)
            for (int x = 0; x < photo.width(); ++x)
                photo.setPixel(x, y, qRgb(x / 5, y / 4, (x ^ y) & 255));
        QVERIFY(photo.save(app.path("photo.png")));
        app.start({app.path("photo.png")});
        app.addFilter("gaussian-blur");
        app.addFilter("saturation");
        QVERIFY(app.waitForPicture());

        QRandomGenerator random(8);
        for (int round = 0, kills = 0; kills < 200; ++round) {
            QVERIFY2(round < 2000, "no worker is found to kill");
            const bool exports = round % 5 == 4;
            const QString output = app.path(QString("out%1.png").arg(round));
            {
                // The delay picks the moment; nothing is waited for with it.
                const std::jthread killer([&, delay = random.bounded(exports ? 250'000 : 40'000)] {
                    std::this_thread::sleep_for(std::chrono::microseconds(delay));
                    kills += test::killWorkers();
                });
                QVERIFY(exports ? app.exportPicture(output)
                                : app.dragSlider("step1.amount.slider", 0.55 + 0.1 * (round % 4)));
            }
            QVERIFY(app.waitForPicture());
            QCOMPARE(app.recipe()["steps"].toArray().size(), 2);
            if (exports)
                QVERIFY(app.compare(QImage(output), app.result(), 0));
        }
    }
};

QTEST_MAIN(TestKilledWorker)
#include "tst_killedworker.moc"
