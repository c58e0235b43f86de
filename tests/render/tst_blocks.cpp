// The building blocks, on both kinds of schedule, against naive code.

#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

#include <numeric>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

const QByteArrayList edgeNames{"clamp", "wrap", "mirror", "transparent"};

double pick(const QByteArray &block, std::vector<double> &values)
{
    std::ranges::sort(values);
    if (block == "box")
        return std::reduce(values.begin(), values.end()) / double(values.size());
    return block == "minimum" ? values.front() : block == "maximum" ? values.back() : values[values.size() / 2];
}

} // namespace

class TestBlocks : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("asGpu");
        QTest::newRow("own schedule") << false;
        QTest::newRow("GPU schedule") << true;
    }

    void window_data()
    {
        QTest::addColumn<QByteArray>("block");
        QTest::addColumn<int>("depth");
        for (const QByteArray block : {"box", "minimum", "maximum", "median"})
            for (const Depth depth : {Depth::Bits8, Depth::Float})
                QTest::addRow("%s, %d bytes", block.constData(), bytesPerPixel(depth)) << block << int(depth);
        QTest::newRow("median, 16 bits") << QByteArray("median") << int(Depth::Bits16);
    }

    void window()
    {
        QFETCH(QByteArray, block);
        QFETCH(int, depth);
        for (const auto &[size, radius, edge] : {std::tuple(QSize(1, 1), 3, Edge::Clamp),
                                                 {{301, 9}, 1, Edge::Clamp},
                                                 {{45, 80}, 2, Edge::Mirror},
                                                 {{70, 5}, 2, Edge::Transparent},
                                                 {{3, 40}, 1, Edge::Wrap},
                                                 {{33, 21}, 7, Edge::Wrap},
                                                 {{33, 21}, 4, Edge::Transparent},
                                                 {{9, 7}, 12, Edge::Mirror}}) {
            const Image source = testPicture(size, Depth(depth), Alpha::Varied, 1);
            const Picture expected = Picture(source).windowed(radius, std::bind_front(pick, block), edge);
            PK_GET(result, run(source, "\"block\": \"" + block + "\", \"radius\": " + QByteArray::number(radius)
                                           + ", \"edge\": \"" + edgeNames[int(edge)] + '"'));
            PK_COMPARE_PICTURES(result, expected.toImage(source.depth()),
                                block != "box"                   ? 0
                                : source.depth() == Depth::Float ? 0.01
                                                                 : 1);
        }
    }

    void deepMedianHasNoSeams()
    {
        QFETCH_GLOBAL(bool, asGpu);
        for (const auto &[depth, size, radius] :
             {std::tuple(Depth::Bits16, QSize(140, 70), 5), {Depth::Float, {66, 66}, 30}}) {
            const Image source = testPicture(size, depth);
            RenderRequest request =
                m_rig.request(source, {plugin("\"block\": \"median\", \"radius\": " + QByteArray::number(radius))});
            request.tuning.asDiscreteGpu = asGpu;
            PK_GET(result, m_rig.render(request));
            PK_COMPARE_PICTURES(
                result, Picture(source).windowed(radius, std::bind_front(pick, "median"), Edge::Clamp).toImage(depth),
                0);
        }
    }

    void windowHasNoSeamsBetweenWorkItems()
    {
        QFETCH_GLOBAL(bool, asGpu);
        for (const auto &[block, radius] :
             {std::pair<QByteArray, int>("box", 3), {"maximum", 3}, {"median", 1}, {"median", 4}}) {
            for (const QSize size : {QSize(4200, 5), QSize(20, 300)}) {
                const Image source = testPicture(size, Depth::Bits8, Alpha::Varied);
                const QByteArray pass = "\"block\": \"" + block + "\", \"radius\": " + QByteArray::number(radius);
                RenderRequest request = m_rig.request(source, {plugin(pass)});
                request.tuning.asDiscreteGpu = asGpu;
                PK_GET(result, m_rig.render(request));
                PK_COMPARE_PICTURES(
                    result,
                    Picture(source).windowed(radius, std::bind_front(pick, block), Edge::Clamp).toImage(Depth::Bits8),
                    block == "box");
            }
        }
    }

    void gaussianFollowsEachEdge()
    {
        const Image source = testPicture({150, 61}, Depth::Float);
        for (const Edge edge : {Edge::Clamp, Edge::Wrap, Edge::Mirror, Edge::Transparent}) {
            for (const int sigma : {3, 13, 70}) {
                PK_GET(result, run(source, R"("block": "gaussian", "sigma": )" + QByteArray::number(sigma)
                                               + ", \"edge\": \"" + edgeNames[int(edge)] + '"'));
                const Difference gap = difference(result, Picture(source).gaussian(sigma, edge).toImage(Depth::Float));
                QVERIFY2(gap.most <= 0.7,
                         edgeNames[int(edge)] + ", sigma " + QByteArray::number(sigma) + ": " + gap.text());
            }
        }
    }

    void areaResamplingAverages()
    {
        const Image source = testPicture({150, 61}, Depth::Float);
        PK_GET(result, run(source, R"("block": "resample", "method": "area", "size": [41, 7])"));
        PK_COMPARE_PICTURES(result, Picture(source).averagedTo({41, 7}).toImage(Depth::Float), 0.01);
    }

    // On a GPU, several work-groups then share each row.
    void areaResamplingOfAWidePictureAverages()
    {
        QFETCH_GLOBAL(bool, asGpu);
        const Image source = testPicture({1300, 23}, Depth::Float);
        for (const QSize size : {QSize(433, 7), QSize(1299, 31), QSize(17, 5), QSize(9, 23)}) {
            const QString members = R"("block": "resample", "method": "area", "size": [%1, %2])";
            RenderRequest request =
                m_rig.request(source, {plugin(members.arg(size.width()).arg(size.height()).toUtf8())});
            request.tuning.asDiscreteGpu = asGpu;
            PK_GET(result, m_rig.render(request));
            PK_COMPARE_PICTURES(result, Picture(source).averagedTo(size).toImage(Depth::Float), 0.01);
        }
    }

    void histogramCountsVisiblePixelsByCell()
    {
        const Image source = testPicture({120, 90}, Depth::Bits8, Alpha::Varied);
        PK_GET(result, run(source, R"("block": "histogram", "grid": [2, 3])", Depth::Float));
        QCOMPARE(result.size(), QSize(256, 6));
        for (int cell = 0; cell < 6; ++cell) {
            std::vector<int> greens;
            for (int i = 0; i < 60 * 30; ++i)
                if (const Color color = source.pixel(cell % 2 * 60 + i % 60, cell / 2 * 30 + i / 60); color.a > 0)
                    greens.push_back(qRound(color.g * 255));
            for (int level = 0; level < 256; ++level)
                QCOMPARE(qRound(result.pixel(level, cell).g * double(greens.size())),
                         std::ranges::count(greens, level));
        }
    }

    void reduceSeesEveryPixelWhenAsked()
    {
        Image source = Picture({1500, 37}, [](int x, int) {
                           return Color{x / 1499., 0.25, 0.5, 1};
                       }).toImage(Depth::Float);
        source.setPixel(1499, 36, {1, 9, -3, 1});
        const auto reduced = [&](const QByteArray &operation) {
            return run(source, "\"block\": \"reduce\", \"everyPixel\": true, \"operation\": \"" + operation + '"')
                .value()
                .pixel(0, 0);
        };
        QCOMPARE(reduced("maximum").g, 9);
        QCOMPARE(reduced("minimum").b, -3);
        QCOMPARE(reduced("sum").a, 1500 * 37);
        QVERIFY(std::abs(reduced("mean").r - 0.5) < 1e-6);
    }

private:
    QString plugin(const QByteArray &members)
    {
        return m_rig.plugin("block", R"("passes": [{"kind": "block", "alpha": "straight", )" + members + "}]");
    }

    /// In small tiles, so that every margin is put to use.
    Result<Image> run(const Image &source, const QByteArray &members, std::optional<Depth> depth = {})
    {
        QFETCH_GLOBAL(bool, asGpu);
        RenderRequest request = m_rig.request(source, {plugin(members)});
        request.tuning = {.tileSide = 29, .asDiscreteGpu = asGpu};
        request.depth = depth.value_or(source.depth());
        return m_rig.render(request);
    }

    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestBlocks)
#include "tst_blocks.moc"
