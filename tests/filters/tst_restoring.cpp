// The filters that mend skin, detail, fringes, compression and blur.

#include "darkroomrig.h"

#include <QBuffer>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

/// As libjpeg saves it and reads it back.
Picture compressed(const Picture &picture, int quality)
{
    const Image bytes = picture.toImage();
    QBuffer file;
    QImage(bytes.row(0), bytes.width(), bytes.height(), bytes.stride(), QImage::Format_RGB32)
        .save(&file, "JPEG", quality);
    const QImage read = QImage::fromData(file.data());
    return {read.size(), [&](int x, int y) {
                const QColor color = read.pixelColor(x, y);
                return Color{color.redF(), color.greenF(), color.blueF()};
            }};
}

/// Each pixel is the weighted mean of those up to six away.
Picture convolved(const Picture &picture, const std::function<double(int dx, int dy)> &weight)
{
    return {picture.size(), [&](int x, int y) {
                Color sum{0, 0, 0, 0};
                for (int dy = -6; dy <= 6; ++dy)
                    for (int dx = -6; dx <= 6; ++dx)
                        sum = sum + picture.at(x + dx, y + dy) * weight(dx, dy);
                return sum * (1 / sum.a);
            }};
}

} // namespace

class TestRestoring : public DarkroomRig
{
    Q_OBJECT

private Q_SLOTS:
    void skinLosesItsBlotchesAndKeepsItsPores_data()
    {
        QTest::addColumn<QColor>("color");
        QTest::addColumn<bool>("isSkin");
        QTest::newRow("light skin") << QColor(228, 184, 160) << true;
        QTest::newRow("dark skin") << QColor(96, 60, 42) << true;
        QTest::newRow("red cloth") << QColor(190, 30, 40) << false;
        QTest::newRow("sky") << QColor(110, 150, 210) << false;
    }

    void skinLosesItsBlotchesAndKeepsItsPores()
    {
        QFETCH(QColor, color);
        QFETCH(bool, isSkin);
        const Picture patch({400, 400}, [&](int x, int) {
            const double shade = 1 + 0.015 * std::sin(2 * M_PI * x / 4) + 0.03 * std::sin(2 * M_PI * x / 25);
            return opaque(Color{color.redF(), color.greenF(), color.blueF()} * shade);
        });
        PK_GET(result, apply(patch, "skin-smoothing:amount=1,size=4,pores=1"));
        QCOMPARE_GT(amplitudeIn(result, 4) / amplitudeIn(patch, 4), 0.95);
        const double blotches = amplitudeIn(result, 25) / amplitudeIn(patch, 25);
        QVERIFY2(isSkin ? blotches < 0.35 : blotches > 0.99, qPrintable(QString::number(blotches)));
    }

    void skinKeepsItsShadingBesideAnEye()
    {
        const Picture face({400, 400}, [](int x, int y) {
            const bool isEye = std::hypot(x - 200, y - 200) < 30;
            return isEye ? grayOf(0.1) : opaque(Color{0.9, 0.72, 0.62} * (0.6 + x / 1000.));
        });
        PK_GET(result, apply(face, "skin-smoothing:amount=1,size=4,pores=1"));
        PK_COMPARE_PICTURES(result, face.toImage(Depth::Float), 2);
    }

    void eachBandOfTheEqualizerActsMostOnItsOwnSize()
    {
        const QStringList bands{"finest", "fine", "medium", "coarse", "coarsest"};
        const QList<double> periods{3, 10, 30, 90, 270};
        const Picture waves({1620, 4}, [&](int x, int) {
            double value = 0.5;
            for (const double period : periods)
                value += 0.005 * std::sin(2 * M_PI * x / period);
            return grayOf(value);
        });
        for (int band = 0; band < bands.size(); ++band) {
            PK_GET(result, apply(waves, "detail-equalizer:fine=0,medium=0,coarse=0", {{bands[band], 1}}));
            for (int size = 0; size < periods.size(); ++size) {
                const double gain = amplitudeIn(result, periods[size]) / 0.005;
                QVERIFY2(size == band ? gain > 2 : gain > 0.95 && gain < 1.45,
                         qPrintable(
                             QString("%1 gives period %2 the gain %3").arg(bands[band]).arg(periods[size]).arg(gain)));
            }
        }
    }

