// However the engine goes about a stack, the picture is the same.

#include "authoring/trials.h"
#include "support/rig.h"

#include <QRandomGenerator>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestRandomStacks : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void fusedEqualsUnfusedAndTiledEqualsWhole_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 12; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void fusedEqualsUnfusedAndTiledEqualsWhole()
    {
        QFETCH(int, seed);
        // Those without a threshold for a rounding error to flip.
        static const QStringList ids{"exposure",     "gamma",  "curves", "saturation",    "channel-mixer",
                                     "vignette",     "invert", "levels", "gaussian-blur", "box-blur",
                                     "unsharp-mask", "emboss", "median", "dilate",        "rotate",
                                     "flip",         "swirl",  "wave",   "sharpen",       "shadows-highlights"};
        QRandomGenerator random(seed);
        RenderRequest request =
            m_rig.request(testPicture({40 + random.bounded(90), 30 + random.bounded(60)}, Depth(random.bounded(3)),
                                      Alpha(random.bounded(2)), random.bounded(3)),
                          {});
        QStringList chosen;
        for (int count = 2 + random.bounded(4); count > 0; --count) {
            Step step = exampleStep(*request.filters[ids[random.bounded(ids.size())]]);
            if (random.bounded(4) == 0)
                step.opacity = 0.6, step.blend = Blend::Multiply;
            request.recipe.steps << step;
            chosen << step.filter;
        }
        PK_GET(expected, m_rig.render(request));
        for (const Tuning &tuning : {Tuning{.fuse = false}, Tuning{.tileSide = 11 + random.bounded(30)}}) {
            request.tuning = tuning;
            PK_GET(result, m_rig.render(request));
            const Distance gap = distanceBetween(result, expected);
            QVERIFY2(gap.most <= 1.001, qPrintable(chosen.join(' ') + ": " + QString::number(gap.most)));
        }
    }

    void twoHundredStepsWork()
    {
        QStringList steps;
        for (int i = 0; i < 50; ++i)
            steps << "invert"
                  << "flip"
                  << "invert"
                  << "flip";
        const Image source = testPicture({64, 48});
        PK_GET(result, m_rig.apply(source, steps));
        PK_COMPARE_PICTURES(result, source, 0);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestRandomStacks)
#include "tst_randomstacks.moc"
