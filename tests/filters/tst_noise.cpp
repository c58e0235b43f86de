// Noise reduction, and the sharpening that follows it.

#include "formulas.h"
#include "support/photos.h"

#include <random>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

/// Independent in each channel, with a deviation of 1.
Picture whiteNoise(QSize size, unsigned seed)
{
    std::mt19937 engine(seed);
    std::normal_distribution<double> normal;
    return {size, [&](int, int) { return Color{normal(engine), normal(engine), normal(engine)}; }};
}

/// `deviation` gives the noise for a value.
Image withNoise(const Picture &clean, const Picture &noise, const std::function<double(double)> &deviation)
{
    return Picture(clean.size(),
                   [&](int x, int y) {
                       Color color = clean.at(x, y);
                       for (const auto channel : channels)
                           color.*channel += deviation(color.*channel) * noise.at(x, y).*channel;
                       return color;
                   })
        .toImage();
}

/// From 0.3 to 0.7, around the column 32.
Picture softEdge()
{
    return blurred({{64, 16}, [](int x, int) { return x < 32 ? Color{0.3, 0.3, 0.3} : Color{0.7, 0.7, 0.7}; }}, 1.2);
}

} // namespace

class TestNoise : public QObject
{
    Q_OBJECT

    Rig m_rig;

private Q_SLOTS:
    void defaultsCleanTheKodakPhotos()
    {
        PK_NEEDS_CORPUS();
        double mean = 0;
        for (int number = 1; number <= 24; ++number) {
            const Picture clean = kodakPhoto(number);
            const Image noisy = withNoise(clean, whiteNoise(clean.size(), number), [](double) { return 25. / 255; });
            PK_GET(result, m_rig.apply(noisy, {"noise-reduction"}));
            mean += psnr(result, clean) / 24;
        }
        qInfo() << mean << "dB";
        QVERIFY(mean >= 31);
    }

    void blotchesThatGrowWithTheSignalGo()
    {
        const Picture clean({384, 256}, [](int x, int y) {
            const double level = 0.1 + 0.7 * x / 384;
            return (y / 64) % 2 ? Color{level, level, level} : Color{level, 0.7 * level, 0.5 * level};
        });
        const Image noisy =
            withNoise(clean, whiteNoise(clean.size(), 1).gaussian(1), [](double v) { return 0.2 * std::sqrt(v); });
        PK_GET(result, m_rig.apply(noisy, {"noise-reduction"}));
        qInfo() << psnr(noisy, clean) << "to" << psnr(result, clean) << "dB";
        QVERIFY(psnr(result, clean) > psnr(noisy, clean) + 6);
    }

    void cleanPhotoIsLeftNearlyAlone()
    {
        PK_NEEDS_CORPUS();
        const Picture clean = kodakPhoto(23);
        PK_GET(result, m_rig.apply(clean.toImage(), {"noise-reduction"}));
        QVERIFY2(psnr(result, clean) > 40, qPrintable(QString::number(psnr(result, clean))));
    }

    void luminanceAndColorAreSeparate()
    {
        const Picture clean = filled({0.5, 0.5, 0.5}, {128, 128});
        const Image noisy = withNoise(clean, whiteNoise(clean.size(), 1), [](double) { return 0.05; });
        const auto grain = [](const Color &c) { return std::abs((c.r + c.g + c.b) / 3 - 0.5); };
        const auto tinge = [](const Color &c) { return std::abs(c.r - c.b); };
        PK_GET(grainy, m_rig.apply(noisy, {"noise-reduction:luminance=0"}));
        QVERIFY(meanOf(grainy, grain) > 0.95 * meanOf(noisy, grain)
                && meanOf(grainy, tinge) < meanOf(noisy, tinge) / 4);
        PK_GET(tinged, m_rig.apply(noisy, {"noise-reduction:color=0"}));
        QVERIFY(meanOf(tinged, tinge) > 0.95 * meanOf(noisy, tinge)
                && meanOf(tinged, grain) < meanOf(noisy, grain) / 4);
    }

    void sharpeningSteepensAnEdgeAndDetailLetsItOvershoot()
    {
        const Picture soft = softEdge();
        const auto overshoot = [](const Image &image) {
            double highest = 0;
            for (int x = 0; x < image.width(); ++x)
                highest = std::max(highest, image.pixel(x, 8).r);
            return highest - 0.7;
        };
        PK_GET(calm, m_rig.apply(soft.toImage(Depth::Float), {"sharpening:amount=3,detail=0"}));
        QVERIFY(calm.pixel(32, 8).r - calm.pixel(31, 8).r > 1.5 * (soft.at(32, 8).r - soft.at(31, 8).r));
        QVERIFY(overshoot(calm) < 3. / 255);
        PK_GET(crisp, m_rig.apply(soft.toImage(Depth::Float), {"sharpening:amount=3,detail=1"}));
        QVERIFY(overshoot(crisp) > 10. / 255);
    }

    void maskingSparesGrainButNotEdges()
    {
        const Picture soft = softEdge();
        const Image noisy = withNoise(soft, whiteNoise(soft.size(), 1), [](double) { return 0.02; });
        PK_GET(all, m_rig.apply(noisy, {"sharpening:amount=2"}));
        PK_GET(masked, m_rig.apply(noisy, {"sharpening:amount=2,masking=1"}));
        double grainChange = 0;
        for (int x = 0; x < 20; ++x) {
            QCOMPARE(masked.pixel(x, 8), noisy.pixel(x, 8));
            grainChange += std::abs(all.pixel(x, 8).r - noisy.pixel(x, 8).r) / 20;
        }
        QVERIFY(grainChange > 2. / 255);
        QCOMPARE(masked.pixel(32, 8), all.pixel(32, 8));
    }
};

QTEST_GUILESS_MAIN(TestNoise)
#include "tst_noise.moc"
