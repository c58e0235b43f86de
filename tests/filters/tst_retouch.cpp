// Heal and clone, Remove, Red eye, Liquify and Cut out, and the spots that any plugin may have.

#include "core/base/limits.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QRandomGenerator>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

constexpr QSize size(300, 200);
constexpr Color black{0, 0, 0};

Color gradedSky(int x, int y)
{
    return {0.2 + y / 400., 0.3 + x / 1200. + y / 600., 0.9 - y / 900.};
}

/// Each pixel is moved by up to `amount`.
Picture grainy(const Picture &picture, double amount)
{
    QRandomGenerator random(3);
    return picture.mapped([&](const Color &color) {
        const double grain = amount * (2 * random.generateDouble() - 1);
        return eachChannel(color, [&](double value) { return value + grain; });
    });
}

Picture withBlots(const Picture &picture, const QList<QPointF> &centers, double radius, Color color = black)
{
    return {picture.size(), [&](int x, int y) {
                return std::ranges::any_of(centers, [&](QPointF center) { return distance(x, y, center) < radius; })
                           ? color
                           : picture.at(x, y);
            }};
}

/// The mean and the standard deviation of green, in levels, by which `picture` departs from `smooth` in `area`.
std::pair<double, double> departure(const Picture &picture, const Picture &smooth, const QRect &area)
{
    double sum = 0, squares = 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            const double gap = 255 * (picture.at(x, y).g - smooth.at(x, y).g);
            sum += gap, squares += gap * gap;
        }
    }
    const double count = area.width() * area.height();
    return {sum / count, std::sqrt(squares / count - sum * sum / count / count)};
}

/// Poisson's equation in a disc, solved by relaxation: the source's gradients, and the picture's own rim.
Picture healed(const Picture &picture, QPointF center, double radius, QPoint offset)
{
    const auto source = [&](int x, int y) { return picture.at(x + offset.x(), y + offset.y()); };
    Picture gaps(picture.size(), [&](int x, int y) { return picture.at(x, y) + source(x, y) * -1; });
    for (int round = 0; round < 1500; ++round) {
        gaps = Picture(picture.size(), [&](int x, int y) {
            return distance(x, y, center) < radius
                       ? (gaps.at(x - 1, y) + gaps.at(x + 1, y) + gaps.at(x, y - 1) + gaps.at(x, y + 1)) * 0.25
                       : gaps.at(x, y);
        });
    }
    return {picture.size(), [&](int x, int y) { return source(x, y) + gaps.at(x, y); }};
}

const QString hole = R"(remove:mask={"type":"ellipse","center":[0.5,0.5],"radiusX":0.13,"radiusY":0.13,"softness":0})";

} // namespace

class TestRetouch : public QObject
{
    Q_OBJECT

    Rig m_rig;

private Q_SLOTS:
    void cloneCopiesAndChangesNothingElse()
    {
        const Picture source = testPicture(size);
        PK_GET(result, m_rig.apply(source.toImage(), {R"(retouch:spots=[{"mode":"clone","at":[0.7,0.5],"radius":0.1,)"
                                                      R"("from":[0.2,0.3],"softness":0}])"}));
        const Picture expected(size, [&](int x, int y) {
            const double away = distance(x, y, {210, 100});
            return away < 19 ? source.at(x - 150, y - 40) : away < 20 ? result.pixel(x, y) : source.at(x, y);
        });
        PK_COMPARE_PICTURES(result, expected.toImage(), 0);
    }

    void healSolvesPoissonsEquation()
    {
        const Picture waves({100, 50}, [](int x, int y) {
            return Color{0.5 + 0.2 * std::sin(x / 17.) * std::cos(y / 13.), 0.3 + x * y / 9000.,
                         0.5 + 0.3 * std::cos(x / 21.)};
        });
        const Picture source = withBlots(waves, {{70, 25}}, 8);
        PK_GET(result,
               m_rig.apply(source.toImage(Depth::Float),
                           {R"(retouch:spots=[{"at":[0.7,0.5],"radius":0.3,"from":[0.25,0.5],"softness":0}])"}));
        // The colors differ by up to 7 levels more with each pixel, and the two rims may lie half a pixel apart.
        PK_COMPARE_PICTURES(result, healed(source, {70, 25}, 15, {-45, 0}).toImage(Depth::Float), 3.5);
    }

