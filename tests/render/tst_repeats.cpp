// Repeats, subscripts, pictures of numbers and computed arrays: what pyramids and other long filters are made of.

#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

/// Lets a manifest be written with single quotes.
QByteArray quoted(QByteArray text)
{
    return text.replace('\'', '"');
}

const QByteArray rounds = "'parameters': [{'id': 'n', 'type': 'int', 'min': 0, 'max': 9999, 'default': 3}],";

qsizetype kernelsOf(const Rendering &rendering)
{
    return std::ranges::count(rendering.timings, Timing::Category::Kernel, &Timing::category);
}

} // namespace

class TestRepeats : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void repeatsCountAndNest()
    {
        // Each round appends a digit to red.
        const QString id = m_rig.plugin("digits", quoted(rounds + R"('passes': [
            {'kind': 'point', 'source': 'filter.cl', 'function': 'start'},
            {'kind': 'repeat', 'counter': 'i', 'to': 'n', 'passes': [
                {'kind': 'repeat', 'counter': 'j', 'from': 'i', 'to': 1, 'step': -1, 'when': 'i != 2', 'passes': [
                    {'kind': 'point', 'source': 'filter.cl', 'function': 'append'}]}]}])"),
                                        R"(Pixel start(Pixel p, Place at, Params k) { return rgba(9, 0, 0, 1); }
            Pixel append(Pixel p, Place at, Params k) { return rgba(10 * p.r + k.j, p.g + k.i, 0, 1); })");
        const Image blank = *Image::create({3, 2}, Depth::Float);
        PK_GET(three, m_rig.apply(blank, {id}));
        QCOMPARE(three.pixel(2, 1), (Color{91321, 10, 0, 1}));
        PK_GET(none, m_rig.apply(blank, {id + ":n=0"}));
        QCOMPARE(none.pixel(2, 1), (Color{9, 0, 0, 1}));

        const Result<Image> endless = m_rig.apply(blank, {id + ":n=9999"});
        QVERIFY(!endless && endless.error().message.contains("past the limit of 1024 passes"));
    }

    void laplacianPyramidGivesThePictureBack()
    {
        const QString id = m_rig.plugin("pyramid", quoted(R"(
            'parameters': [{'id': 'kept', 'type': 'float', 'min': 0, 'max': 1, 'default': 1}], 'passes': [
            {'kind': 'point', 'source': 'filter.cl', 'function': 'same', 'channels': 4, 'output': 'g[0]'},
            {'kind': 'repeat', 'counter': 'i', 'to': 3, 'passes': [
                {'kind': 'block', 'block': 'resample', 'method': 'area', 'output': 'g[i]',
                 'size': ['input.width / 2 ^ i', 'input.height / 2 ^ i']}]},
            {'kind': 'point', 'source': 'filter.cl', 'function': 'same', 'channels': 4, 'output': 'sum'},
            {'kind': 'repeat', 'counter': 'i', 'from': 2, 'to': 0, 'step': -1, 'passes': [
                {'kind': 'block', 'block': 'resample', 'method': 'linear', 'inputs': ['g[i + 1]'], 'output': 'coarse',
                 'size': ['2 * sum.width', '2 * sum.height']},
                {'kind': 'block', 'block': 'resample', 'method': 'linear', 'inputs': ['sum'], 'output': 'sum',
                 'size': ['coarse.width', 'coarse.height']},
                {'kind': 'point', 'source': 'filter.cl', 'function': 'add', 'inputs': ['sum', 'g[i]', 'coarse'],
                 'channels': 4, 'output': 'sum'}]}])"),
                                        R"(Pixel same(Pixel p, Place at, Params k) { return p; }
            Pixel add(Pixel sum, Pixel fine, Pixel coarse, Place at, Params k)
            {
                return add_pixel(sum, add_pixel(fine, coarse, -1), k.kept);
            })");
        const Image source = testPicture({128, 96}, Depth::Float);
        RenderRequest request = m_rig.request(source, {id});
        request.tuning.tileSide = 32;
        PK_GET(whole, m_rig.render(request));
        PK_COMPARE_PICTURES(whole, source, 0.01);
        PK_GET(smooth, m_rig.apply(source, {id + ":kept=0"}));
        QVERIFY(difference(smooth, source).mean > 3);
    }

    void levelThatNoRoundWroteIsNamed()
    {
        const QString id = m_rig.plugin("gap", quoted(rounds + R"('passes': [
            {'kind': 'repeat', 'counter': 'i', 'to': 'n', 'passes': [
                {'kind': 'block', 'block': 'box', 'radius': 1, 'output': 'g[i]'}]},
            {'kind': 'block', 'block': 'box', 'radius': 1, 'inputs': ['g[n + 1]']}])"));
        const Result<Image> result = m_rig.apply(testPicture({8, 8}), {id});
        QVERIFY(!result && result.error().message.contains("reads \"g[4]\", which no running pass wrote"));
    }

    void numbersAreNeverConverted_data()
    {
        QTest::addColumn<int>("channels");
        QTest::addColumn<QByteArray>("middle");
        for (const int channels : {1, 4}) {
            for (const char *middle :
                 {"'block', 'block': 'gaussian', 'sigma': 2", "'block', 'block': 'gaussian', 'sigma': 30",
                  "'block', 'block': 'box', 'radius': 2", "'block', 'block': 'median', 'radius': 1",
                  "'block', 'block': 'resample', 'size': [20, 10]", "'transform', 'matrix': [[1, 0, 0.5], [0, 1, 0]]",
                  "'transform', 'matrix': [[1, 0, 2], [0, 1, 0]]"})
                QTest::addRow("%d, %s", channels, middle) << channels << QByteArray(middle);
        }
    }

    void numbersAreNeverConverted()
    {
        QFETCH(int, channels);
        QFETCH(QByteArray, middle);
        // As a color, this would be invisible and lose its red, and `light` would change it.
        const QString id = m_rig.plugin(
            "numbers" + QString::number(qHash(QByteArray(QTest::currentDataTag()))),
            quoted("'passes': [{'kind': 'point', 'source': 'filter.cl', 'function': 'write', 'light': 'linear', "
                   "'channels': "
                   + QByteArray::number(channels) + "}, {'kind': " + middle
                   + "}, {'kind': 'point', 'source': 'filter.cl', 'function': 'read'}]"),
            R"(Pixel write(Pixel p, Place at, Params k) { return rgba(-3, 0.5f, 7, 0); }
               Pixel read(Pixel p, Place at, Params k) { return rgba(p.r, p.g, p.a, 1); })");
        PK_GET(result, m_rig.apply(testPicture({40, 30}, Depth::Float), {id}));
        const Color expected = channels == 1 ? Color{-3, -3, 1, 1} : Color{-3, 0.5, 0, 1};
        PK_COMPARE_PICTURES(result, Picture(result.size(), [&](int, int) { return expected; }).toImage(Depth::Float),
                            0.05);
    }

    void arraysReachFunctionsAndKernels()
    {
        const QString id = m_rig.plugin("squares", quoted(rounds + R"(
            'arrays': {'square': {'count': 'n + 1', 'entry': 'index ^ 2 + n'}}, 'passes': [
            {'kind': 'kernel', 'source': 'filter.cl', 'function': 'fill', 'clamp': false,
             'arguments': [{'pixels': 'output', 'type': 'float4'}, {'array': 'square'}]},
            {'kind': 'point', 'source': 'point.cl', 'function': 'last'}])"),
                                        R"(kernel void fill(global float4 *out, constant float *square)
            {
                out[get_global_id(0)] = (float4)(square[get_global_id(0)], 0, 0, 1);
            })",
                                        {{"point.cl", "Pixel last(Pixel p, Place at, Params k)"
                                                      "{ return rgba(p.r, k.square[k.n], 0, 1); }"}});
        const Image blank = *Image::create({4, 1}, Depth::Float);
        PK_GET(result, m_rig.apply(blank, {id + ":n=5"}));
        QCOMPARE(result.pixel(3, 0), (Color{14, 30, 0, 1}));
        const Result<Image> tooLong = m_rig.apply(blank, {id + ":n=5000"});
        QVERIFY(!tooLong && tooLong.error().message.contains("array \"square\" has 5001 entries"));
    }

    void tiledKernelKnowsItsPlaceAndGetsTablesWhole()
    {
        const QString id = m_rig.plugin("placed", quoted(R"('passes': [
            {'kind': 'generate', 'source': 'table.cl', 'function': 'tens', 'size': [50, 1], 'output': 'tens'},
            {'kind': 'kernel', 'source': 'filter.cl', 'function': 'place', 'inputs': ['input'], 'reach': 2,
             'clamp': false, 'arguments': [{'pixels': 'output', 'type': 'float4'}, {'pixels': 'tens', 'type': 'float4'},
                                           {'int2': ['output.left', 'output.top']}, {'int': 'output.width'}]}])"),
                                        R"(
            kernel void place(global float4 *out, global const float4 *tens, int2 tile, int width)
            {
                const int x = get_global_id(0), y = get_global_id(1);
                out[y * width + x] = (float4)(tens[tile.x + x].x, tile.y + y, 0, 1);
            })",
                                        {{"table.cl", "Pixel tens(Place at, Params k)"
                                                      "{ return rgba(10 * at.column, 0, 0, 1); }"}});
        RenderRequest request = m_rig.request(testPicture({50, 40}, Depth::Float), {id});
        request.tuning.tileSide = 16;
        PK_GET(result, m_rig.render(request));
        const Picture expected({50, 40}, [](int x, int y) { return Color{10. * x, double(y), 0, 1}; });
        PK_COMPARE_PICTURES(result, expected.toImage(Depth::Float), 0);
    }

    void passDoesNotRunAgainForAValueThatItNeverNames()
    {
        const QString id = m_rig.plugin("halves", quoted(R"('parameters': [
                {'id': 'early', 'type': 'float', 'min': 0, 'max': 1, 'default': 0.5},
                {'id': 'late', 'type': 'float', 'min': 0, 'max': 1, 'default': 0.5}], 'passes': [
            {'kind': 'point', 'source': 'filter.cl', 'function': 'first'},
            {'kind': 'block', 'block': 'median', 'radius': 1},
            {'kind': 'point', 'source': 'second.cl', 'function': 'second'}])"),
                                        "#include \"named.h\"\n"
                                        "Pixel first(Pixel p, Place at, Params k) { return rgba(RED, 0, 0, 1); }",
                                        {{"named.h", "#define RED k.early"},
                                         {"second.cl", "Pixel second(Pixel p, Place at, Params k)"
                                                       "{ return rgba(p.r, k.late, 0, 1); }"}});
        const Image source = testPicture({40, 30}, Depth::Float);
        const auto preview = [&](const QString &values) {
            RenderRequest request = m_rig.request(source, {id + values});
            request.interactive = true;
            request.tuning.fuse = false;
            return m_rig.renderer.render(request);
        };
        PK_VERIFY(preview({}));
        PK_GET(late, preview(":late=0.25"));
        QCOMPARE(late.image.pixel(0, 0), (Color{0.5, 0.25, 0, 1}));
        PK_GET(early, preview(":early=0.75,late=0.25"));
        QCOMPARE(early.image.pixel(0, 0), (Color{0.75, 0.25, 0, 1}));
        QVERIFY(kernelsOf(late) < kernelsOf(early));
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestRepeats)
#include "tst_repeats.moc"
