// The filters whose meaning scripts count on, each against its formula.

#include "formulas.h"

#include <QtMath>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

Formula blurredBy(double sigma)
{
    return [=](const Picture &in) { return blurred(in, sigma); };
}

Picture lanczos(const Picture &in, QSize size)
{
    const auto along = [](const Picture &from, QSize to, bool down) {
        const double ratio = down ? double(from.height()) / to.height() : double(from.width()) / to.width();
        const double stretch = std::max(ratio, 1.);
        return Picture(to, [&](int x, int y) {
            const double center = ((down ? y : x) + 0.5) * ratio;
            Color sum{0, 0, 0, 0};
            double total = 0;
            for (int i = int(center - 3 * stretch) - 2; i < center + 3 * stretch + 2; ++i) {
                const double t = M_PI * (i + 0.5 - center) / stretch;
                const double weight = t == 0                   ? 1
                                      : std::abs(t) < 3 * M_PI ? std::sin(t) / t * std::sin(t / 3) / (t / 3)
                                                               : 0;
                sum = sum + (down ? from.at(x, i) : from.at(i, y)) * weight;
                total += weight;
            }
            return sum * (1 / total);
        });
    };
    return along(along(in.premultiplied(), {size.width(), in.height()}, false), size, true).straight();
}

Formula rotated(double degrees)
{
    return [=](const Picture &in) {
        const double c = std::cos(qDegreesToRadians(degrees)), s = std::sin(qDegreesToRadians(degrees));
        const QSize size(qCeil(in.width() * std::abs(c) + in.height() * std::abs(s)),
                         qCeil(in.width() * std::abs(s) + in.height() * std::abs(c)));
        const Picture source = in.premultiplied();
        return Picture(size,
                       [&](int x, int y) {
                           const double dx = x + 0.5 - size.width() / 2., dy = y + 0.5 - size.height() / 2.;
                           return source.bilinear(in.width() / 2. + dx * c + dy * s, in.height() / 2. - dx * s + dy * c,
                                                  Edge::Transparent);
                       })
            .straight();
    };
}

/// With the sampling that the plugin reference promises: bilinear, and three samples each way where it shrinks.
Picture swirled(const Picture &in)
{
    const QPointF center(0.4 * in.width(), 0.6 * in.height());
    const auto from = [&](QPointF at) {
        const QPointF away = at - center;
        const double distance = std::hypot(away.x(), away.y()), reach = 0.6 * std::min(in.width(), in.height());
        const double angle =
            std::atan2(away.y(), away.x()) - qDegreesToRadians(100.) * std::pow(std::max(1 - distance / reach, 0.), 2);
        return center + distance * QPointF(std::cos(angle), std::sin(angle));
    };
    const Picture source = in.premultiplied();
    return Picture(in.size(),
                   [&](int x, int y) {
                       const QPointF at(x + 0.5, y + 0.5), place = from(at);
                       const auto spread = [&](QPointF step) {
                           const QPointF way = from(at + step) - place;
                           return way * std::max(1 - 1 / std::hypot(way.x(), way.y()), 0.) / 3;
                       };
                       Color sum{0, 0, 0, 0};
                       for (int i = 0; i < 9; ++i) {
                           const int across = i % 3 - 1, down = i / 3 - 1;
                           const QPointF sample = place + across * spread({1, 0}) + down * spread({0, 1});
                           sum = sum + source.bilinear(sample.x(), sample.y());
                       }
                       return sum * (1. / 9);
                   })
        .straight();
}

Picture embossed(const Picture &in)
{
    const Picture source = in.premultiplied();
    const double dx = 1.5 * std::cos(M_PI / 6), dy = 1.5 * std::sin(M_PI / 6);
    return {in.size(), [&](int x, int y) {
                const Color lit = source.bilinear(x + 0.5 + dx, y + 0.5 + dy),
                            shaded = source.bilinear(x + 0.5 - dx, y + 0.5 - dy);
                const double value = 0.5 + 2 * (gray(shaded) * lit.a - gray(lit) * shaded.a);
                return Color{value, value, value, in.at(x, y).a};
            }};
}

