// What Adjust promises at full strength, and what its Auto and its picker choose.

#include "core/request/automatic.h"
#include "formulas.h"
#include "support/photos.h"

#include <QColor>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

const QStringList toneSliders{"contrast", "highlights", "shadows", "whites", "blacks", "texture", "clarity", "dehaze"};

/// As if the light had been multiplied by `gains`.
Picture relit(const Picture &picture, const Color &gains)
{
    return picture.mapped([&](Color color) {
        for (const auto channel : channels)
            color.*channel = std::min(toSrgb(toLinear(color.*channel) * gains.*channel), 1.);
        return color;
    });
}

} // namespace

class TestAdjust : public QObject
{
    Q_OBJECT

    Rig m_rig;

    const Filter &filter() const { return *m_rig.catalog.filters().value("adjust"); }

    Result<Image> adjusted(const Image &source, const QJsonObject &values)
    {
        RenderRequest request = m_rig.request(source, {"adjust"});
        for (const QString &id : values.keys())
            request.recipe.steps[0].values[id] = values[id];
        return m_rig.render(request);
    }

    Result<Image> mended(const Image &source)
    {
        PK_TRY(table, m_rig.render(measuringRequest(m_rig.request(source, {}), filter())));
        PK_TRY(values, automaticValues(filter(), table));
        return adjusted(source, values);
    }

    static void addExtremes()
    {
        QTest::addColumn<QString>("values");
        QStringList rows{"exposure=4", "exposure=-4"};
        for (const QString &slider : toneSliders)
            rows << slider + "=1" << slider + "=-1";
        for (const QString &row : rows)
            QTest::newRow(qPrintable(row)) << row;
        QTest::newRow("opened up") << "exposure=1,highlights=-1,shadows=1,whites=-1,blacks=1,contrast=-1";
        QTest::newRow("hardened") << "highlights=1,shadows=-1,whites=1,blacks=-1,contrast=1,dehaze=1";
    }

private Q_SLOTS:
    void grayRampStaysGrayAndRisesFromBlack_data() { addExtremes(); }
    void grayRampStaysGrayAndRisesFromBlack()
    {
        QFETCH(QString, values);
        const Picture ramp({768, 64}, [](int x, int) { return grayOf(std::clamp((x - 128) / 511., 0., 1.)); });
        PK_GET(result, m_rig.apply(ramp.toImage(Depth::Float), {"adjust:" + values}));
        QVERIFY(result.pixel(60, 32).r < 0.5 / 255);
        double highest = 0;
        for (int x = 0; x < result.width(); ++x) {
            const Color color = result.pixel(x, 32);
            QVERIFY2(color.r > highest - 1. / 255 && color.r < 1.001, qPrintable(QString::number(x)));
            QVERIFY(std::abs(color.r - color.b) < 0.5 / 255);
            highest = std::max(highest, color.r);
        }
    }

    void skylineGetsNoHalo_data() { addExtremes(); }
    void skylineGetsNoHalo()
    {
        QFETCH(QString, values);
        const Picture skyline({1200, 200}, [](int x, int) { return grayOf(x < 600 ? 0.15 : 0.8); });
        PK_GET(result, m_rig.apply(skyline.toImage(Depth::Float), {"adjust:" + values}));
        for (int x = 0; x < result.width(); ++x) {
            const double glow = 255 * (result.pixel(x, 100).r - result.pixel(x < 600 ? 0 : 1199, 100).r);
            QVERIFY2(std::abs(glow) < 4, qPrintable(QString("%1 levels at %2").arg(glow).arg(x)));
        }
    }

    void toneSliderMovesItsTonesItsWay_data()
    {
        QTest::addColumn<QString>("slider");
        QTest::addColumn<double>("tone");
        QTest::addColumn<int>("way");
        const auto row = [](const char *slider, double tone, int way) {
            QTest::addRow("%s at %g", slider, tone) << slider << tone << way;
        };
        row("blacks", 0.1, 1);
        row("shadows", 0.25, 1);
        row("highlights", 0.75, 1);
        row("whites", 0.9, 1);
        row("contrast", 0.25, -1);
        row("contrast", 0.75, 1);
    }

    void toneSliderMovesItsTonesItsWay()
    {
        QFETCH(QString, slider);
        QFETCH(double, tone);
        QFETCH(int, way);
        const Picture ramp({500, 64}, [](int x, int) { return grayOf(x / 500.); });
        for (const int value : {1, -1}) {
            PK_GET(result, m_rig.apply(ramp.toImage(Depth::Float), {QString("adjust:%1=%2").arg(slider).arg(value)}));
            QCOMPARE_GT(255 * value * way * (result.pixel(qRound(500 * tone), 32).r - tone), 5);
        }
    }