    void healLeavesNoSeamInAGradedSky_data()
    {
        QTest::addColumn<QString>("spots");
        QTest::newRow("three spots") << R"({"at":[0.4,0.5],"radius":0.06},{"at":[0.5,0.5],"radius":0.06},)"
                                        R"({"at":[0.6,0.55],"radius":0.06})";
        QTest::newRow("a stroke") << R"({"at":[0.4,0.5],"radius":0.06,"path":[[0.5,0.5],[0.6,0.55]]})";
    }

    void healLeavesNoSeamInAGradedSky()
    {
        QFETCH(QString, spots);
        const Picture sky(size, gradedSky);
        const Image source = withBlots(sky, {{120, 100}, {150, 100}, {180, 110}}, 7).toImage(Depth::Bits16);
        PK_GET(result, m_rig.apply(source, {"retouch:spots=[" + spots + ']'}));
        PK_COMPARE_PICTURES(result, sky.toImage(Depth::Bits16), 1);
    }

    void healKeepsTheGrain()
    {
        const Picture sky(size, gradedSky), film = grainy(sky, 0.04);
        PK_GET(result, m_rig.apply(withBlots(film, {{150, 100}}, 18).toImage(),
                                   {R"(retouch:spots=[{"at":[0.5,0.5],"radius":0.14}])"}));
        const QRect middle(137, 87, 26, 26);
        const auto [shift, grain] = departure(result, sky, middle);
        QVERIFY2(std::abs(shift) < 1.5, qPrintable(QString::number(shift)));
        QVERIFY(std::abs(grain / departure(film, sky, middle).second - 1) < 0.1);
    }

    void chosenSourceAvoidsOtherBlemishes()
    {
        const Picture sky(size, gradedSky);
        const QList<QPointF> others{{122, 100}, {178, 100}, {150, 72}, {150, 128}, {130, 80}, {170, 120}};
        PK_GET(result, m_rig.apply(withBlots(sky, others + QList{QPointF(150, 100)}, 5).toImage(),
                                   {R"(retouch:spots=[{"at":[0.5,0.5],"radius":0.05}])"}));
        PK_COMPARE_PICTURES(result, withBlots(sky, others, 5).toImage(), 2);
    }

    void spotsStayOnTheirSubject()
    {
        const Picture sky(size, gradedSky);
        const QStringList moves{"crop:x=90,y=20,width=195,height=160", "flip", "rotate:angle=90"};
        PK_GET(expected, m_rig.apply(sky.toImage(), moves));
        PK_GET(result, m_rig.apply(withBlots(sky, {{210, 80}}, 6).toImage(),
                                   moves + QStringList(R"(retouch:spots=[{"at":[0.7,0.4],"radius":0.06}])")));
        PK_COMPARE_PICTURES(result, expected, 2);
    }

    void tilesRegionsAndSchedulesAgree_data()
    {
        QTest::addColumn<QString>("step");
        QTest::newRow("spots") << R"(retouch:spots=[{"at":[0.2,0.3],"radius":0.1,"from":[0.9,0.8]},)"
                                  R"({"at":[0,1],"radius":0.1},{"at":[0.5,0.3],"radius":0.05,"path":[[0.7,0.6]]}])";
        QTest::newRow("remove") << hole;
    }

    void tilesRegionsAndSchedulesAgree()
    {
        QFETCH(QString, step);
        RenderRequest request = m_rig.request(testPicture(size), {"invert", step, "gamma:gamma=1.1"});
        PK_GET(whole, m_rig.render(request));
        for (const Tuning tuning : {Tuning{.tileSide = 64}, Tuning{.fuse = false}, Tuning{.asDiscreteGpu = true}}) {
            request.tuning = tuning;
            PK_GET(other, m_rig.render(request));
            PK_COMPARE_PICTURES(other, whole, 1);
        }
        request.tuning = {};
        request.interactive = true;
        request.region = {50, 55, 110, 60};
        PK_GET(part, m_rig.render(request));
        PK_COMPARE_PICTURES(part,
                            Picture({110, 60}, [&](int x, int y) { return whole.pixel(x + 50, y + 55); }).toImage(), 1);
    }

