// The last nodes of a plan, which convert to the colors of the display or the file.

#include "color/displaytransform.h"
#include "formats/peers.h"
#include "formats/reader.h"
#include "formats/samples.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestOutput : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void shadowsOfALinearPictureDoNotBand()
    {
        // Rounded to 8 bits of linear light, these 41 grays would fall on only six.
        constexpr int levels = 41;
        const auto grays = [](double (*encode)(double)) {
            return reference::Picture({levels, 4}, [=](int x, int) {
                const double value = encode(x / 255.);
                return Color{value, value, value};
            });
        };
        Image linear = grays(reference::toLinear).toImage(Depth::Float);
        linear.setColorSpace({.name = "Linear", .curve = TransferCurve::power(1)});
        RenderRequest request = m_rig.request(linear, {"flip", "flip"});
        request.depth = Depth::Bits8;
        request.space = ColorSpace();
        PK_GET(shown, m_rig.render(request));
        PK_COMPARE_PICTURES(shown, grays([](double value) { return value; }).toImage(), 0);
        QCOMPARE(shown.colorSpace(), ColorSpace());
    }

    void displayGetsWhatAnotherProgramWouldShow_data()
    {
        QTest::addColumn<Profile>("display");
        QTest::addColumn<bool>("needsTable");
        QTest::newRow("sRGB") << Profile::Srgb << false;
        QTest::newRow("wide") << Profile::DisplayP3 << false;
        QTest::newRow("measured") << Profile::CurvePerChannel << true;
    }

    void displayGetsWhatAnotherProgramWouldShow()
    {
        QFETCH(Profile, display);
        QFETCH(bool, needsTable);
        PK_NEEDS_MAGICK_PROFILES();
        const QString file = m_folder.filePath("tagged.tif");
        magickWrite(testPicture({64, 48}, Depth::Bits16), file,
                    {"-colorspace", "sRGB", "-profile", profileFile(Profile::AdobeRgb)});
        PK_GET(picture, readPicture(file));
        const DisplayTransform transform(picture.image.colorSpace(), readDisplayProfile(profileFile(display)).value());
        QCOMPARE(!transform.table().isNull(), needsTable);

        RenderRequest request = m_rig.request(picture.image, {"invert"});
        request.depth = Depth::Bits8;
        request.space = transform.space();
        request.displayTable = transform.table();
        PK_GET(shown, m_rig.render(request));
        const Image expected = magickRead(
            file, {"-negate", "-intent", "Relative", "-black-point-compensation", "-profile", profileFile(display)});
        QCOMPARE_LT(difference(shown, expected).mean, 0.5);
        // Without the conversion, the same comparison must fail.
        PK_GET(unconverted, m_rig.apply(picture.image, {"invert"}));
        QCOMPARE_GT(difference(unconverted, expected).mean, 2);
    }

    void wideDisplayShowsNoColorThatTheFileCannotHold()
    {
        const Image orange = reference::Picture({8, 8}, [](int, int) { return Color{0.8, 0.4, 0.2}; }).toImage();
        const ColorSpace wide = readDisplayProfile(profileFile(Profile::DisplayP3)).value().space;
        const QString tripled =
            m_rig.plugin("tripled", R"("passes": [{"kind": "point", "source": "filter.cl", "function": "tripled"}])",
                         "Pixel tripled(Pixel p, Place at, Params k) { p.r *= 3; return p; }");
        RenderRequest request = m_rig.request(orange, {tripled});
        request.space = wide;
        PK_GET(shown, m_rig.render(request));
        const Color saved{0.929, 0.439, 0.265}; // sRGB's 1, 0.4, 0.2, by the standards' matrices.
        PK_COMPARE_PICTURES(shown, reference::Picture({8, 8}, [&](int, int) { return saved; }).toImage(), 1);
    }

private:
    QString profileFile(Profile profile) const
    {
        return writeFile(m_folder.filePath(QString("%1.icc").arg(int(profile))), iccProfile(profile));
    }

    Rig m_rig;
    QTemporaryDir m_folder;
};

QTEST_GUILESS_MAIN(TestOutput)
#include "tst_output.moc"
