// What must hold for every built-in filter, beyond `pixkiln plugin check --all`, which is a test of its own.

#include "authoring/trials.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestBuiltIns : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        for (const Catalog::Problem &problem : m_rig.catalog.problems())
            QFAIL(qPrintable(problem.error.message));
        m_rig.assets = exampleAssets({200, 150});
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
        for (const auto check : {&TestBuiltIns::isDescribed, &TestBuiltIns::doesSomething,
                                 &TestBuiltIns::changesNothingWhenNeutral, &TestBuiltIns::showsNoHiddenColor})
            (this->*check)();
    }

private:
    RenderRequest request(const Image &source)
    {
        RenderRequest made = m_rig.request(exampleSource(*m_filter, source), {});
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

    void showsNoHiddenColor()
    {
        if (m_filter->role == Filter::Role::Develop)
            return; // A sensor has no transparent pixels.
        const auto hiding = [](const Color &hidden) {
            Image image = testPicture({131, 97}, Depth::Float, Alpha::Varied);
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x) {
                    if ((x / 3 + y / 5) % 3 == 0 || x > 100)
                        image.setPixel(x, y, hidden);
                }
            }
            return image;
        };
        PK_GET(green, m_rig.render(request(hiding({0, 1, 0, 0}))));
        PK_GET(purple, m_rig.render(request(hiding({1, 0, 1, 0}))));
        PK_COMPARE_PICTURES(green, purple, 0.01);
    }

    void changesNothingWhenNeutral()
    {
        const Image source = testPicture({23, 17}, Depth::Float, Alpha::Varied);
        RenderRequest neutral = request(source);
        Step &step = neutral.recipe.steps[0];
        for (const Parameter &parameter : m_filter->parameters)
            if (!parameter.neutral.isUndefined())
                step.values[parameter.id] = parameter.neutral;
        if (std::ranges::all_of(m_filter->parameters, &QJsonValue::isUndefined, &Parameter::neutral))
            return;
        QVERIFY(isNeutral(step, *m_filter));
        // The engine skips a neutral step. That is right only if running it would have changed nothing.
        neutral.tuning.runNeutral = true;
        PK_GET(result, m_rig.render(neutral));
        PK_COMPARE_PICTURES(result, source, 0.01);
    }

    Rig m_rig;
    FilterPtr m_filter;
};

QTEST_GUILESS_MAIN(TestBuiltIns)
#include "tst_builtins.moc"
