// Masks that are drawn as outlines or found in the picture, and what can be done to the edge of any mask.

#include "color/qimagebridge.h"
#include "derived/graphcut.h"
#include "support/composites.h"
#include "support/rig.h"

#include <QRandomGenerator>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

constexpr Color red{0.9, 0.1, 0.1}, blue{0.1, 0.2, 0.8}, green{0.1, 0.6, 0.2};

/// A red disc of radius 40 in the middle of 200 × 200 blue pixels.
Image disc()
{
    return Picture({200, 200}, [](int x, int y) { return distance(x, y, {100, 100}) < 40 ? red : blue; }).toImage();
}

/// How many pixels of `mask` are on the wrong side.
int mistakesIn(const Image &mask, const std::function<bool(int x, int y)> &isInside)
{
    int count = 0;
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x)
            count += (mask.pixel(x, y).r > 0.5) != isInside(x, y);
    }
    return count;
}

} // namespace

class TestSelections : public QObject
{
    Q_OBJECT

    Rig m_rig;

    Result<Rendering> renderMask(const Image &source, const QString &mask, QStringList before = {}, double scale = 1)
    {
        RenderRequest request = m_rig.request(source, before << "invert:mask=" + mask);
        request.maskOfStep = request.recipe.steps.last().id;
        request.scale = scale;
        return m_rig.renderer.render(request);
    }

    Result<Image> maskOf(const Image &source, const QString &mask, const QStringList &before = {}, double scale = 1)
    {
        return renderMask(source, mask, before, scale).map(&Rendering::image);
    }

private Q_SLOTS:
    void cutIsTheCheapestOfAllLabelings()
    {
        QRandomGenerator random(7);
        const QSize size(4, 3);
        for (int trial = 0; trial < 60; ++trial) {
            std::vector<int> gains(12);
            std::vector<Links> links(12);
            std::vector<std::array<int, 3>> pairs;
            for (int pixel = 0; pixel < 12; ++pixel) {
                gains[pixel] = random.bounded(-40, 40);
                for (size_t way = 0; way < 8; way += 2) {
                    const QPoint other = QPoint(pixel % 4, pixel / 4) + neighborSteps[way];
                    if (!QRect({}, size).contains(other))
                        continue;
                    pairs.push_back({pixel, other.y() * 4 + other.x(), random.bounded(14)});
                    links[pixel][way] = links[pairs.back()[1]][way ^ 1] = pairs.back()[2];
                }
            }
            const auto costOf = [&](int bits) {
                int cost = 0;
                for (int pixel = 0; pixel < 12; ++pixel)
                    cost -= (bits >> pixel & 1) * gains[pixel];
                for (const auto &[a, b, link] : pairs)
                    cost += ((bits >> a ^ bits >> b) & 1) * link;
                return cost;
            };
            int least = 0, found = 0;
            for (int bits = 0; bits < 1 << 12; ++bits)
                least = std::min(least, costOf(bits));
            for (int pixel = 0; const uchar label : minimumCut(size, gains, links))
                found |= label << pixel++;
            QCOMPARE(costOf(found), least);
        }
    }

    void rectangleAndPolygonCoverTheirInsides()
    {
        const Image source = testPicture({200, 100});
        PK_GET(box, maskOf(source, R"({"type":"rectangle","box":[0.1,0.2,0.5,0.3]})"));
        QCOMPARE(mistakesIn(box, [](int x, int y) { return QRect(20, 20, 100, 30).contains(x, y); }), 0);
        const QPolygonF corners{{20, 10}, {180, 17}, {100.3, 50}, {170, 91}, {31, 80}};
        PK_GET(lasso, maskOf(source, R"({"type":"polygon","points":[[0.1,0.1],[0.9,0.17],[0.5015,0.5],[0.85,0.91],)"
                                     "[0.155,0.8]]}"));
        const auto isInside = [&](int x, int y) { return corners.containsPoint({x + 0.5, y + 0.5}, Qt::OddEvenFill); };
        QVERIFY(mistakesIn(lasso, isInside) <= 4); // Centers that lie on an edge.
    }

