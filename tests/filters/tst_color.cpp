// The color filters.

#include "formats/luts/cube.h"
#include "formats/luts/lutfile.h"
#include "formulas.h"

#include <QColor>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

QColor hslOf(const Color &c)
{
    return QColor::fromRgbF(float(c.r), float(c.g), float(c.b)).toHsl();
}

double degreesOf(const Color &c)
{
    return 360 * std::max(double(hslOf(c).hslHueF()), 0.);
}

/// By Qt's HSL.
Color turned(const Color &c, double degrees, double saturation, double lightness)
{
    const QColor hsl = hslOf(c);
    const QColor result =
        QColor::fromHslF(float(std::fmod(degreesOf(c) + degrees + 360, 360) / 360),
                         float(std::min(hsl.hslSaturationF() * saturation, 1.)), float(hsl.lightnessF() + lightness));
    return {result.redF(), result.greenF(), result.blueF(), c.a};
}

Color whiteBalanced(const Color &c)
{
    const Color light{std::pow(2, 0.6 * 0.5), std::pow(2, -0.5 * -0.3), std::pow(2, -0.9 * 0.5)};
    const double luminance = 0.2126 * light.r + 0.7152 * light.g + 0.0722 * light.b;
    const auto lit = [&](double v, double gain) { return toSrgb(toLinear(v) * gain / luminance); };
    return {lit(c.r, light.r), lit(c.g, light.g), lit(c.b, light.b), c.a};
}

Formula vibrant(double spare)
{
    return perPixel([=](const Color &c) {
        const double muted = std::min({c.r, c.g, c.b}) / std::max({c.r, c.g, c.b, 1e-9});
        const double skin = ease(35, 10, std::abs(std::remainder(degreesOf(c) - 25, 360)));
        return eachChannel(c,
                           [&](double v) { return gray(c) + (v - gray(c)) * (1 + 0.8 * muted * (1 - spare * skin)); });
    });
}

Formula balanced(bool keepBrightness)
{
    return perPixel([=](const Color &c) {
        const double y = gray(c);
        const Color moved{c.r - 0.15 * (1 - y) * (1 - y), c.g + 0.12 * y * (1 - y), c.b + 0.3 * y * y, c.a};
        return eachChannel(moved, [&](double v) { return keepBrightness ? v + y - gray(moved) : v; });
    });
}

/// Around the color wheel, where the filter takes each color apart.
Color monochrome(const Color &c)
{
    const std::array weights{0.1, 0.9, 0.3, 1.2, -0.2, 0.6, 0.1};
    const double low = std::min({c.r, c.g, c.b}), sixths = degreesOf(c) / 60;
    const auto sector = std::min(size_t(sixths), size_t(5));
    const double weight = std::lerp(weights[sector], weights[sector + 1], sixths - double(sector));
    return eachChannel(c, [&](double) { return low + weight * (std::max({c.r, c.g, c.b}) - low); });
}

Color toned(const Color &c, const Color &tone, double amount)
{
    const double strength = amount * 4 * gray(c) * (1 - gray(c));
    const Color tint = eachChannel(tone, [&](double v) { return strength * (v - gray(tone)); });
    return {c.r + tint.r, c.g + tint.g, c.b + tint.b, c.a};
}

