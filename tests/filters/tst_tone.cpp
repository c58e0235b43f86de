// Levels, curves, and the filters that set tones by statistics or by their surroundings.

#include "formulas.h"

#include <numeric>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

double leveled(double v)
{
    return 0.1 + 0.85 * std::pow(std::clamp((v - 0.2) / 0.6, 0., 1.), 1 / 0.7);
}

/// By sorting, where the filter counts.
Formula autoLeveled(double share, bool eachByItself)
{
    return [=](const Picture &in) {
        std::array<double, 3> low{}, high{};
        for (size_t c = 0; c < 3; ++c) {
            std::vector<double> values;
            for (int i = 0; i < in.width() * in.height(); ++i)
                if (const Color color = in.at(i % in.width(), i / in.width()); color.a > 0)
                    values.push_back(std::round(color.*channels[c] * 255) / 255);
            std::ranges::sort(values);
            const auto clipped = size_t(share * double(values.size()));
            low[c] = values[clipped], high[c] = values[values.size() - 1 - clipped];
        }
        if (!eachByItself)
            low.fill(std::ranges::min(low)), high.fill(std::ranges::max(high));
        return in.mapped([&](Color color) {
            for (size_t c = 0; c < 3; ++c)
                color.*channels[c] = (color.*channels[c] - low[c]) / (high[c] - low[c]);
            return color;
        });
    };
}

/// The guided filter of the picture's gray, guided by itself. The result is in red.
Picture guided(const Picture &in, double percent, double epsilon)
{
    const auto mean = [&](const Picture &picture) {
        return picture.premultiplied().gaussian(percent / 100 * std::min(in.width(), in.height())).straight();
    };
    const Picture moments = mean(in.mapped([](const Color &c) { return Color{gray(c), gray(c) * gray(c), 0, c.a}; }));
    const Picture line = mean(moments.mapped([&](const Color &m) {
        const double variance = m.g - m.r * m.r, a = variance / (variance + epsilon);
        return Color{a, m.r - a * m.r, 0, m.a};
    }));
    return {in.size(), [&](int x, int y) { return Color{line.at(x, y).r * gray(in.at(x, y)) + line.at(x, y).g}; }};
}

Picture relit(const Picture &in)
{
    const Picture area = guided(in, 5, 0.01);
    return {in.size(), [&](int x, int y) {
                const Color c = in.at(x, y);
                const double around = area.at(x, y).r;
                const double gain = std::pow(2, 1.6 * (0.8 * ease(0.6, 0, around) - 0.7 * ease(0.4, 1, around)));
                const double level = gain > 1 ? std::max({c.r, c.g, c.b}) : gray(c);
                return eachChannel(c, [&](double v) { return v * gain / (1 + (gain - 1) * level); });
            }};
}

Picture clarified(const Picture &in)
{
    const Picture area = guided(in, 5, 0.02);
    return {in.size(), [&](int x, int y) {
                const double before = gray(in.at(x, y));
                const double after = before + 1.2 * (before - area.at(x, y).r) * 4 * before * (1 - before);
                return eachChannel(in.at(x, y), [&](double v) { return before > 0 ? v * after / before : 0; });
            }};
}

constexpr int cells = 3;

std::array<double, 256> equalizingCurve(const Picture &in, int column, int row, double limit)
{
    std::array<double, 256> counts{}, curve{};
    for (int y = row * in.height() / cells; y < (row + 1) * in.height() / cells; ++y)
        for (int x = column * in.width() / cells; x < (column + 1) * in.width() / cells; ++x)
            counts[std::lround(gray(in.at(x, y)) * 255)] += in.at(x, y).a > 0;
    const double total = std::accumulate(counts.begin(), counts.end(), 0.);
    double excess = 0, below = 0;
    for (double &count : counts) {
        excess += std::max(count - limit * total / 256, 0.);
        count = std::min(count, limit * total / 256);
    }
    for (int level = 0; level < 256; ++level) {
        const double count = counts[level] + excess / 256;
        curve[level] = (below + count * level / 255) / total;
        below += count;
    }
    return curve;
}

Picture equalized(const Picture &in)
{
    std::vector<Picture> byCell;
    for (int cell = 0; cell < cells * cells; ++cell) {
        const auto curve = equalizingCurve(in, cell % cells, cell / cells, 2.5);
        byCell.push_back(in.mapped([&](const Color &c) {
            const int level = std::min(int(gray(c) * 255), 254);
            return Color{std::lerp(curve[level], curve[level + 1], gray(c) * 255 - level)};
        }));
    }
    return {in.size(), [&](int x, int y) {
                const Picture grid({cells, cells}, [&](int i, int j) { return byCell[j * cells + i].at(x, y); });
                const double after = grid.bilinear((x + 0.5) / in.width() * cells, (y + 0.5) / in.height() * cells).r;
                const double before = gray(in.at(x, y)), chroma = std::sqrt((after + 0.05) / (before + 0.05));
                return eachChannel(in.at(x, y), [&](double v) { return after + (v - before) * chroma; });
            }};
}

