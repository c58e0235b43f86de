// Opacity, blend modes and masks, which every step has.

#include "support/reference.h"
#include "support/rig.h"

#include <QLineF>
#include <QRandomGenerator>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

// The blend modes, step by step as the W3C's text has them.

double separable(const QString &mode, double b, double s)
{
    const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    const auto hardLight = [](double under, double over) {
        return over <= 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    };
    const QHash<QString, double> results{
        {"normal", s},
        {"multiply", b * s},
        {"screen", 1 - (1 - b) * (1 - s)},
        {"overlay", hardLight(s, b)},
        {"darken", std::min(b, s)},
        {"lighten", std::max(b, s)},
        {"color-dodge", b == 0   ? 0
                        : s == 1 ? 1
                                 : std::min(1., b / (1 - s))},
        {"color-burn", b == 1   ? 1
                       : s == 0 ? 0
                                : 1 - std::min(1., (1 - b) / s)},
        {"hard-light", hardLight(b, s)},
        {"soft-light", s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b)},
        {"difference", std::abs(b - s)},
        {"exclusion", b + s - 2 * b * s}};
    return results[mode];
}

double lum(const Color &c)
{
    return 0.3 * c.r + 0.59 * c.g + 0.11 * c.b;
}

double sat(const Color &c)
{
    return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b});
}

Color setLum(const Color &color, double l)
{
    Color c = eachChannel(color, [&](double v) { return v + l - lum(color); });
    const auto [low, high] = std::minmax({c.r, c.g, c.b});
    if (low < 0)
        c = eachChannel(c, [&, low = low](double v) { return l + (v - l) * l / (l - low); });
    if (high > 1)
        c = eachChannel(c, [&, high = high](double v) { return l + (v - l) * (1 - l) / (high - l); });
    return c;
}

Color setSat(const Color &c, double s)
{
    return eachChannel(c, [&](double v) { return sat(c) > 0 ? (v - std::min({c.r, c.g, c.b})) * s / sat(c) : 0; });
}

Color blended(const QString &mode, const Color &b, const Color &s)
{
    if (mode == "hue")
        return setLum(setSat(s, sat(b)), lum(b));
    if (mode == "saturation")
        return setLum(setSat(b, sat(s)), lum(b));
    if (mode == "color" || mode == "luminosity")
        return mode == "color" ? setLum(s, lum(b)) : setLum(b, lum(s));
    return {separable(mode, b.r, s.r), separable(mode, b.g, s.g), separable(mode, b.b, s.b)};
}

double ease(double t)
{
    t = std::clamp(t, 0., 1.);
    return t * t * (3 - 2 * t);
}

} // namespace

