// Raw development, on DNG files that are made from known light, and on the real files of the corpus.

#include "color/colorconvert.h"
#include "color/qimagebridge.h"
#include "formats/reader.h"
#include "formats/samples.h"
#include "formulas.h"
#include "lenses/lenses.h"
#include "support/photos.h"

#include <QColor>
#include <QDir>

#include <random>

using namespace pixkiln;
using namespace pixkiln::test;
using reference::grayOf;
using pixkiln::reference::operator*; // NOLINT(misc-unused-using-decls): clang-tidy 14 overlooks the uses of operators

namespace {

const Color inSun{0.5, 1, 0.7};

Shot flat(const Color &light)
{
    return {{64, 48}, [=](int, int) { return light; }, inSun};
}

Color middleOf(const Image &image)
{
    return image.pixel(image.width() / 2, image.height() / 2);
}

double spread(const Color &color)
{
    return std::max({color.r, color.g, color.b}) - std::min({color.r, color.g, color.b});
}

/// The mean square difference of the colors, away from the picture's edge.
double errorOf(const Image &image, const reference::Picture &wanted, int border)
{
    double sum = 0, count = 0;
    for (int y = border; y < wanted.height() - border; ++y) {
        for (int x = border; x < wanted.width() - border; ++x, count += 3) {
            for (const auto channel : channels)
                sum += std::pow(std::clamp(image.pixel(x, y).*channel, 0., 1.) - wanted.at(x, y).*channel, 2);
        }
    }
    return sum / count;
}

/// The mean of the logarithm of the luminance, its deviation, and the mean saturation.
std::array<double, 3> characterOf(const Image &image)
{
    const auto stops = [](const Color &c) { return std::log2(reference::toLinear(reference::gray(c)) + 0.01); };
    const double mean = meanOf(image, stops);
    return {mean, std::sqrt(meanOf(image, [&](const Color &c) { return std::pow(stops(c) - mean, 2); })),
            meanOf(image, [](const Color &c) { return spread(c) / (reference::gray(c) + 0.1); })};
}

} // namespace

class TestDevelop : public QObject
{
    Q_OBJECT

    Rig m_rig;
    QTemporaryDir m_folder;

    Image sensorOf(const Shot &shot) const
    {
        return readPicture(writeFile(m_folder.filePath("shot.dng"), dngFile(shot)), forRendering({})).value().image;
    }

    Result<Image> rendered(const Image &sensor, const QStringList &steps, const ColorSpace &space = {},
                           double scale = 1)
    {
        RenderRequest request = m_rig.request(sensor, steps);
        request.depth = Depth::Float;
        request.space = space;
        request.scale = scale;
        return m_rig.render(request);
    }

    Result<Image> developed(const Shot &shot, const QStringList &steps = {}) { return rendered(sensorOf(shot), steps); }
    Result<Image> measured(const Shot &shot) { return rendered(sensorOf(shot), {"develop:look=linear"}, linearSrgb()); }

private Q_SLOTS:
    void linearLookGivesTheLightBack_data()
    {
        QTest::addColumn<QByteArray>("pattern");
        QTest::addColumn<int>("orientation");
        for (const char *pattern : {"RGGB", "GRBG", "GBRG", "BGGR", ""}) {
            for (int orientation = 1; orientation <= 8; ++orientation)
                QTest::addRow("%s %d", pattern, orientation) << QByteArray(pattern) << orientation;
        }
    }

    void linearLookGivesTheLightBack()
    {
        QFETCH(QByteArray, pattern);
        QFETCH(int, orientation);
        // The crop's odd corner and size shift the pattern.
        const QRect crop(3, 2, 61, 46);
        const auto light = [](int x, int y) { return Color{0.1 + x / 90., 0.2 + y / 90., 0.9 - x / 200. - y / 150.}; };
        const reference::Picture wanted(orientation > 4 ? crop.size().transposed() : crop.size(), [&](int x, int y) {
            if (orientation > 4)
                std::swap(x, y);
            return light(QList{2, 3, 7, 8}.contains(orientation) ? crop.right() - x : crop.left() + x,
                         QList{3, 4, 6, 7}.contains(orientation) ? crop.bottom() - y : crop.top() + y);
        });
        PK_GET(result, measured({{68, 52}, light, inSun, orientation, pattern, crop}));
        QCOMPARE(result.size(), wanted.size());
        QCOMPARE_LT(std::sqrt(errorOf(result, wanted, 8)), 0.001);
        PK_COMPARE_PICTURES(result, wanted.toImage(Depth::Float), 4);
    }