    void equalizerGivesAStrongEdgeOnlyAFaintHalo()
    {
        const Picture edge({400, 4}, [](int x, int) { return grayOf(x < 200 ? 0.15 : 0.85); });
        PK_GET(result, apply(edge, "detail-equalizer:fine=0,medium=1,coarse=0"));
        // The edge has 178 levels of contrast, and the band is three times as strong.
        PK_COMPARE_PICTURES(result, edge.toImage(Depth::Float), 10);
    }

    void defringeTakesThePurpleOffABranchButNotOffAFlower()
    {
        const Color bark{0.25, 0.2, 0.12}, purple{0.45, 0.2, 0.6};
        const Picture scene({160, 16}, [&](int x, int) {
            const int fromBranch = std::abs(x - 30);
            return x >= 90 || (fromBranch >= 8 && fromBranch < 11) ? purple : fromBranch < 8 ? bark : grayOf(1);
        });
        PK_GET(result, apply(scene, "defringe"));
        const Color fringe = result.pixel(39, 8);
        QCOMPARE_LT(gap(fringe, eachChannel(bark, [&](double v) { return v + gray(purple) - gray(bark); })), 5 * level);
        for (const int x : {30, 60, 90, 93, 140})
            QCOMPARE_LT(gap(result.pixel(x, 8), scene.at(x, 8)), 10 * level);
    }

    void jpegComesCloserToItsOriginalAtTheQualityThatAutoFinds()
    {
        PK_NEEDS_CORPUS();
        const Picture photo = middleOfPhoto(23);
        for (const int quality : {10, 35, 75}) {
            const Picture jpeg = compressed(photo, quality);
            PK_GET(values, pressAuto(jpeg, "jpeg-cleanup"));
            QCOMPARE_LE(std::abs(values["quality"].toInt() - quality), 2);
            PK_GET(result, apply(jpeg, "jpeg-cleanup", values));
            QCOMPARE_GT(psnr(result, photo, 10), psnr(jpeg, photo, 10) + 0.6);
        }
        PK_GET(values, pressAuto(photo, "jpeg-cleanup"));
        QCOMPARE_GE(values["quality"].toInt(), 90);
    }

    void jpegCleanupSmoothsBlocksAndKeepsAnEdge()
    {
        const Picture blocks({96, 32}, [](int x, int) { return grayOf((x < 64 ? 60 + 4 * (x / 8) : 220) * level); });
        PK_GET(result, apply(blocks, "jpeg-cleanup:quality=15"));
        for (int x = 1; x < 56; ++x)
            QCOMPARE_LT(gap(result.pixel(x, 16), result.pixel(x - 1, 16)), 1.5 * level);
        QCOMPARE_GT(gap(result.pixel(63, 16), result.pixel(64, 16)), 115 * level);
    }

    void deconvolutionUndoesEachKindOfBlur()
    {
        PK_NEEDS_CORPUS();
        const Picture photo = middleOfPhoto(5);
        const std::map<QString, std::function<double(int, int)>> blurs{
            {"blur=soft,radius=2", [](int dx, int dy) { return std::exp(-(dx * dx + dy * dy) / 2.); }},
            {"blur=focus,radius=3", [](int dx, int dy) { return std::hypot(dx, dy) <= 3; }},
            {"blur=motion,radius=5,angle=45", [](int dx, int dy) { return dx == dy && std::abs(dx) <= 3; }}};
        for (const auto &blur : blurs) {
            const Picture shot =
                inLinearLight(photo, [&](const Picture &light) { return convolved(light, blur.second); }).toImage();
            PK_GET(result, apply(shot, "deconvolution:" + blur.first));
            const double gain = psnr(result, photo, 10) - psnr(shot, photo, 10);
            QVERIFY2(gain > 2.5, qPrintable(blur.first + " gains " + QString::number(gain)));
        }
    }
};

QTEST_GUILESS_MAIN(TestRestoring)
#include "tst_restoring.moc"