class TestMasks : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void blendModeFollowsTheStandard_data()
    {
        QTest::addColumn<QString>("mode");
        QCOMPARE(blendNames().size(), 16);
        for (const QString &mode : blendNames())
            QTest::newRow(qPrintable(mode)) << mode;
    }

    void blendModeFollowsTheStandard()
    {
        QFETCH(QString, mode);
        const Image source = testPicture({80, 60});
        PK_GET(result,
               m_rig.apply(source, {"channel-mixer:matrix=[[0,1,0],[0,0,1],[1,0,0]],opacity=0.75,blend=" + mode}));
        const Picture expected = Picture(source).mapped([&](const Color &b) {
            return b * 0.25 + blended(mode, b, {b.g, b.b, b.r}) * 0.75;
        });
        PK_COMPARE_PICTURES(result, expected.toImage(), 1);
    }

    void blendingMakesNoHolesAndFillsNone()
    {
        PK_GET(tinted, m_rig.apply(flat({1, 1}, {0.8, 0.8, 0.8}), {"fill:color=#00ff0080,blend=multiply"}));
        QCOMPARE(tinted.pixel(0, 0).toText(), "#66cc66");
        PK_GET(squared, m_rig.apply(flat({1, 1}, {0.8, 0.8, 0.8, 0.4}), {"saturation:blend=multiply"}));
        QCOMPARE(squared.pixel(0, 0).toText(), "#a3a3a366");
        // A faint color over nothing is that color, faintly, and not darkened by the black that nothing is stored as.
        PK_GET(faint, m_rig.apply(flat({1, 1}, {0, 0, 0, 0}), {"fill:color=#ff8000,opacity=0.2"}));
        QCOMPARE(faint.pixel(0, 0).toText(), "#ff800033");
    }

    void shapesCoverWhatTheySay()
    {
        const Image source = testPicture({200, 100});
        const auto gradient = [](QPointF at) { return 1 - ease((at.x() - 50) / 100); };
        // Turned a quarter, so the long radius points down. Edges are a pixel wider than their softness says.
        const auto ellipse = [](QPointF at) {
            const double away = std::hypot((at.y() - 50) / 40, (at.x() - 60) / 10), pixel = 1 / 20.;
            return 1 - ease((away - 0.5 + pixel / 2) / (0.5 + pixel));
        };
        const auto color = [&](QPointF at) { return source.pixel(int(at.x()), int(at.y())); };
        const auto bright = [&](QPointF at) {
            return 1 - ease(std::max(0.4 - gray(color(at)), gray(color(at)) - 0.6) / 0.2);
        };
        const auto red = [&](QPointF at) {
            return 1 - ease((std::hypot(color(at).r - 1, color(at).g, color(at).b) / std::sqrt(3) - 0.2) / 0.1);
        };
        const QString gradientJson = R"("type":"gradient","from":[0.25,0.3],"to":[0.75,0.3])";
        const QString ellipseJson =
            R"("type":"ellipse","center":[0.3,0.5],"radiusX":0.4,"radiusY":0.1,"angle":90,"softness":0.5)";
        const auto both = [&](const QString &more) {
            return "\"shapes\":[{" + gradientJson + "},{" + ellipseJson + more + "}]";
        };
        const std::pair<QString, std::function<double(QPointF)>> masks[] = {
            {gradientJson, gradient},
            {ellipseJson, ellipse},
            {R"("type":"luminance","low":0.4,"high":0.6,"softness":0.2)", bright},
            {"\"type\":\"color\",\"color\":\"#ff0000\",\"tolerance\":0.2,\"softness\":0.1", red},
            {both({}), [&](QPointF at) { return std::max(gradient(at), ellipse(at)); }},
            {both(",\"combine\":\"subtract\""), [&](QPointF at) { return gradient(at) * (1 - ellipse(at)); }},
            {both(R"(,"combine":"intersect","invert":true)") + R"(,"invert":true)",
             [&](QPointF at) { return 1 - gradient(at) * (1 - ellipse(at)); }},
        };
        for (const auto &mask : masks) {
            PK_GET(result, m_rig.apply(source, {"invert:mask={" + mask.first + '}'}));
            const Picture expected(source.size(), [&](int x, int y) {
                const double share = mask.second({x + 0.5, y + 0.5});
                return eachChannel(source.pixel(x, y), [&](double v) { return std::lerp(v, 1 - v, share); });
            });
            const Difference gap = difference(result, expected.toImage());
            QVERIFY2(gap.most <= 1.001, qPrintable(mask.first + gap.text()));
        }
    }

    void brushPaintsAndErasesInOrder()
    {
        BrushStroke line{{}, 0.1, 0};
        for (int i = 0; i <= 10000; ++i)
            line.points << QPointF(0.1 + 0.8 * i / 10000, 0.5);
        const BrushMask brush{{line, {{{0.5, 0}, {0.5, 1}}, 0.2, 0, true}, {{{0.5, 0.5}}, 0.05, 0}}};
        RenderRequest request = m_rig.request(flat({200, 100}, {0, 0, 0}), {"invert"});
        request.recipe.steps[0].mask = {{{brush}}};
        PK_GET(result, m_rig.render(request));
        const std::pair<QPoint, double> expected[] = {{{40, 50}, 1}, {{40, 41}, 1}, {{40, 38}, 0},  {{11, 50}, 1},
                                                      {{8, 50}, 0},  {{85, 50}, 0}, {{100, 50}, 1}, {{188, 50}, 1}};
        for (const auto &[at, value] : expected)
            QCOMPARE(result.pixel(at.x(), at.y()).r, value);
    }

    void overlappingStrokesFollowTheirFormula()
    {
        constexpr QSize size(330, 220);
        QRandomGenerator random(7);
        BrushMask brush;
        for (int number = 0; number < 16; ++number) {
            BrushStroke stroke{.radius = 0.03 + random.bounded(0.25),
                               .softness = number % 3 / 2.,
                               .erase = number % 4 == 3,
                               .flow = number % 5 < 2 ? 0.4 : 1};
            const QPointF center(random.bounded(1.), random.bounded(1.));
            for (int i = 0; i < 40; ++i) {
                stroke.points << center + 0.2 * QPointF(std::sin(i / 7. + number), std::cos(i / 11.));
                if (number % 2)
                    stroke.pressures << 0.6 + 0.4 * std::sin(i / 5.);
            }
            brush.strokes << stroke;
        }
        const auto paintOf = [&](const BrushStroke &stroke, QPointF place) {
            double most = 0;
            for (qsizetype i = 1; i < stroke.points.size(); ++i) {
                const auto inPixels = [&](QPointF p) { return QPointF(p.x() * size.width(), p.y() * size.height()); };
                const QPointF from = inPixels(stroke.points[i - 1]), way = inPixels(stroke.points[i]) - from;
                const double along =
                    std::clamp(QPointF::dotProduct(place - from, way) / QPointF::dotProduct(way, way), 0., 1.);
                const double radius =
                    size.height() * stroke.radius
                    * std::lerp(stroke.pressures.value(i - 1, 1), stroke.pressures.value(i, 1), along);
                most = std::max(most, ease((radius + 0.5 - QLineF(place, from + along * way).length())
                                           / (radius * stroke.softness + 1)));
            }
            return most;
        };
        const Picture expected(size, [&](int x, int y) {
            double covered = 0;
            for (const BrushStroke &stroke : std::as_const(brush.strokes)) {
                const double paint = paintOf(stroke, {x + 0.5, y + 0.5});
                covered = stroke.flow < 1 ? std::lerp(covered, !stroke.erase, stroke.flow * paint)
                          : stroke.erase  ? std::min(covered, 1 - paint)
                                          : std::max(covered, paint);
            }
            return Color{covered, covered, covered};
        });
        RenderRequest request = m_rig.request(flat(size, {0, 0, 0}), {"invert"});
        request.recipe.steps[0].mask = {{{brush}}};
        for (const bool asGpu : {false, true}) {
            request.tuning.asDiscreteGpu = asGpu;
            PK_GET(result, m_rig.render(request));
            PK_COMPARE_PICTURES(result, expected.toImage(), 1);
        }
    }

    void pictureMaskIsStretchedAndFeatherBlurs()
    {
        m_rig.assets["half"] = Picture({400, 400}, [](int x, int) {
                                   return x < 200 ? Color{1, 1, 1, 1} : Color{1, 1, 1, 0};
                               }).toImage();
        const Image black = flat({200, 100}, {0, 0, 0});
        PK_GET(result,
               m_rig.apply(black, {R"(invert:mask={"shapes":[{"type":"picture","file":"half"}],"feather":0.04})"}));
        const Picture sharp(black.size(), [](int x, int) { return x < 100 ? Color{1, 1, 1} : Color{0, 0, 0}; });
        PK_COMPARE_PICTURES(result, sharp.gaussian(4).toImage(), 1);
    }

    void featherIsTheSameBlurOnEverySchedule()
    {
        const Image black = flat({300, 200}, {0, 0, 0});
        const QString step = R"(invert:mask={"shapes":[{"type":"ellipse","softness":0}],"feather":%1})";
        PK_GET(sharp, m_rig.apply(black, {step.arg(0)}));
        // A small blur is done directly, and a large one on a reduced picture.
        for (const double sigma : {1., 4., 30.}) {
            for (const bool asGpu : {false, true}) {
                RenderRequest request = m_rig.request(black, {step.arg(sigma / 200)});
                request.tuning = {.tileSide = 70, .asDiscreteGpu = asGpu};
                PK_GET(result, m_rig.render(request));
                PK_COMPARE_PICTURES(result, Picture(sharp).gaussian(sigma).toImage(), 1);
            }
        }
    }

    void maskStaysOnItsSubject()
    {
        const QString spot =
            R"(invert:mask={"type":"ellipse","center":[0.6,0.3],"radiusX":0.25,"radiusY":0.15,"angle":20,"softness":0.8})";
        const QStringList moves{"crop:x=60,y=10", "rotate:angle=90", "rotate:angle=12,crop=true", "resize:width=100"};
        const Image source = flat({400, 300}, {0.1, 0.1, 0.1});
        PK_GET(maskedFirst, m_rig.apply(source, QStringList{spot} + moves));
        PK_GET(movedFirst, m_rig.apply(source, moves + QStringList{spot}));
        QVERIFY(difference(movedFirst, flat(movedFirst.size(), {0.1, 0.1, 0.1})).most > 200);
        // Edges are a pixel wider than their softness says, and a pixel is larger after the resize.
        PK_COMPARE_PICTURES(movedFirst, maskedFirst, 5);

        RenderRequest overlay = m_rig.request(flat({400, 300}, {0, 0, 0}), QStringList{spot} + moves.mid(0, 3));
        overlay.scale = 0.5;
        PK_GET(inverted, m_rig.render(overlay));
        overlay.maskOfStep = stepId(0);
        overlay.recipe.steps[0].enabled = false;
        PK_GET(mask, m_rig.render(overlay));
        PK_COMPARE_PICTURES(mask, inverted, 1);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestMasks)
#include "tst_masks.moc"
