// What must hold for every built-in filter, whatever it does.

#include "core/geometry.h"
#include "authoring/trials.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

using Type = Parameter::Type;

/// The mean difference, in 8-bit levels, that a preview at 25% may have from the export scaled down.
constexpr double previewTolerance = 4;

QJsonArray extremesOf(const Parameter &parameter)
{
    const auto json = [](const char *text) { return QJsonDocument::fromJson(text).array(); };
    QJsonArray values;
    switch (parameter.type) {
    case Type::Bool: return {false, true};
    case Type::Color: return {"#00000000", "#000000", "#ff0000", "#ffffff"};
    case Type::Point: return json("[[-10, -10], [0, 0], [0.5, 0.5], [1, 1], [10, 10]]");
    case Type::Rect: return json("[[0, 0, 0, 0], [-10, -10, 10, 10], [0, 0, 1, 1]]");
    case Type::Curve: return json("[[[0, 1], [1, 0]], [[0.5, 0], [0.500001, 1]]]");
    case Type::Gradient: return json(R"([[[0.5, "#00000000"], [0.5, "#ffffff"]]])");
    case Type::Choice:
        for (const Parameter::Choice &choice : parameter.choices)
            values << choice.id;
        return values;
    case Type::Matrix:
        for (const double entry : {parameter.min, std::clamp(0., parameter.min, parameter.max), parameter.max})
            values.append(
                QJsonArray::fromVariantList(QVariantList(parameter.rows, QVariantList(parameter.columns, entry))));
        return values;
    default: return parameter.isNumber() ? QJsonArray{parameter.min, parameter.max} : QJsonArray();
    }
}

/// Each parameter at each of its extremes, then all at their first, and all at their last.
QList<QJsonObject> extremesOf(const Filter &filter, const QJsonObject &example)
{
    QList<QJsonObject> settings;
    QJsonObject lowest = example, highest = example;
    for (const Parameter &parameter : filter.parameters) {
        const QJsonArray values = extremesOf(parameter);
        for (const QJsonValue value : values)
            settings.emplace_back(example)[parameter.id] = value;
        if (!values.isEmpty())
            lowest[parameter.id] = values.first(), highest[parameter.id] = values.last();
    }
    return settings << lowest << highest;
}

/// Median, dilate and erode promise to treat each channel on its own, seen or not.
bool mixesStraightColors(const Filter &filter)
{
    const Pass &last = filter.passes.last();
    return last.kind == Pass::Kind::Block && !last.premultiplied;
}

} // namespace

class TestLibrary : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        for (const Catalog::Problem &problem : m_rig.catalog.problems())
            QFAIL(qPrintable(problem.error.message));
        m_rig.assets = exampleAssets({200, 150});
        // A photograph's detail is a few pixels wide.
        m_photo = reference::Picture(testPicture({800, 600})).gaussian(2.5).toImage(Depth::Float);
    }

    void everyFilter_data()
    {
        QTest::addColumn<QString>("id");
        for (const FilterPtr &filter : m_rig.catalog.sorted())
            QTest::newRow(qPrintable(filter->id)) << filter->id;
    }

    void everyFilter()
    {
        QFETCH(QString, id);
        m_filter = m_rig.catalog.filters()[id];
        for (const auto check : {&TestLibrary::isDescribed, &TestLibrary::doesSomething, &TestLibrary::survivesExtremes,
                                 &TestLibrary::changesNothingWhenNeutral, &TestLibrary::ignoresHiddenColors,
                                 &TestLibrary::hasNoSeams, &TestLibrary::previewsLikeItExports})
            (this->*check)();
    }