const Formulas formulas{
    {"levels:black=0.2,white=0.8,gamma=0.7,output_black=0.1,output_white=0.95", perChannel(leveled)},
    {"levels:black=0.2,white=0.8,gamma=0.7,output_black=0.1,output_white=0.95,channel=green",
     perPixel([](const Color &c) {
         return Color{c.r, leveled(c.g), c.b, c.a};
     })},
    {"curves:master=[[0,1],[1,0]],red=[[0,0.2],[1,0.7]],blue=[[0,0],[0.5,1]]", perPixel([](const Color &c) {
         return Color{0.8 - 0.5 * c.r, 1 - c.g, 1 - std::min(2 * c.b, 1.), c.a};
     })},
    {"auto-levels:clip=10", autoLeveled(0.1, false)},
    {"auto-levels:clip=10,per_channel=true", autoLeveled(0.1, true)},
    {"shadows-highlights:shadows=0.8,highlights=-0.7,size=5", relit},
    {"local-contrast:amount=1.2,size=5", clarified},
    {"adaptive-equalization:limit=2.5,cells=3", equalized},
};

Image grays(const std::function<double(int x)> &value)
{
    return Picture({256, 100}, [&](int x, int) { return Color{value(x), value(x), value(x)}; }).toImage(Depth::Float);
}

/// Colors with one dark channel under a strip of sky, through haze that grows to `most` on the right.
Image hazyScene(double most)
{
    const Color air{0.85, 0.9, 0.95};
    const auto pixel = [&](int x, int y) {
        const double haze = y < 10 ? 1 : most * x / 200;
        const Color scene = (x / 4 + y / 4) % 2 == 0 ? Color{0.6, 0.3, 0} : Color{0, 0.4, 0.2};
        return scene * (1 - haze) + air * haze;
    };
    return Picture({200, 100}, pixel).toImage(Depth::Float);
}

} // namespace

class TestTone : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesItsFormula_data() { addFormulaRows(formulas); }
    void matchesItsFormula() { checkFormulaRow(m_rig, formulas); }

    /// The one is made of cubics and the other of a table.
    void aCurveIsTheSameFusedOrNotAlsoBeyondItsEnds()
    {
        const Image ramp = Picture({400, 1}, [](int x, int) {
                               return Color{x / 200. - 0.5, x / 400., 1 - x / 400.};
                           }).toImage(Depth::Float);
        for (const QString points : {"[[0,0.1],[0.3,0.2],[0.6,0.8],[1,0.9]]", "[[0.2,0],[0.5,0.7],[0.9,0.4]]"}) {
            RenderRequest request = m_rig.request(ramp, {"curves:master=" + points});
            PK_GET(fused, m_rig.render(request));
            request.tuning.fuse = false;
            PK_GET(general, m_rig.render(request));
            PK_COMPARE_PICTURES(fused, general, 0.2);
        }
    }

    void aCurvePassesThroughItsPointsAndNeverTurnsBack()
    {
        PK_GET(result, m_rig.apply(grays([](int x) { return x / 255.; }),
                                   {"curves:master=[[0,0],[0.2,0.05],[0.4,0.9],[1,1]]"}));
        QVERIFY(std::abs(result.pixel(51, 0).r - 0.05) < 1e-3 && std::abs(result.pixel(102, 0).r - 0.9) < 1e-3);
        for (int x = 1; x < 256; ++x)
            QVERIFY(result.pixel(x, 0).r >= result.pixel(x - 1, 0).r);
    }

    void autoLevelsLeavesAPictureOfOneColor()
    {
        const Image source = filled({0.2, 0.4, 0.8});
        PK_GET(result, m_rig.apply(source, {"auto-levels:per_channel=true"}));
        PK_COMPARE_PICTURES(result, source, 0.1);
    }

    void shadowsAndHighlightsKeepTonesInOrder()
    {
        PK_GET(result,
               m_rig.apply(grays([](int x) { return x / 255.; }), {"shadows-highlights:shadows=1,highlights=-1"}));
        QVERIFY(result.pixel(0, 50).r == 0 && std::abs(result.pixel(255, 50).r - 1) < 1e-4);
        QVERIFY(result.pixel(40, 50).r > 70 / 255. && result.pixel(215, 50).r < 190 / 255.);
        for (int x = 1; x < 256; ++x)
            QVERIFY(result.pixel(x, 50).r > result.pixel(x - 1, 50).r);
    }

    void shadowsAreLiftedRightUpToABrightEdge()
    {
        PK_GET(result, m_rig.apply(grays([](int x) { return x < 128 ? 0.1 : 0.9; }), {"shadows-highlights:shadows=1"}));
        QVERIFY(result.pixel(127, 50).r - 0.1 > 0.8 * (result.pixel(10, 50).r - 0.1));
    }

    void dehazeRecoversTheSceneAndLeavesWhatIsClear()
    {
        const Image hazy = hazyScene(0.6), clear = hazyScene(0);
        PK_GET(result, m_rig.apply(hazy, {"dehaze:amount=1"}));
        QVERIFY2(difference(result, clear).mean < difference(hazy, clear).mean / 3, difference(result, clear).text());
        PK_GET(untouched, m_rig.apply(clear, {"dehaze:amount=1"}));
        QCOMPARE(untouched.pixel(100, 60), clear.pixel(100, 60));
    }

    void negativeDehazeAddsHaze()
    {
        const Image clear = hazyScene(0);
        PK_GET(result, m_rig.apply(clear, {"dehaze:amount=-1"}));
        const auto contrast = [](const Image &image) {
            return std::abs(image.pixel(100, 60).r - image.pixel(104, 60).r);
        };
        QVERIFY(contrast(result) < 0.8 * contrast(clear));
        QVERIFY(gray(result.pixel(100, 60)) > gray(clear.pixel(100, 60)) + 0.1);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestTone)
#include "tst_tone.moc"
