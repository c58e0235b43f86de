// However the engine chooses to run a recipe, the picture is the same.

#include "reliability/faults.h"
#include "support/reference.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;
using Category = Timing::Category;

namespace {

QList<QList<int>> stepsOf(const Timings &timings, Category category)
{
    const Recipe numbered = withIds({.steps = QList<Step>(8)});
    QList<QList<int>> steps;
    for (const Timing &timing : summarized(timings))
        if (timing.category == category && !timing.steps.isEmpty())
            steps << stepIndexes(numbered, timing.steps);
    return steps;
}

} // namespace

class TestEngine : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void emptyRecipeReturnsEveryBit()
    {
        for (const Depth depth : {Depth::Bits8, Depth::Bits16, Depth::Float}) {
            for (const bool discrete : {false, true}) {
                const Image source = testPicture({301, 53}, depth, Alpha::Varied, 3);
                RenderRequest request = m_rig.request(source, {"exposure", "gaussian-blur:sigma=0"});
                request.tuning.asDiscreteGpu = discrete;
                PK_GET(result, m_rig.render(request));
                for (int y = 0; y < source.height(); ++y)
                    QCOMPARE(memcmp(result.row(y), source.row(y), size_t(source.width()) * bytesPerPixel(depth)), 0);
            }
        }
    }

    void everyWayGivesTheSamePicture_data()
    {
        QTest::addColumn<QStringList>("steps");
        QTest::newRow("points") << QStringList{"exposure:stops=0.7", "gamma:gamma=1.2", "saturation:amount=1.4",
                                               "vignette", "invert"};
        QTest::newRow("neighbors") << QStringList{"saturation:amount=0.5", "unsharp-mask", "emboss:opacity=0.5",
                                                  "sharpen", "gaussian-blur:sigma=9"};
        QTest::newRow("geometry") << QStringList{"rotate:angle=20", "crop:x=30,y=20,width=180", "swirl",
                                                 "resize:width=150", "vignette"};
    }

    void everyWayGivesTheSamePicture()
    {
        QFETCH(QStringList, steps);
        const RenderRequest plain = m_rig.request(testPicture({203, 141}, Depth::Bits8, Alpha::Varied, 2), steps);
        PK_GET(expected, m_rig.render(plain));
        const std::pair<const char *, Tuning> ways[] = {{"unfused", {.fuse = false}},
                                                        {"tiled", {.tileSide = 31}},
                                                        {"as a GPU", {.tileSide = 90, .asDiscreteGpu = true}}};
        for (const auto &[name, tuning] : ways) {
            RenderRequest request = plain;
            request.tuning = tuning;
            PK_GET(result, m_rig.render(request));
            const Difference gap = difference(result, expected);
            QVERIFY2(gap.most <= 1.001, name + (": " + gap.text()));
        }

        PK_GET(again, m_rig.render(plain));
        QCOMPARE(memcmp(again.row(0), expected.row(0), again.stride() * again.height()), 0);

        RenderRequest preview = plain;
        preview.interactive = true;
        for (const QRect region : {QRect(17, 23, 64, 41), QRect(20, 25, 30, 30), QRect(100, 0, 500, 500)}) {
            preview.region = region;
            PK_GET(part, m_rig.renderer.render(preview));
            QCOMPARE(part.region, region & QRect({}, expected.size()));
            const reference::Picture cut(part.region.size(),
                                         [&](int x, int y) { return expected.pixel(x + region.x(), y + region.y()); });
            PK_COMPARE_PICTURES(part.image, cut.toImage(), 1);
        }
    }

    void pictureBeyondTheLargestBufferIsTiled()
    {
        RenderRequest request =
            m_rig.request(testPicture({400, 300}), {"saturation:amount=0.5", "gaussian-blur:sigma=3"});
        PK_GET(expected, m_rig.render(request));
        request.source = testPicture({400, 300});
        request.tuning.allocationBytes = 200'000;
        PK_GET(tiled, m_rig.renderer.render(request));
        PK_COMPARE_PICTURES(tiled.image, expected, 1);
        QVERIFY(std::ranges::count(tiled.timings, Category::Upload, &Timing::category) > 4);

        request.recipe = m_rig.request(request.source, {"invert", "swirl"}).recipe;
        const Result<Image> refused = m_rig.render(request);
        QVERIFY(!refused);
        QCOMPARE(refused.error().kind, Error::Kind::Limit);
    }

    void pointStepsShareOneKernel()
    {
        const QStringList steps{"saturation:amount=0.5", "exposure", "vignette", "invert"};
        PK_GET(result, m_rig.renderer.render(m_rig.request(testPicture({64, 64}), steps)));
        QCOMPARE(stepsOf(result.timings, Category::Kernel), (QList<QList<int>>{{0, 2, 3}}));
        QVERIFY(totalMs(result.timings, Category::Kernel) > 0);
    }

    void sourceIsUploadedOnce()
    {
        RenderRequest request = m_rig.request(testPicture({64, 64}), {"invert"});
        request.tuning.asDiscreteGpu = true;
        for (const int uploads : {1, 0}) {
            PK_GET(result, m_rig.renderer.render(request));
            QCOMPARE(std::ranges::count(result.timings, Category::Upload, &Timing::category), uploads);
            QCOMPARE(std::ranges::count(result.timings, Category::Download, &Timing::category), 1);
        }
    }

    void previewRunsOnlyWhatChanged()
    {
        RenderRequest request =
            m_rig.request(testPicture({200, 100}), {"exposure:stops=1", "gaussian-blur:sigma=3", "vignette"});
        request.scale = 0.5;
        request.interactive = true;
        const auto afterSetting = [&](int step, const char *name, double value) {
            request.recipe.steps[step].values[name] = value;
            return m_rig.renderer.render(request);
        };
        // An export builds the fused programs, so that the previews do not switch to them halfway.
        request.interactive = false;
        PK_VERIFY(m_rig.render(request));
        request.interactive = true;
        PK_VERIFY(m_rig.render(request));

        PK_GET(late, afterSetting(2, "amount", 0.9));
        QCOMPARE(stepsOf(late.timings, Category::Kernel), QList<QList<int>>{{2}});
        QCOMPARE(stepsOf(late.timings, Category::Compile).size(), 0);
        PK_GET(early, afterSetting(0, "stops", -1));
        QCOMPARE(stepsOf(early.timings, Category::Kernel), (QList<QList<int>>{{0}, {1}, {2}}));
        request.interactive = false;
        PK_GET(fresh, m_rig.render(request));
        PK_COMPARE_PICTURES(early.image, fresh, 0);
    }

    void resultIsNotOverwrittenWhileItIsHeld()
    {
        const Image source = testPicture({40, 40});
        PK_GET(first, m_rig.apply(source, {}));
        PK_GET(inverted, m_rig.apply(first, {"invert"}));
        PK_GET(back, m_rig.apply(inverted, {"invert"}));
        PK_COMPARE_PICTURES(first, source, 0);
        PK_COMPARE_PICTURES(back, source, 0);
    }

    void colorsAndLightFollowThePicturesSpace()
    {
        Image source = reference::Picture({1, 1}, [](int, int) {
                           return Color{0.25, 0.5, 0.125};
                       }).toImage(Depth::Float);
        source.setColorSpace(
            {"Adobe RGB",
             TransferCurve::power(563. / 256),
             {{0.6097559, 0.2052401, 0.1492240, 0.3111242, 0.6256560, 0.0632197, 0.0194811, 0.0608902, 0.7448387}}});
        PK_GET(brighter, m_rig.apply(source, {"exposure:stops=1"}));
        QVERIFY(std::abs(brighter.pixel(0, 0).g - 0.5 * std::pow(2, 256. / 563)) < 1e-5);
        // sRGB's green is 144, 255, 60 in Adobe RGB.
        PK_GET(green, m_rig.apply(source, {"fill:color=#00ff00"}));
        QCOMPARE(green.pixel(0, 0).toText(), "#90ff3c");
    }

    void programsAreCachedOnDiskAndSurviveDamage()
    {
        const QTemporaryDir cache;
        const Variable variable("XDG_CACHE_HOME", cache.path());
        const auto compiles = [] {
            Rig rig;
            return stepsOf(rig.renderer.render(rig.request(testPicture({8, 8}), {"invert"})).value().timings,
                           Category::Compile)
                .size();
        };
        QCOMPARE(compiles(), 1);
        QCOMPARE(compiles(), 0);
        for (const QFileInfo &file : QDir(cache.filePath("pixkiln/kernels/built-in")).entryInfoList(QDir::Files))
            QVERIFY(QFile::resize(file.filePath(), file.size() / 2));
        QCOMPARE(compiles(), 1);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestEngine)
#include "tst_engine.moc"