    void demosaicIsFaithful_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<double>("decibels");
        // LibRaw's own interpolation reaches 36.7 and 34.4.
        QTest::newRow("Kodak") << "reference/kodak" << 38.7;
        QTest::newRow("McMaster") << "reference/mcmaster" << 35.4;
    }

    void demosaicIsFaithful()
    {
        PK_NEEDS_CORPUS();
        QFETCH(QString, folder);
        QFETCH(double, decibels);
        const QFileInfoList files = QDir(corpusPath(folder)).entryInfoList(QDir::Files);
        double sum = 0;
        for (const QFileInfo &file : files) {
            const reference::Picture photo(readPicture(file.filePath()).value().image);
            PK_GET(result, measured({photo.size(), [&](int x, int y) { return photo.at(x, y); }}));
            sum -= 10 * std::log10(errorOf(result, photo, 10));
        }
        qInfo("%.2f dB", sum / double(files.size()));
        QCOMPARE_GT(sum / double(files.size()), decibels);
    }

    void shadingMapIsApplied()
    {
        Shot shot = flat(grayOf(0.2));
        shot.shading = {1, 2, 1, 3};
        PK_GET(result, measured(shot));
        for (const QPoint place : {QPoint(10, 10), {50, 12}, {50, 38}}) {
            const double gain = 1 + (place.x() + 0.5) / 64 * (1 + (place.y() + 0.5) / 48);
            QCOMPARE_LT(std::abs(result.pixel(place.x(), place.y()).g - 0.2 * gain), 0.002);
        }
    }

    void equalExposuresGiveEqualPixels()
    {
        Shot withLamp = flat(grayOf(0.1)), dimmer = flat(grayOf(0.05));
        withLamp.light = [](int x, int) { return grayOf(x < 10 ? 0.9 : 0.1); };
        PK_GET(plain, developed(flat(grayOf(0.1))));
        PK_GET(lit, developed(withLamp));
        QCOMPARE(middleOf(lit).toText(), middleOf(plain).toText());
        PK_GET(pushed, developed(dimmer, {"adjust:exposure=1"}));
        PK_COMPARE_PICTURES(pushed, plain, 1);
        dimmer.baselineExposure = 1;
        PK_GET(stated, developed(dimmer));
        PK_COMPARE_PICTURES(stated, plain, 1);
    }

    void blownAreasAreWhite_data()
    {
        QTest::addColumn<QString>("values");
        for (const char *values : {"exposure=0", "exposure=-1", "exposure=-4", "exposure=2", "highlights=-1",
                                   "exposure=-2,illuminant=tungsten", "exposure=-2,temperature=1,tint=-1"})
            QTest::newRow(values) << values;
    }

    void blownAreasAreWhite()
    {
        QFETCH(QString, values);
        for (const Color &light : {grayOf(10), Color{8, 12, 20}}) {
            PK_GET(result, developed(flat(light), {"adjust:" + values}));
            QCOMPARE_LT(spread(middleOf(result)), 1 / 255.);
            if (values == "exposure=0")
                QCOMPARE(middleOf(result).toText(), "#ffffff");
        }
    }

    void grayStaysGrayAndRisesWhileTheChannelsClip()
    {
        const Shot ramp{{512, 32}, [](int x, int) { return grayOf(x / 200.); }, inSun};
        PK_GET(result, developed(ramp, {"adjust:exposure=-2"}));
        for (int x = 8; x < 500; ++x) {
            QCOMPARE_LT(spread(result.pixel(x, 16)), 2 / 255.);
            QCOMPARE_GT(result.pixel(x + 1, 16).g, result.pixel(x, 16).g - 0.5 / 255);
        }
        // Green is full at 200, and the other channels tell the rest.
        QCOMPARE_GT(result.pixel(270, 16).g, result.pixel(205, 16).g + 0.05);
    }

    void brightBlueStaysBlue()
    {
        const auto hueAt = [&](double level) {
            const Color c = middleOf(developed(flat(Color{0.25, 0.45, 1} * level)).value());
            return 360. * QColor(c.toText()).hsvHueF();
        };
        QCOMPARE_LT(std::abs(hueAt(1.3) - hueAt(0.2)), 6);
    }

    void realHighlightsHaveNoFalseColor()
    {
        PK_NEEDS_CORPUS();
        const reference::Picture desk(readPicture(corpusPath("hdr/Desk.exr")).value().image);
        const Shot shot{desk.size(), [&](int x, int y) { return desk.at(x, y); }, inSun};
        PK_GET(result, developed(shot, {"adjust:exposure=-3"}));
        int blown = 0;
        for (int y = 0; y < desk.height(); ++y) {
            for (int x = 0; x < desk.width(); ++x) {
                bool isBlown = true;
                for (int tap = 0; tap < 81 && isBlown; ++tap) {
                    const Color c = desk.at(x + tap % 9 - 4, y + tap / 9 - 4);
                    isBlown = std::min({c.r * inSun.r, c.g, c.b * inSun.b}) >= 1;
                }
                blown += isBlown;
                QVERIFY2(!isBlown || spread(result.pixel(x, y)) < 3 / 255., qPrintable(result.pixel(x, y).toText()));
            }
        }
        QCOMPARE_GT(blown, 1000);
    }

    void hotPixelGoesAndAStarStays()
    {
        Shot shot = flat({});
        shot.light = [](int x, int y) {
            return grayOf(x == 14 && y == 20 ? 0.9
                                             : 0.01 + 0.8 * std::exp(-std::pow(std::hypot(x - 44, y - 20), 2) / 1.5));
        };
        PK_GET(clean, developed(shot));
        PK_GET(kept, developed(shot, {"develop:hot_pixels=false"}));
        QCOMPARE(clean.pixel(14, 20).toText(), clean.pixel(28, 36).toText());
        QCOMPARE_GT(kept.pixel(14, 20).r, 0.5);
        QCOMPARE(clean.pixel(44, 20).toText(), kept.pixel(44, 20).toText());
    }

    void colorNoiseGoesAtAHighIso()
    {
        std::minstd_rand random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must be repeatable
        std::normal_distribution<double> noise(0.05, 0.008);
        Shot shot = flat({});
        shot.light = [&](int, int) { return grayOf(noise(random)); };
        shot.iso = 3200;
        const Image sensor = sensorOf(shot);
        PK_GET(usual, rendered(sensor, {}));
        PK_GET(noisy, rendered(sensor, {"develop:noise=0"}));
        QCOMPARE_LT(meanOf(usual, spread), meanOf(noisy, spread) / 2.5);
    }

    void sharpeningSteepensAnEdge()
    {
        Shot shot = flat({});
        shot.light = [](int x, int) { return grayOf(0.05 + 0.3 * ease(29.5, 33.5, x)); };
        const auto rise = [&](const QString &step) {
            const Image result = developed(shot, {step}).value();
            return result.pixel(33, 24).g - result.pixel(30, 24).g;
        };
        QCOMPARE_GT(rise("develop"), 1.05 * rise("develop:sharpening=0"));
    }

    void choosingTheLightOfTheSceneMakesItGray()
    {
        // The camera was set to daylight. This is a black body at 2,850 K, in linear sRGB.
        Shot shot = flat(Color{1, 0.447, 0.126} * 0.3);
        shot.neutral = grayOf(1);
        PK_GET(asShot, developed(shot));
        QCOMPARE_GT(spread(middleOf(asShot)), 0.3);
        for (const char *step : {"adjust:illuminant=tungsten", "adjust:illuminant=custom,kelvin=2850"}) {
            PK_GET(result, developed(shot, {step}));
            QCOMPARE_LT(spread(middleOf(result)), 0.02);
        }
    }

    void namedStartingStepsAreNotAddedAgain()
    {
        const Shot shot = flat({0.3, 0.2, 0.1});
        PK_GET(implied, developed(shot, {"invert"}));
        PK_GET(named, developed(shot, {"invert", "adjust", "develop"}));
        PK_COMPARE_PICTURES(named, implied, 0);
    }

    void previewOfTheBinnedMosaicHasTheSameColors()
    {
        const Image sensor = sensorOf({{240, 160},
                                       [](int x, int y) {
                                           return Color{0.15 + x / 800., 0.2, 0.15 + y / 600.};
                                       },
                                       inSun});
        PK_GET(full, rendered(sensor, {}));
        PK_GET(small, rendered(sensor, {}, {}, 0.25));
        PK_COMPARE_PICTURES(small, reference::Picture(full).averagedTo(small.size()).toImage(Depth::Float), 1);
    }

    void lensCorrectionUndoesWhatTheLensDid()
    {
        // A ring at 0.6 of the corner's radius, which the lens drew smaller, with a larger red, and darker.
        const double corner = std::hypot(200, 150);
        const auto light = [&](int x, int y) {
            const double r = std::hypot(x + 0.5 - 200, y + 0.5 - 150) / corner;
            const auto ring = [&](double scale) { return ease(-3, 3, (r - 0.6 * scale * (1 - 0.1 * 0.36)) * corner); };
            return Color{0.05 + 0.2 * ring(1.01), 0.05 + 0.2 * ring(1), 0.05 + 0.2 * ring(1)} * (1 - 0.4 * r * r);
        };
        Image sensor = sensorOf({{400, 300}, light, inSun});
        Capture capture = sensor.capture();
        capture.values.insert(
            {{"lens.scale2", -0.1}, {"lens.shift", 0.1}, {"lens.red", 1.01}, {"lens.falloff1", -0.4}});
        sensor.setCapture(capture);
        PK_GET(result, rendered(sensor, {"develop:sharpening=0,noise=0"}));
        PK_GET(halfway, developed(flat(grayOf(0.15))));
        PK_GET(outside, developed(flat(grayOf(0.25))));
        QVERIFY(result.pixel(349, 150).g < middleOf(halfway).g && result.pixel(350, 150).g > middleOf(halfway).g);
        QCOMPARE_LT(spread(result.pixel(350, 150)), 0.02);
        QCOMPARE_LT(std::abs(result.pixel(390, 290).g - middleOf(outside).g), 1 / 255.);

        PK_GET(untouched, rendered(sensor, {"develop:correct_lens=false"}));
        QCOMPARE_GT(spread(untouched.pixel(345, 150)), 0.05);
    }

    void lensIsFoundByItsShootingDataOrItsName()
    {
        const Capture capture{.values = {{"shot.focal_length", 18}, {"shot.aperture", 3.5}},
                              .make = "Canon",
                              .model = "Canon EOS 550D",
                              .lens = "EF-S18-55mm f/3.5-5.6 IS II"};
        const QString name = matchingLens(capture);
        QVERIFY2(name.contains("18-55mm"), qPrintable(name));
        PK_GET(values, lensValues(capture, {5184, 3456}, {}));
        QVERIFY(values == lensValues(capture, {3456, 5184}, name).value());
        // At its wide end, a zoom has barrel distortion and dark corners.
        QCOMPARE_LT(values["lens.scale1"] + values["lens.scale2"] + values["lens.scale3"], -0.02);
        QCOMPARE_LT(values["lens.falloff1"] + values["lens.falloff2"] + values["lens.falloff3"], -0.3);

        const Result<Image> unknown = developed(flat({}), {"develop:lens=Pinhole"});
        QVERIFY(!unknown && unknown.error().message.contains("has no lens \"Pinhole\""));
    }

    void realFileOpensLikeTheCamerasJpeg_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"canon-g2-colorchecker.CRW", "canon-s40-dim.CRW", "canon-s40-flash.CRW"})
            QTest::newRow(name) << name;
    }

    void realFileOpensLikeTheCamerasJpeg()
    {
        PK_NEEDS_CORPUS();
        QFETCH(QString, name);
        const QString path = corpusPath("raw/" + name);
        PK_GET(jpeg, readEmbeddedPreview(path, 400).and_then(fromQImage));
        RenderRequest request =
            m_rig.request(readPicture(path, forRendering({})).value().image, {"develop:correct_lens=false"});
        request.space = ColorSpace();
        request.scale = double(jpeg.width()) / request.source.width();
        PK_GET(ours, m_rig.render(request));
        const auto [brightness, contrast, saturation] = characterOf(ours);
        const auto wanted = characterOf(jpeg);
        qInfo("%+.2f stops, contrast × %.2f, saturation × %.2f", brightness - wanted[0], contrast / wanted[1],
              saturation / wanted[2]);
        QCOMPARE_LT(std::abs(brightness - wanted[0]), 1. / 3);
        QCOMPARE_LT(std::abs(std::log(contrast / wanted[1])), std::log(1.2));
        QCOMPARE_LT(std::abs(std::log(saturation / wanted[2])), std::log(1.3));
    }
};

QTEST_GUILESS_MAIN(TestDevelop)
#include "tst_develop.moc"