Picture sharpened(const Picture &in)
{
    return {in.size(), [&](int x, int y) {
                Color result = in.at(x, y);
                for (const Color &other : {in.at(x - 1, y), in.at(x + 1, y), in.at(x, y - 1), in.at(x, y + 1)})
                    for (const auto channel : {&Color::r, &Color::g, &Color::b})
                        result.*channel += 1.5 / 4 * other.a * (in.at(x, y).*channel - other.*channel);
                return result;
            }};
}

Picture unsharpMasked(const Picture &in)
{
    const Picture soft = blurred(in, 1.7);
    return {in.size(), [&](int x, int y) {
                Color result = in.at(x, y);
                for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
                    const double detail = result.*channel - soft.at(x, y).*channel;
                    result.*channel += 1.2 * std::copysign(std::max(std::abs(detail) - 0.02, 0.), detail);
                }
                return result;
            }};
}

Picture vignetted(const Picture &in)
{
    return {in.size(), [&](int x, int y) {
                const double away =
                    std::hypot((x + 0.5) / in.width() - 0.3, (y + 0.5) / in.height() - 0.6) * std::sqrt(2.);
                const double t = std::clamp((away - 0.2) / 0.9, 0., 1.);
                return eachChannel(in.at(x, y), [&](double v) { return v * (1 - 0.8 * (3 * t * t - 2 * t * t * t)); });
            }};
}

const std::map<QString, Formula> formulas{
    {"fill:color=#20a0ff80", perPixel([](const Color &) {
         return Color{32 / 255., 160 / 255., 1, 128 / 255.};
     })},
    {"grayscale", perPixel([](const Color &c) {
         return Color{gray(c), gray(c), gray(c), c.a};
     })},
    {"threshold:level=0.4321",
     perPixel([](const Color &c) { return eachChannel(c, [&](double) { return gray(c) > 0.4321; }); })},
    {"invert", perChannel([](double v) { return 1 - v; })},
    {"gamma:gamma=2.2", perChannel([](double v) { return std::pow(v, 1 / 2.2); })},
    {"gamma:gamma=0.3", perChannel([](double v) { return std::pow(v, 1 / 0.3); })},
    {"exposure:stops=1.5", perChannel([](double v) { return toSrgb(toLinear(v) * std::pow(2, 1.5)); })},
    {"brightness-contrast:brightness=0.1,contrast=0.5", perChannel([](double v) { return (v - 0.5) * 1.5 + 0.6; })},
    {"saturation:amount=1.7",
     perPixel([](const Color &c) { return eachChannel(c, [&](double v) { return gray(c) + (v - gray(c)) * 1.7; }); })},
    {"channel-mixer:matrix=[[0,1,0],[0.2,0.3,0.5],[1.5,0,-0.5]]", perPixel([](const Color &c) {
         return Color{c.g, 0.2 * c.r + 0.3 * c.g + 0.5 * c.b, 1.5 * c.r - 0.5 * c.b, c.a};
     })},
    {"vignette:amount=0.8,size=0.2,center=[0.3,0.6]", vignetted},
    {"gaussian-blur:sigma=0.4", blurredBy(0.4)},
    {"gaussian-blur:sigma=5", blurredBy(5)},
    {"gaussian-blur:sigma=7.99", blurredBy(7.99)},
    {"gaussian-blur:sigma=8", blurredBy(8)},
    {"gaussian-blur:sigma=21", blurredBy(21)},
    {"gaussian-blur:sigma=500", blurredBy(500)},
    {"unsharp-mask:amount=1.2,sigma=1.7,threshold=0.02", unsharpMasked},
    {"emboss:strength=2,angle=30,distance=1.5", embossed},
    {"sharpen:amount=1.5", sharpened},
    {"swirl:angle=100,radius=0.6,center=[0.4,0.6]", swirled},
    {"resize:width=40,height=23",
     [](const Picture &in) {
         return lanczos(in, {40, 23});
     }},
    {"resize:width=200",
     [](const Picture &in) {
         return lanczos(in, {200, qRound(200. * in.height() / in.width())});
     }},
    {"rotate:angle=7", rotated(7)},
    {"rotate:angle=-130", rotated(-130)},
};

} // namespace

