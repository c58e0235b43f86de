// The filters that resize or clean up a picture by its content.

#include "drawnpictures.h"

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

class TestContentAware : public QObject
{
    Q_OBJECT

    Rig m_rig;

private Q_SLOTS:
    void documentScanRemovesShadowsAndKeepsInk()
    {
        const QRect logo(140, 20, 36, 36);
        const auto isInk = [](int x, int y) { return y > 70 && y % 12 < 2 && x % 9 < 6; };
        const Image photo = drawn({200, 160}, [&](int x, int y) {
            const Color page = logo.contains(x, y) ? red : grayOf(isInk(x, y) ? 0.2 : 1);
            const double light = (0.7 + x / 1000.) * (1 - 0.4 * ease(30, 60, x) * ease(110, 80, x));
            return Color{page.r * light, page.g * light * 0.93, page.b * light * 0.8, 1};
        });
        PK_GET(result, m_rig.apply(photo, {"document-scan"}));
        for (int y = 66; y < 160; ++y)
            for (int x = 0; x < 200; ++x)
                QCOMPARE_LT(levelsBetween(result.pixel(x, y), grayOf(isInk(x, y) ? 0 : 1)), 15);
        const Color kept = result.pixel(158, 38);
        QCOMPARE_GT(kept.r, kept.g + 0.6);
        PK_GET(plain, m_rig.apply(photo, {"document-scan:mode=black-and-white"}));
        QCOMPARE_LT(levelsBetween(plain.pixel(158, 38), grayOf(0)), 1);
    }

    void enlargeComesCloserToTheTruthThanResize()
    {
        const Image truth = disc(), small = Picture(truth).averagedTo({50, 40}).toImage(Depth::Float);
        PK_GET(enlarged, m_rig.apply(small, {"enlarge:factor=4"}));
        PK_GET(resized, m_rig.apply(small, {"resize:width=200"}));
        QCOMPARE_LT(difference(enlarged, truth).mean, 0.8 * difference(resized, truth).mean);
    }

    void contentAwareResizeKeepsTheSubjectRound_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<QSize>("size");
        QTest::newRow("narrower") << "width=60" << QSize(180, 200);
        QTest::newRow("wider") << "width=150" << QSize(450, 200);
        QTest::newRow("lower and wider") << "width=120,height=70" << QSize(360, 140);
    }

    void contentAwareResizeKeepsTheSubjectRound()
    {
        QFETCH(QString, values);
        QFETCH(QSize, size);
        Noise noise;
        const Image sea = drawn({300, 200}, [&](int x, int y) {
            const Color water = eachChannel(blue, [&](double v) { return v + 0.1 * noise(); });
            return mixed(water, red, coverage(25 - std::hypot(x - 100, y - 90)));
        });
        PK_GET(result, m_rig.apply(sea, {"content-aware-resize:" + values}));
        QCOMPARE(result.size(), size);
        QRect subject;
        for (int y = 0; y < result.height(); ++y)
            for (int x = 0; x < result.width(); ++x)
                subject |= result.pixel(x, y).r > 0.55 ? QRect(x, y, 1, 1) : QRect();
        QCOMPARE_LE(std::abs(subject.width() - 50), 3);
        QCOMPARE_LE(std::abs(subject.height() - 50), 3);
    }

    void contentAwareResizeKeepsAProtectedAreaAndLosesNothing()
    {
        PK_GET(result,
               m_rig.apply(ramps({300, 200}), {"content-aware-resize:width=50,protect=true,area=[0.7,0,0.2,1]"}));
        const auto columnsUpTo = [&](double source) {
            return 150 * meanIn({0, 100, 150, 1}, [&](int x, int y) { return result.pixel(x, y).r < source; });
        };
        QCOMPARE_LE(std::abs(columnsUpTo(0.9) - columnsUpTo(0.7) - 60), 1.5);
        QCOMPARE_LT(result.pixel(0, 100).r, 0.02);
        QCOMPARE_GT(result.pixel(149, 100).r, 0.98);
    }
};

QTEST_GUILESS_MAIN(TestContentAware)
#include "tst_contentaware.moc"
