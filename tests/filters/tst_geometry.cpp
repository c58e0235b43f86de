// Flip, canvas size, border, perspective and lens correction.

#include "formulas.h"

#include <QTransform>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

Formula flipped(bool across, bool down)
{
    return [=](const Picture &in) {
        return Picture(in.size(), [&](int x, int y) {
            return in.at(across ? in.width() - 1 - x : x, down ? in.height() - 1 - y : y);
        });
    };
}

Formula placed(QSize canvas, QPoint corner, Color color)
{
    return [=](const Picture &in) {
        return Picture(canvas, [&](int x, int y) {
            return QRect(corner, in.size()).contains(x, y) ? in.at(x - corner.x(), y - corner.y()) : color;
        });
    };
}

Picture defringed(const Picture &in)
{
    const Picture source = in.premultiplied();
    const QPointF center(in.width() / 2., in.height() / 2.);
    return {in.size(), [&](int x, int y) {
                Color result = in.at(x, y);
                for (const auto &[channel, pixels] : {std::pair(&Color::r, 3.), std::pair(&Color::b, -1.5)}) {
                    const double factor = 1 - pixels / std::hypot(center.x(), center.y());
                    const QPointF from = center + (QPointF(x + 0.5, y + 0.5) - center) * factor;
                    const Color moved = source.bilinear(from.x(), from.y());
                    result.*channel = moved.*channel + (1 - moved.a) * result.*channel;
                }
                return result;
            }};
}

const Formulas formulas{
    {"flip", flipped(true, false)},
    {"flip:horizontal=false,vertical=true", flipped(false, true)},
    {"flip:vertical=true", flipped(true, true)},
    {"border:width=7,bottom=12,color=#ff000033", placed({145, 123}, {7, 7}, {1, 0, 0, 0.2})},
    {"canvas-size:width=200,height=101", placed({200, 101}, {34, 2}, {1, 1, 1})},
    {"canvas-size:height=120,anchor=bottom,color=#00000000", placed({131, 120}, {0, 23}, {0, 0, 0, 0})},
    {"canvas-size:width=100,height=120,anchor=top-right", placed({100, 120}, {-31, 0}, {1, 1, 1})},
    {"lens-correction:red_fringe=3,blue_fringe=-1.5", defringed},
};

constexpr QSize mapSize(200, 100);

/// Each pixel holds its own place, so a warped one tells where it came from.
Image placeMap()
{
    return Picture(mapSize, [](int x, int y) { return Color{x + 0.5, y + 0.5, 0}; }).toImage(Depth::Float);
}

double missBy(const Color &pixel, QPointF place)
{
    return std::hypot(pixel.r - place.x(), pixel.g - place.y());
}

} // namespace

class TestGeometry : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesItsFormula_data() { addFormulaRows(formulas); }
    void matchesItsFormula() { checkFormulaRow(m_rig, formulas); }

    void perspectiveMapsTheCornersToARectangle_data()
    {
        QTest::addColumn<QString>("crop");
        QTest::addColumn<QSize>("size");
        QTest::addColumn<QRect>("rectangle");
        // The sides are 110.1 and 170.3 across, and 76.2 and 80.8 down. The corners' mean is (102.5, 48.75).
        QTest::newRow("cropped") << "true" << QSize(140, 79) << QRect(0, 0, 140, 79);
        QTest::newRow("in place") << "false" << mapSize << QRect(33, 9, 140, 79);
    }

    void perspectiveMapsTheCornersToARectangle()
    {
        QFETCH(QString, crop);
        QFETCH(QSize, size);
        QFETCH(QRect, rectangle);
        PK_GET(result, m_rig.apply(placeMap(), {"perspective:top_left=[0.25,0.15],top_right=[0.8,0.1],"
                                                "bottom_right=[0.925,0.8],bottom_left=[0.075,0.9],crop="
                                                + crop}));
        QCOMPARE(result.size(), size);
        QTransform toSource;
        QVERIFY(
            QTransform::squareToQuad(QPolygonF(QList<QPointF>{{50, 15}, {160, 10}, {185, 80}, {15, 90}}), toSource));
        for (int y = 0; y < rectangle.height(); ++y) {
            for (int x = 0; x < rectangle.width(); ++x) {
                const QPointF place =
                    toSource.map(QPointF((x + 0.5) / rectangle.width(), (y + 0.5) / rectangle.height()));
                QVERIFY(missBy(result.pixel(rectangle.x() + x, rectangle.y() + y), place) < 0.01);
            }
        }
    }

    void perspectiveLeavesWhatIsBeyondThePictureEmpty()
    {
        PK_GET(result, m_rig.apply(placeMap(), {"perspective:top_left=[-0.3,0]"}));
        QCOMPARE(result.pixel(2, 2).a, 0.);
        QCOMPARE(result.pixel(150, 50).a, 1.);
    }

    void cropWhollyOutsideThePictureWarns()
    {
        const auto notices = [&](const QString &step) {
            return m_rig.renderer.render(m_rig.request(testPicture({40, 30}), {step})).value().notices;
        };
        QCOMPARE(notices("crop:x=39,y=29,width=100"), QStringList());
        QVERIFY(notices("crop:x=40").join(' ').startsWith("warning: crop: the rectangle lies wholly outside"));
        QCOMPARE(notices("crop:y=500"), notices("crop:x=40"));
    }

    void crossedCornersChangeNothing()
    {
        PK_GET(result, m_rig.apply(placeMap(), {"perspective:top_left=[1,0],top_right=[0,0]"}));
        PK_COMPARE_PICTURES(result, placeMap(), 0);
    }

    void lensCorrectionFollowsTheRadialModelAndFillsTheFrame()
    {
        const QPointF center(100, 50);
        // The edge is met at the middle of the long sides for a barrel, and in the corners for a pincushion.
        for (const auto &[k, touching] : {std::pair(0.2, 50.), std::pair(-0.2, std::hypot(100, 50))}) {
            PK_GET(result, m_rig.apply(placeMap(), {QString("lens-correction:distortion=%1").arg(k)}));
            const auto model = [k = k](double radius) { return 1 - k * std::pow(radius / std::hypot(100, 50), 2); };
            for (int y = 1; y < 99; ++y) {
                for (int x = 1; x < 199; ++x) {
                    const QPointF away = QPointF(x + 0.5, y + 0.5) - center;
                    const QPointF place = center + away * model(std::hypot(away.x(), away.y())) / model(touching);
                    QVERIFY(QRectF({}, mapSize).contains(place));
                    QVERIFY(missBy(result.pixel(x, y), place) < 0.01);
                }
            }
        }
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestGeometry)
#include "tst_geometry.moc"