    void removeContinuesTheHorizonWithTexture()
    {
        const Picture smooth(size, [](int x, int y) { return y < 100 ? gradedSky(x, y) : Color{0.5, 0.3, 0.2}; });
        const Picture sand = grainy(smooth, 0.1);
        const Picture scene(size, [&](int x, int y) { return (y < 100 ? smooth : sand).at(x, y); });
        PK_GET(result, m_rig.apply(withBlots(scene, {{150, 100}}, 24, {1, 0, 1}).toImage(), {hole}));

        for (const QRect &area : {QRect(135, 82, 30, 15), QRect(135, 103, 30, 15)}) {
            const auto [shift, grain] = departure(result, smooth, area);
            const double realGrain = departure(scene, smooth, area).second;
            QVERIFY2(std::abs(shift) < 4 && std::abs(grain - realGrain) < std::max(2.5, 0.25 * realGrain),
                     qPrintable(QString("%1, %2 for %3").arg(shift).arg(grain).arg(realGrain)));
        }
        for (int x = 124; x < 176; ++x)
            QVERIFY(result.pixel(x, 98).b > 0.6 && result.pixel(x, 101).b < 0.45);
        QCOMPARE(result.pixel(150, 130), scene.toImage().pixel(150, 130));
    }

    void previewShowsTheFillOfTheExport()
    {
        const Picture scene = Picture(testPicture({600, 400})).gaussian(2);
        RenderRequest request = m_rig.request(scene.toImage(), {hole});
        PK_GET(exported, m_rig.render(request));
        PK_GET(again, Rig().render(request));
        PK_COMPARE_PICTURES(again, exported, 0);
        request.scale = 0.5;
        request.interactive = true;
        PK_GET(preview, m_rig.render(request));
        const Difference gap = difference(preview, Picture(exported).averagedTo(size).toImage());
        // An edge that is copied by an odd offset lies half a pixel off in the preview.
        QVERIFY2(gap.mean < 0.1 && gap.most < 50, gap.text());
    }

    void redEyeKeepsTheGlintAndTheSkin()
    {
        const Picture skin(size, [](int, int) { return Color{0.87, 0.62, 0.5}; });
        const Picture face =
            withBlots(withBlots(skin, {{100, 100}, {200, 100}}, 8, {0.8, 0.12, 0.15}), {{102, 98}}, 2, {1, 1, 1});
        PK_GET(result, m_rig.apply(face.toImage(), {R"(red-eye:eyes=[{"at":[0.333,0.5],"radius":0.08}])"}));
        const Color pupil = result.pixel(97, 102);
        QVERIFY(pupil.r < 0.15 && pupil.r == pupil.g && pupil.g == pupil.b);
        for (const QPoint same : {QPoint(102, 98), QPoint(100, 110), QPoint(200, 100)})
            QCOMPARE(result.pixel(same.x(), same.y()), face.toImage().pixel(same.x(), same.y()));
    }

    void liquifyPushesGrowsShrinksAndRestores()
    {
        const Image source = withBlots(Picture(size,
                                               [](int, int) {
                                                   return Color{1, 1, 1};
                                               }),
                                       {{150, 100}}, 15)
                                 .toImage();
        const auto inkAfter = [&](const QString &strokes) {
            const Picture result = m_rig.apply(source, {"liquify:strokes=[" + strokes + ']'}).value();
            double area = 0, moment = 0;
            for (int y = 0; y < size.height(); ++y) {
                for (int x = 0; x < size.width(); ++x)
                    area += 1 - result.at(x, y).r, moment += (x + 0.5) * (1 - result.at(x, y).r);
            }
            return std::pair(area, moment / area);
        };
        const double area = inkAfter({}).first;
        const QString push = R"({"mode":"push","at":[0.5,0.5],"radius":0.4,"path":[[0.6,0.5]]})";
        QVERIFY(std::abs(inkAfter(push).second - 180) < 4);
        QVERIFY(inkAfter(R"({"mode":"grow","at":[0.5,0.5],"radius":0.3})").first > 1.15 * area);
        QVERIFY(inkAfter(R"({"mode":"shrink","at":[0.5,0.5],"radius":0.3})").first < 0.87 * area);
        PK_GET(restored, m_rig.apply(source, {"liquify:strokes=[" + push
                                              + R"(,{"mode":"restore","at":[0.55,0.5],"radius":1}])"}));
        PK_COMPARE_PICTURES(restored, source, 1);
    }