const Formulas formulas{
    {"white-balance:temperature=0.5,tint=-0.3", perPixel(whiteBalanced)},
    {"vibrance:amount=0.8", vibrant(0.6)},
    {"vibrance:amount=0.8,protect_skin=false", vibrant(0)},
    {"hue-saturation-lightness:hue=120", perPixel([](const Color &c) {
         return Color{c.b, c.r, c.g, c.a};
     })},
    {"hue-saturation-lightness:hue=-50,saturation=0.4,lightness=0.2", perPixel([](const Color &c) {
         return eachChannel(turned(c, -50, 1.4, 0), [](double v) { return std::lerp(v, 1, 0.2); });
     })},
    {"hue-saturation-lightness:lightness=-0.3", perChannel([](double v) { return 0.7 * v; })},
    {"color-balance:shadows_red=-0.5,midtones_green=0.2,highlights_blue=1", balanced(true)},
    {"color-balance:shadows_red=-0.5,midtones_green=0.2,highlights_blue=1,keep_brightness=false", balanced(false)},
    {"black-and-white:reds=0.1,yellows=0.9,greens=0.3,cyans=1.2,blues=-0.2,magentas=0.6", perPixel(monochrome)},
    {"split-toning:shadows=#0066ff,highlights=#ffcc33,amount=0.5,balance=0.25", perPixel([](const Color &c) {
         const double light = ease(0, 0.8, gray(c));
         return toned(c, Color{0, 0.4, 1} * (1 - light) + Color{1, 0.8, 0.2} * light, 0.5);
     })},
    {"sepia:amount=0.75,color=#996633", perPixel([](const Color &c) {
         return c * 0.25 + toned({gray(c), gray(c), gray(c), c.a}, {0.6, 0.4, 0.2}, 1) * 0.75;
     })},
    {R"(gradient-map:gradient=[[0,"#0000ff"],[0.5,"#ff0000"],[1,"#ff000000"]])", perPixel([](const Color &c) {
         const double t = 2 * gray(c);
         return t < 1 ? Color{t, 0, 1 - t, c.a} : Color{1, 0, 0, c.a} * (2 - t) + c * (t - 1);
     })},
};

/// Walks the axes in sorted order, one entry at a time.
Color lookedUp(const Lut &lut, const Color &color)
{
    std::array v{color.r, color.g, color.b};
    const auto place = [&](const Lut::Table &table, size_t c) {
        const double x = std::clamp((v[c] - table.low[c]) / (table.high[c] - table.low[c]), 0., 1.) * (table.size - 1);
        const int cell = std::min(int(x), table.size - 2);
        return std::pair(cell, x - cell);
    };
    for (size_t c = 0; c < 3 && lut.shaper.size > 0; ++c) {
        const auto [cell, t] = place(lut.shaper, c);
        v[c] = lut.shaper.entries[cell][c] * (1 - t) + lut.shaper.entries[cell + 1][c] * t;
    }
    if (lut.cube.size > 0) {
        std::vector<std::pair<double, int>> moves;
        int index = 0, stride = 1;
        for (size_t c = 0; c < 3; ++c, stride *= lut.cube.size) {
            index += place(lut.cube, c).first * stride;
            moves.emplace_back(place(lut.cube, c).second, stride);
        }
        std::ranges::sort(moves, std::greater());
        std::ranges::copy(lut.cube.entries[index], v.begin());
        for (const auto &[t, move] : moves) {
            for (size_t c = 0; c < 3; ++c)
                v[c] += t * (lut.cube.entries[index + move][c] - lut.cube.entries[index][c]);
            index += move;
        }
    }
    return {v[0], v[1], v[2], color.a};
}

} // namespace

