#include "core/plugin/curve.h"

#include <QRandomGenerator>
#include <QTest>

using namespace pixkiln;

class CurvesTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void pointsOnALineGiveThatLineAndLevelEnds()
    {
        const std::vector<double> values = sampleCurve({{0.2, 0.9}, {0.3, 0.8}, {0.8, 0.3}}, 101);
        for (int i = 0; i <= 100; ++i)
            QCOMPARE(values[i], std::clamp(1.1 - i / 100., 0.3, 0.9));
    }

    void curveMeetsItsPointsAndNeverOvershoots()
    {
        QRandomGenerator random(7);
        for (int round = 0; round < 200; ++round) {
            QList<QPointF> points;
            for (int x = 0; x <= 256; x += random.bounded(1, 90))
                points << QPointF(x / 256., random.generateDouble());
            const std::vector<double> values = sampleCurve(points, 257);
            for (qsizetype i = 0; i + 1 < points.size(); ++i) {
                const int from = qRound(256 * points[i].x()), to = qRound(256 * points[i + 1].x());
                QCOMPARE(values[from], points[i].y());
                QCOMPARE(values[to], points[i + 1].y());
                for (int x = from; x < to; ++x)
                    QCOMPARE_GE((values[x + 1] - values[x]) * (values[to] - values[from]), -1e-12);
            }
        }
    }

    void curveHasNoCornerAtAPoint()
    {
        const std::vector<double> values = sampleCurve({{0, 0}, {0.25, 0.6}, {1, 1}}, 4001);
        QCOMPARE_LT(4000 * std::abs(values[1001] - 2 * values[1000] + values[999]), 0.01);
    }

    void gradientIsLevelBeyondItsStopsAndMayHaveAHardEdge()
    {
        const QList<GradientStop> stops{{0.25, {0, 0, 0, 1}}, {0.5, {0.8, 0, 0, 1}}, {0.5, {0, 0, 1, 1}}};
        QCOMPARE(gradientColor(stops, 0).toText(), "#000000");
        QCOMPARE(gradientColor(stops, 0.375).toText(), "#660000");
        QCOMPARE(gradientColor(stops, 0.49999).toText(), "#cc0000");
        QCOMPARE(gradientColor(stops, 0.5).toText(), "#0000ff");
        QCOMPARE(gradientColor(stops, 2).toText(), "#0000ff");
    }

    void transparentStopLendsNoColor()
    {
        QCOMPARE(gradientColor({{0, {1, 0, 0, 1}}, {1, {0, 1, 0, 0}}}, 0.8).toText(), "#ff000033");
    }
};

QTEST_GUILESS_MAIN(CurvesTest)
#include "tst_curves.moc"