private:
    RenderRequest request(const Image &source)
    {
        RenderRequest made = m_rig.request(source, {});
        made.recipe.steps = {exampleStep(*m_filter)};
        return made;
    }

    void isDescribed()
    {
        QVERIFY(m_filter->description.endsWith('.') && !m_filter->keywords.isEmpty());
        for (const Parameter &parameter : m_filter->parameters)
            QVERIFY2(!parameter.tooltip.isEmpty(), qPrintable(parameter.id + " has no tooltip"));
    }

    void doesSomething()
    {
        // Short of black and white, or there would be nothing to stretch.
        const auto faded = [](const Color &c) {
            return reference::eachChannel(c, [](double v) { return 0.05 + 0.9 * v; });
        };
        const Image source =
            reference::Picture(testPicture({131, 97}, Depth::Float, Alpha::Varied)).mapped(faded).toImage(Depth::Float);
        PK_GET(result, m_rig.render(request(source)));
        QVERIFY2(difference(result, source).most > 2, "the example changes nothing");
    }

    void survivesExtremes()
    {
        // Earlier steps may leave values outside 0 to 1.
        Image wild = testPicture({23, 17}, Depth::Float, Alpha::Varied);
        int x = 0;
        for (const Color &color :
             {Color{0, 0, 0}, {1, 1, 1}, {0.5, 0.5, 0.5}, {-0.3, 0.2, 1.8}, {6, 6, 6}, {-1, -1, -1}, {1, 0, 0}})
            wild.setPixel(x += 3, 14, color);
        for (const Image &source :
             {wild, testPicture({1, 1}, Depth::Float, Alpha::Varied), *Image::create({2, 5}, Depth::Float)}) {
            RenderRequest extreme = request(source);
            for (const QJsonObject &values : extremesOf(*m_filter, extreme.recipe.steps[0].values)) {
                extreme.recipe.steps[0].values = values;
                const Result<Geometry> geometry =
                    geometryOf(extreme.recipe, extreme.filters, source.size(), extreme.assets);
                // Some settings ask for too many pixels or for none, which is refused with the step's name.
                if (!geometry && m_filter->changesGeometry() && geometry.error().step == 0)
                    continue;
                extreme.region = {0, 0, 64, 64};
                const QByteArray settings = QJsonDocument(values).toJson(QJsonDocument::Compact);
                const Result<Image> result = m_rig.render(extreme);
                QVERIFY2(result, qPrintable(result ? "" : settings + ": " + result.error().message));
                QVERIFY2(difference(*result, *result).most == 0, settings + " gives a value that is not finite");
            }
        }
    }

    void changesNothingWhenNeutral()
    {
        const Image source = testPicture({23, 17}, Depth::Float, Alpha::Varied);
        RenderRequest neutral = request(source);
        Step &step = neutral.recipe.steps[0];
        for (const Parameter &parameter : m_filter->parameters)
            if (!parameter.neutral.isUndefined())
                step.values[parameter.id] = parameter.neutral;
        if (!isNeutral(step, *m_filter))
            return;
        PK_GET(result, m_rig.render(neutral));
        PK_COMPARE_PICTURES(result, source, 0);
    }

    /// The color under transparent pixels is where dark halos come from.
    void ignoresHiddenColors()
    {
        if (mixesStraightColors(*m_filter))
            return;
        const reference::Picture picture = testPicture({131, 97}, Depth::Float, Alpha::Varied);
        const auto hiding = [&](Color hidden) {
            const reference::Picture holed(picture.size(), [&](int x, int y) {
                return picture.at(x, y).a == 0 || std::hypot(x - 90, y - 60) < 15 ? hidden : picture.at(x, y);
            });
            return m_rig.render(request(holed.toImage(Depth::Float)));
        };
        PK_GET(onBlack, hiding({0, 0, 0, 0}));
        PK_GET(onGreen, hiding({0.5, 1, 0.5, 0}));
        PK_COMPARE_PICTURES(onBlack, onGreen, 1);
    }

    void hasNoSeams()
    {
        RenderRequest cut = request(testPicture({131, 97}, Depth::Float, Alpha::Varied));
        cut.region = {0, 0, 200, 200};
        PK_GET(whole, m_rig.render(cut));
        cut.tuning.tileSide = 37;
        PK_GET(tiled, m_rig.render(cut));
        PK_COMPARE_PICTURES(tiled, whole, 1);
    }

    void previewsLikeItExports()
    {
        if (m_filter->needsFullSize)
            return;
        RenderRequest small = request(m_photo);
        PK_GET(exported, m_rig.render(small));
        small.scale = 0.25;
        PK_GET(preview, m_rig.render(small));
        const auto shown = [](const Image &image) {
            return reference::Picture(reference::Picture(image).toImage(Depth::Bits16));
        };
        const Image expected = shown(exported).premultiplied().averagedTo(preview.size()).straight().toImage();
        const Difference gap = difference(shown(preview).toImage(), expected);
        QVERIFY2(gap.mean <= previewTolerance, gap.text());
    }

    Rig m_rig;
    Image m_photo;
    FilterPtr m_filter;
};

QTEST_GUILESS_MAIN(TestLibrary)
#include "tst_library.moc"