    void cutOutHasNoFringe()
    {
        const Color subject{0.8, 0.2, 0.1}, screen{0.1, 0.9, 0.2};
        const Picture share(size, [](int x, int y) {
            const double value = std::clamp((52 - distance(x, y, {150, 100})) / 4, 0., 1.);
            return Color{value, value, value};
        });
        m_rig.assets["share.png"] = share.toImage();
        const Picture photo = share.mapped([&](const Color &c) { return subject * c.r + screen * (1 - c.r); });
        PK_GET(result, m_rig.apply(photo.toImage(), {R"(cut-out:mask={"type":"picture","file":"share.png"})"}));
        const Picture expected = share.mapped([&](const Color &c) {
            return Color{subject.r, subject.g, subject.b, c.r};
        });
        PK_COMPARE_PICTURES(result, expected.toImage(), 12);
    }

    void anyPluginMayHaveSpots()
    {
        const QString id = m_rig.plugin(
            "dots", R"("parameters": [{"id": "dots", "type": "spots", "modes": ["black", "white"], "default": []}],
                "passes": [{"kind": "point", "source": "filter.cl", "function": "paint", "within": "dots"}])",
            R"(Pixel paint(Pixel p, Place at, Params k) {
                const Point place = xy(at.x, at.y);
                for (int i = dab_after(k.dots, place, -1); i >= 0; i = dab_after(k.dots, place, i)) {
                    const Dab dab = dab_of(k.dots, i);
                    const float level = dab.mode == DOTS_WHITE;
                    p = dab_distance(dab, place) < 1 ? rgba(level, level, level, 1) : p;
                }
                return p;
            })");
        QStringList spots;
        Picture expected = testPicture(size);
        for (int index = 0; index < 40; ++index) {
            const QPointF at(index * 37 % 100 / 100., index * 61 % 100 / 100.);
            spots << QString(R"({"mode":"%1","at":[%2,%3],"radius":0.07})")
                         .arg(index % 2 ? "white" : "black")
                         .arg(at.x())
                         .arg(at.y());
            expected = withBlots(expected, {{at.x() * 300, at.y() * 200}}, 14, index % 2 ? Color{1, 1, 1} : black);
        }
        PK_GET(result, m_rig.apply(testPicture(size), {id + ":dots=[" + spots.join(',') + ']'}));
        PK_COMPARE_PICTURES(result, expected.toImage(), 0);
    }

    void badSpotsAreRefusedByName_data()
    {
        QTest::addColumn<QString>("spots");
        QTest::addColumn<QString>("complaint");
        const QString good = R"({"at":[0.5,0.5],"radius":0.1})";
        QTest::newRow("no radius") << good + R"(,{"at":[0,0]})"
                                   << R"(spot 2: it needs "at" and "radius")";
        QTest::newRow("mode") << R"({"mode":"heel","at":[0,0],"radius":0.1})"
                              << "heel";
        QTest::newRow("key") << R"({"form":[0,0],"at":[0,0],"radius":0.1})"
                             << "from";
        QTest::newRow("too many") << QStringList(limits::spots + 1, good).join(',') << "at most 2000 spots";
        QTest::newRow("too long")
            << QStringList(9, R"({"at":[0,0],"radius":0.0002,"path":[[1,1],[0,1],[1,0]]})").join(',') << "20000";
    }

    void badSpotsAreRefusedByName()
    {
        QFETCH(QString, spots);
        QFETCH(QString, complaint);
        const QString step = "retouch:spots=[" + spots + ']';
        const Result<Image> result = m_rig.catalog.parseStep(step).and_then([&](const Step &) {
            return m_rig.apply(testPicture({3000, 2000}), {step});
        });
        QVERIFY(!result);
        QVERIFY2(result.error().message.contains(complaint), qPrintable(result.error().message));
    }
};

QTEST_GUILESS_MAIN(TestRetouch)
#include "tst_retouch.moc"
