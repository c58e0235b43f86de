// The command that measures how far two pictures are apart.

#include "color/qimagebridge.h"
#include "program.h"

using namespace pixkiln;
using namespace pixkiln::test;

class CompareTest : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        saveFlat("in.png", qRgb(200, 100, 40));
    }

    void compareAgreesWithTheFormulas()
    {
        const Image a = testPicture({1100, 37});
        const QImage first = toQImage(a), second = first.transformed(QTransform::fromScale(1, -1));
        QVERIFY(first.save(path("a.png")) && second.save(path("b.png")));
        const auto xyzOf = [](const Color &color) {
            const auto light = [](double v) { return v < 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
            return ColorSpace().toXyz * std::array{light(color.r), light(color.g), light(color.b)};
        };
        const auto labOf = [](const std::array<double, 3> &xyz) {
            const auto f = [](double t) { return t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16. / 116; };
            const double x = f(xyz[0] / 0.9642), y = f(xyz[1]), z = f(xyz[2] / 0.8249);
            return std::array{116 * y - 16, 500 * (x - y), 200 * (y - z)};
        };
        const auto distance = [](const auto &p, const auto &q) {
            return std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);
        };
        double most = 0, mean = 0, squares = 0, xyz = 0, deltaE = 0;
        const double count = a.width() * a.height();
        for (int y = 0; y < a.height(); ++y) {
            for (int x = 0; x < a.width(); ++x) {
                const Color p = a.pixel(x, y), q = a.pixel(x, a.height() - 1 - y);
                for (const double gap : {p.r - q.r, p.g - q.g, p.b - q.b})
                    most = std::max(most, std::abs(gap)), mean += std::abs(gap) / 3 / count,
                    squares += gap * gap / 3 / count;
                xyz += distance(xyzOf(p), xyzOf(q)) / count;
                deltaE += distance(labOf(xyzOf(p)), labOf(xyzOf(q))) / count;
            }
        }

        const Outcome outcome = pixkiln("compare a.png b.png --json -o gaps.png");
        PK_SUCCEEDS(outcome);
        const QMap<QString, double> expected{{"maxDifference", 255 * most},
                                             {"meanDifference", 255 * mean},
                                             {"psnr", -10 * std::log10(squares)},
                                             {"meanXyzDistance", xyz},
                                             {"meanDeltaE", deltaE}};
        for (const QString &key : expected.keys())
            QVERIFY2(std::abs(outcome.json()[key].toDouble() / expected[key] - 1) < 2e-4,
                     qPrintable(key + outcome.out));
        QCOMPARE(storedDifference(magickRead(path("gaps.png")),
                                  magickRead(path("a.png"),
                                             {path("b.png"), "-alpha", "off", "-compose", "Difference", "-composite"})),
                 0);
    }

    void compareFindsNoDifferenceOnlyWhereThereIsNone()
    {
        savePicture("a.png", {1500, 20});
        magick({path("a.png"), "-depth", "16", path("deep.tif")});
        const QJsonDocument same = pixkiln("compare a.png deep.tif --json").json();
        QVERIFY(same["identical"].toBool() && same["psnr"].isNull());
        QCOMPARE(same["meanDeltaE"].toDouble(-1), 0);

        QImage changed = read("a.png");
        changed.setPixel(1499, 19, changed.pixel(1499, 19) ^ 0x01000000);
        QVERIFY(changed.save(path("b.png")));
        PK_MENTIONS(pixkiln("compare a.png b.png").out, "Maximum difference  1 of 255");

        const Outcome sizes = pixkiln("compare a.png in.png");
        PK_MENTIONS(sizes.messages, "a.png is 1500 × 20, and in.png is 20 × 10");
        QCOMPARE(sizes.status, 1);
    }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "tst_compare.moc"