    void detailSlidersStrengthenAndWeakenAPattern()
    {
        for (const auto &[slider, period] : {std::pair("texture", 8), {"clarity", 60}, {"dehaze", 60}}) {
            const Picture waves({1200, 800}, [period = period](int x, int) {
                return grayOf(0.6 + 0.04 * std::sin(2 * M_PI * x / period));
            });
            for (const int value : {1, -1}) {
                PK_GET(result,
                       m_rig.apply(waves.toImage(Depth::Float), {QString("adjust:%1=%2").arg(slider).arg(value)}));
                const double gain = amplitudeIn(result, period) / 0.04;
                QVERIFY2(value * (gain - 1) > 0.1,
                         qPrintable(QString("%1=%2 gives %3").arg(slider).arg(value).arg(gain)));
            }
        }
    }

    void exposureIsInStops()
    {
        PK_GET(result, m_rig.apply(filled(grayOf(toSrgb(0.04))), {"adjust:exposure=2"}));
        QVERIFY(std::abs(toLinear(result.pixel(0, 0).r) - 0.16) < 1e-3);
    }

    void brightColorsKeepTheirHue()
    {
        for (const Color &color : {Color{0.85, 0.45, 0.2}, Color{0.3, 0.5, 0.95}, Color{0.9, 0.7, 0.6}}) {
            for (const char *values : {"exposure=2", "exposure=1,whites=1", "highlights=1,contrast=1"}) {
                PK_GET(result, m_rig.apply(filled(color), {QString("adjust:") + values}));
                const Color bright = result.pixel(0, 0);
                QVERIFY2(std::max(bright.r, bright.b) <= 1 && gray(bright) > gray(color), values);
                QVERIFY2(std::abs(hueOf(bright) - hueOf(color)) < 2, values);
            }
        }
    }

    void openedShadowsKeepTheirTexture()
    {
        const Picture dark({256, 256}, [](int x, int y) { return grayOf((x / 4 + y / 4) % 2 ? 0.1 : 0.13); });
        PK_GET(result, m_rig.apply(dark.toImage(Depth::Float), {"adjust:shadows=1"}));
        const double low = result.pixel(134, 130).r, high = result.pixel(130, 130).r;
        QVERIFY(low > 0.2 && high - low > 0.045);
    }

    void pickerMakesItsColorGray()
    {
        const Color cast{0.22, 0.18, 0.11};
        PK_GET(values, pickedValues(filter(), cast));
        PK_GET(result, adjusted(filled(eachChannel(cast, toSrgb)), values));
        const Color color = result.pixel(0, 0);
        QVERIFY(std::abs(color.r - color.g) < 1. / 255 && std::abs(color.b - color.g) < 1. / 255);
    }

    void autoMendsBadPhotosAndSparesGoodOnes()
    {
        PK_NEEDS_CORPUS();
        // Each figure is the mean distance from the good photo, in levels.
        double good = 0, dark = 0, darkBefore = 0, cast = 0, castBefore = 0;
        for (int number = 1; number <= 24; ++number) {
            const Picture photo = kodakPhoto(number);
            const Image original = photo.toImage(), underexposed = relit(photo, grayOf(0.25)).toImage(),
                        amber = relit(photo, {1.25, 0.95, 0.5}).toImage();
            PK_GET(fromGood, mended(original));
            PK_GET(fromDark, mended(underexposed));
            PK_GET(fromCast, mended(amber));
            good += difference(fromGood, original).mean / 24;
            dark += difference(fromDark, original).mean / 24;
            cast += difference(fromCast, original).mean / 24;
            darkBefore += difference(underexposed, original).mean / 24;
            castBefore += difference(amber, original).mean / 24;
        }
        qInfo() << "good" << good << "dark" << darkBefore << "to" << dark << "cast" << castBefore << "to" << cast;
        QVERIFY(good < 4);
        QVERIFY(dark < darkBefore / 4);
        QVERIFY(cast < castBefore / 2);
    }

    void autoCopesWithFlatPictures()
    {
        for (const Color &color : {grayOf(0), grayOf(1), Color{0, 0, 0, 0}, Color{1, 0, 0}})
            PK_VERIFY(mended(filled(color)));
    }
};

QTEST_GUILESS_MAIN(TestAdjust)
#include "tst_adjust.moc"