    void brushHasFlowPressureAndColor()
    {
        const auto brush = [](const QString &strokes) { return R"({"type":"brush","strokes":[)" + strokes + "]}"; };
        const QString line = R"("points":[[0.1,0.5],[0.5,0.5],[0.9,0.5]],"radius":0.1,"softness":0)";
        const QString half = '{' + line + R"(,"flow":0.5})";
        PK_GET(once, maskOf(disc(), brush(half)));
        QVERIFY(std::abs(once.pixel(100, 100).r - 0.5) < 0.01);
        PK_GET(twice, maskOf(disc(), brush(half + ',' + half)));
        QVERIFY(std::abs(twice.pixel(100, 100).r - 0.75) < 0.01);

        PK_GET(pressed, maskOf(disc(), brush('{' + line + R"(,"pressures":[0.2,0.6,1]})")));
        QCOMPARE(pressed.pixel(180, 115).r, 1);
        QCOMPARE(pressed.pixel(20, 115).r, 0);
        QCOMPARE(pressed.pixel(20, 100).r, 1);

        PK_GET(guided, maskOf(disc(), brush('{' + line + QString(R"(,"color":"%1"})").arg(red.toText()))));
        QCOMPARE(guided.pixel(135, 100).r, 1);
        QCOMPARE(guided.pixel(145, 100).r, 0);
    }

    void growingMovesTheEdgeEvenly()
    {
        for (const double pixels : {-15., 3., 30.}) {
            PK_GET(mask,
                   maskOf(disc(), QString(R"({"type":"ellipse","radiusX":0.2,"radiusY":0.2,"softness":0,"grow":%1})")
                                      .arg(pixels / 200)));
            const int mistakes = mistakesIn(mask, [&](int x, int y) {
                return distance(x, y, {100, 100}) < 40 + pixels;
            });
            QVERIFY2(mistakes < 2 * std::numbers::pi * (40 + pixels), qPrintable(QString::number(mistakes)));
        }
    }

    void refiningFindsHairsThatTheOutlineMissed()
    {
        // A head on the left, with hairs that are 2 pixels thick and 8 long.
        const auto isHead = [](int x, int y) { return x < 100 || (x < 108 && y % 10 < 2); };
        const Image source = Picture({200, 200}, [&](int x, int y) { return isHead(x, y) ? red : blue; }).toImage();
        const QString outline = R"({"type":"rectangle","box":[0,0,0.515,1])";
        PK_GET(rough, maskOf(source, outline + '}'));
        QCOMPARE(mistakesIn(rough, isHead), 3 * 160 + 5 * 40);
        PK_GET(refined, maskOf(source, outline + R"(,"refine":0.04})"));
        QCOMPARE(mistakesIn(refined, isHead), 0);
    }

    void isolatedBlurLeavesNoGlow()
    {
        const QString background = QString(R"(mask={"type":"color","color":"%1")").arg(blue.toText());
        for (const QString blur : {"gaussian-blur:sigma=10,", "lens-blur:radius=12,", "motion-blur:"}) {
            PK_GET(glowing, m_rig.apply(disc(), {blur + background + '}'}));
            QVERIFY2(difference(glowing, disc()).most > 20, qPrintable(blur));
            PK_GET(isolated, m_rig.apply(disc(), {blur + background + R"(,"isolate":true})"}));
            PK_COMPARE_PICTURES(isolated, disc(), 1);
        }
    }

    void maskFollowsAWarp()
    {
        const Image source = Picture({300, 200}, [](int x, int y) {
                                 return distance(x, y, {200, 70}) < 20 ? red : blue;
                             }).toImage();
        const QString circle = R"({"type":"ellipse","center":[0.66667,0.35],"radiusX":0.1,"radiusY":0.1,"softness":0)";
        for (const QStringList &steps :
             {QStringList{"swirl"},
              {R"(liquify:strokes=[{"at":[0.66,0.35],"radius":0.4,"path":[[0.6,0.5]]}])", "flip"}}) {
            PK_GET(warped, m_rig.apply(source, steps));
            const auto isRed = [&](int x, int y) { return warped.pixel(x, y).r > 0.5; };
            PK_GET(staying, maskOf(source, circle + '}', steps));
            QVERIFY2(mistakesIn(staying, isRed) > 300, qPrintable(steps.first()));
            PK_GET(following, maskOf(source, circle + R"(,"followsWarps":true})", steps));
            QVERIFY2(mistakesIn(following, isRed) < 40, qPrintable(QString::number(mistakesIn(following, isRed))));
        }
    }