class TestBasics : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesItsFormula_data() { addFormulaRows(formulas); }

    void matchesItsFormula()
    {
        QFETCH(QString, step);
        for (const Image &source : {testPicture({1, 1}), testPicture({3, 7}, Depth::Bits8, Alpha::Varied, 1),
                                    testPicture({131, 77}, Depth::Bits8, Alpha::Opaque, 5),
                                    testPicture({131, 77}, Depth::Bits8, Alpha::Varied),
                                    testPicture({67, 45}, Depth::Bits16, Alpha::Opaque, 3)}) {
            PK_GET(result, m_rig.apply(source, {step}));
            PK_COMPARE_PICTURES(result, formulas.at(step)(source).toImage(source.depth()), 1);
        }
    }

    void fillIsExact()
    {
        PK_GET(result, m_rig.apply(*Image::create({320, 240}, Depth::Bits8), {"fill:color=#ff00007f"}));
        for (int y = 0; y < 240; ++y)
            QCOMPARE(std::count(reinterpret_cast<const quint32 *>(result.row(y)),
                                reinterpret_cast<const quint32 *>(result.row(y)) + 320, 0x7fff0000U),
                     320);
    }

    void exposureDownAndUpReturnsTheOriginal()
    {
        for (const Depth depth : {Depth::Bits8, Depth::Bits16}) {
            const Image source = testPicture({90, 60}, depth, Alpha::Varied);
            for (const int stops : {-4, 4}) {
                PK_GET(result, m_rig.apply(source, {QString("exposure:stops=%1").arg(stops),
                                                    QString("exposure:stops=%1").arg(-stops)}));
                PK_COMPARE_PICTURES(result, source, 0);
            }
        }
    }

    void cropsAndQuarterTurnsMoveWholePixels_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QSize>("size");
        QTest::addColumn<QPoint>("first");
        QTest::addColumn<QPoint>("across");
        QTest::addColumn<QPoint>("down");
        QTest::newRow("crop") << "crop:x=5,y=7,width=20,height=9" << QSize(20, 9) << QPoint(5, 7) << QPoint(1, 0)
                              << QPoint(0, 1);
        QTest::newRow("crop past the edge")
            << "crop:x=30,width=99" << QSize(7, 22) << QPoint(30, 0) << QPoint(1, 0) << QPoint(0, 1);
        QTest::newRow("90") << "rotate:angle=90" << QSize(22, 37) << QPoint(0, 21) << QPoint(0, -1) << QPoint(1, 0);
        QTest::newRow("180") << "rotate:angle=180" << QSize(37, 22) << QPoint(36, 21) << QPoint(-1, 0) << QPoint(0, -1);
        QTest::newRow("-90, cropping") << "rotate:angle=-90,crop=true" << QSize(22, 37) << QPoint(36, 0) << QPoint(0, 1)
                                       << QPoint(-1, 0);
    }

    void cropsAndQuarterTurnsMoveWholePixels()
    {
        QFETCH(QString, step);
        QFETCH(QSize, size);
        QFETCH(QPoint, first);
        QFETCH(QPoint, across);
        QFETCH(QPoint, down);
        const Image source = testPicture({37, 22}, Depth::Bits16, Alpha::Varied);
        PK_GET(result, m_rig.apply(source, {step}));
        QCOMPARE(result.size(), size);
        for (int y = 0; y < size.height(); ++y) {
            for (int x = 0; x < size.width(); ++x) {
                const QPoint from = first + x * across + y * down;
                QCOMPARE(result.pixel(x, y), source.pixel(from.x(), from.y()));
            }
        }
    }

    void straighteningLeavesNoEmptyCorners()
    {
        PK_GET(result, m_rig.apply(testPicture({300, 200}), {"rotate:angle=10,crop=true"}));
        // The largest 3:2 rectangle in one turned by 10° is 1 / (cos 10° + 1.5 sin 10°) of it.
        QCOMPARE(result.size(), QSize(240, 160));
        QVERIFY(!result.hasTransparency());
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestBasics)
#include "tst_basics.moc"