class TestColor : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesItsFormula_data() { addFormulaRows(formulas); }
    void matchesItsFormula() { checkFormulaRow(m_rig, formulas); }

    void thePickedNeutralTurnsGrayAndKeepsItsLuminance()
    {
        PK_GET(result, m_rig.apply(filled({0.8, 0.6, 0.4}), {"white-balance:neutral=#cc9966"}));
        const double y = toSrgb(0.2126 * toLinear(0.8) + 0.7152 * toLinear(0.6) + 0.0722 * toLinear(0.4));
        PK_COMPARE_PICTURES(result, filled({y, y, y}), 0.1);
    }

    void eachRangeOfTheMixerActsOnItsOwnHues()
    {
        const QStringList names{"red", "orange", "yellow", "green", "aqua", "blue", "purple", "magenta"};
        const std::array centers{-45., 0., 30., 60., 120., 180., 225., 270., 315., 360.};
        const Picture wheel({360, 2}, [](int x, int y) { return turned({0.7, 0.3, 0.3}, x, 1 - y, 0); });
        for (int i = 0; i < names.size(); ++i) {
            PK_GET(result,
                   m_rig.apply(wheel.toImage(Depth::Float),
                               {QString("per-hue-mixer:%1_hue=20,%1_saturation=0.5,%1_lightness=-0.6").arg(names[i])}));
            const Picture expected(wheel.size(), [&](int x, int y) {
                const double hue = centers[i + 1] + std::remainder(x - centers[i + 1], 360);
                const double share = (1 - y) * ease(centers[hue < centers[i + 1] ? i : i + 2], centers[i + 1], hue);
                return turned(wheel.at(x, y), 20 * share, 1 + 0.5 * share, -0.45 * 0.6 * 0.4 * share);
            });
            PK_COMPARE_PICTURES(result, expected.toImage(Depth::Float), 0.2);
        }
    }

    void colorToAlphaIsUndoneByThatColorAndLeavesNoneOfIt()
    {
        const Color key{0.2, 1, 0.4};
        const Image source = testPicture({131, 97}, Depth::Float);
        PK_GET(result, m_rig.apply(source, {"color-to-alpha:color=#33ff66"}));
        const Picture restored =
            Picture(result).premultiplied().mapped([&](const Color &c) { return c + key * (1 - c.a); });
        PK_COMPARE_PICTURES(restored.toImage(Depth::Float), source, 0.1);
        // With any less alpha, some channel would have to leave the range.
        for (int y = 0; y < 97; ++y) {
            const Color c = result.pixel(y, y);
            QVERIFY(std::abs(std::max({c.r, 1 - c.r, 1 - c.g, c.b, 1 - c.b}) - 1) < 1e-3);
        }
    }

    void colorToAlphaRampsFromToleranceToSolid()
    {
        for (const auto &[value, alpha] : {std::pair(1., 0.), {0.85, 0.}, {0.6, 0.5}, {0.3, 1.}}) {
            PK_GET(result, m_rig.apply(filled({value, value, value}), {"color-to-alpha:tolerance=0.2,solid=0.6"}));
            QVERIFY(std::abs(result.pixel(0, 0).a - alpha) < 1e-4);
        }
    }

    void aLutIsTetrahedral()
    {
        // With only its last corner white, a cube gives the least channel. Trilinear mixing would give their product.
        PK_GET(lut, parseCube(QString("LUT_3D_SIZE 2\n" + QString("0 0 0\n").repeated(7) + "1 1 1\n"), "corner.cube"));
        m_rig.assets["/table.cube"] = packLut(lut).value();
        const Image source = testPicture({131, 97}, Depth::Float, Alpha::Varied);
        PK_GET(result, m_rig.apply(source, {"lut:file=/table.cube"}));
        const Picture least = Picture(source).mapped([](const Color &c) {
            return eachChannel(c, [&](double) { return std::min({c.r, c.g, c.b}); });
        });
        PK_COMPARE_PICTURES(result, least.toImage(Depth::Float), 0.01);
    }

    void lutsFromOtherProgramsApply()
    {
        PK_NEEDS_CORPUS();
        const Image source = testPicture({131, 97}, Depth::Float, Alpha::Varied);
        const QFileInfoList files = QDir(corpusPath("luts")).entryInfoList({"*.cube"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo &file : files) {
            PK_GET(lut, readLut(file.filePath()));
            m_rig.assets["/table.cube"] = packLut(lut).value();
            PK_GET(result, m_rig.apply(source, {"lut:file=/table.cube"}));
            const Picture expected = Picture(source).mapped([&](const Color &c) { return lookedUp(lut, c); });
            const Difference gap = difference(result, expected.toImage(Depth::Float));
            QVERIFY2(gap.most <= 1, qPrintable(file.fileName() + ": " + gap.text()));
        }
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestColor)
#include "tst_color.moc"