    void boxFindsItsObject()
    {
        PK_NEEDS_CORPUS();
        double sum = 0;
        for (int index = 0; index < compositeCount; ++index) {
            const Composite made = composite(index);
            PK_GET(source, fromQImage(made.picture));
            PK_GET(mask, maskOf(source, made.maskText()));
            const double overlap = made.overlap([&](int x, int y) { return mask.pixel(x, y).r > 0.5; });
            qInfo("composite %d: %.3f", index, overlap);
            sum += overlap;
        }
        QVERIFY2(sum / compositeCount >= 0.9, qPrintable(QString::number(sum / compositeCount)));
    }

    void strokesMakeAnObjectAndTakeFromIt()
    {
        const auto isLeft = [](int x, int y) { return distance(x, y, {110, 100}) < 40; };
        const auto isRight = [&](int x, int y) { return !isLeft(x, y) && distance(x, y, {170, 100}) < 40; };
        const Image source = Picture({300, 200}, [&](int x, int y) {
                                 return isLeft(x, y) ? red : isRight(x, y) ? green : blue;
                             }).toImage();
        const QString box = R"({"type":"object","box":[0.2,0.25,0.54,0.5])";
        PK_GET(both, maskOf(source, box + '}'));
        QVERIFY(mistakesIn(both, [&](int x, int y) { return isLeft(x, y) || isRight(x, y); }) < 60);
        PK_GET(one, maskOf(source, box + R"(,"strokes":[{"points":[[0.58,0.4],[0.58,0.6]],"erase":true}]})"));
        QVERIFY(mistakesIn(one, isLeft) < 60);
        PK_GET(scribbled, maskOf(source, R"({"type":"object","strokes":[{"points":[[0.3,0.45],[0.42,0.55]]}]})"));
        QVERIFY(mistakesIn(scribbled, isLeft) < 60);
    }

    void skyHasItsCloudsAndEndsAtTheHorizon()
    {
        // Under the hills lies a lake of the sky's color.
        const auto isSky = [](int x, int y) { return y < 170 + 30 * std::sin(x / 40.); };
        const Image noise = testPicture({480, 320});
        const Image source = Picture({480, 320}, [&](int x, int y) {
                                 const double cloud = std::clamp((40 - distance(x / 2, y, {130, 60})) / 4, 0., 1.);
                                 const Color clear{0.25 + y / 500., 0.45 + y / 600., 0.85};
                                 if (isSky(x, y) || y > 260)
                                     return clear * (1 - cloud) + Color{0.95, 0.95, 0.95} * cloud;
                                 return Color{0.15, 0.3, 0.1} * 0.8 + noise.pixel(x, y) * 0.2;
                             }).toImage();
        PK_GET(mask, maskOf(source, R"({"type":"sky"})"));
        QVERIFY2(mistakesIn(mask, isSky) < 480, qPrintable(QString::number(mistakesIn(mask, isSky))));
        PK_GET(preview, maskOf(source, R"({"type":"sky"})", {}, 0.5));
        QVERIFY(mistakesIn(preview, [&](int x, int y) { return isSky(2 * x, 2 * y); }) < 240);
    }

    void pictureWithoutSkySaysSo()
    {
        PK_GET(made, renderMask(Picture({90, 60}, [](int, int) { return green; }).toImage(), R"({"type":"sky"})"));
        QCOMPARE(mistakesIn(made.image, [](int, int) { return false; }), 0);
        QCOMPARE(made.notices, QStringList("no sky was found for the mask"));
    }
};

QTEST_GUILESS_MAIN(TestSelections)
#include "tst_selections.moc"
