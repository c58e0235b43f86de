// Groups of steps, and what the engine keeps by a step's id.

#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestGroups : public QObject
{
    Q_OBJECT

    Rig m_rig;
    const Image m_source = testPicture({61, 43}, Depth::Float);

    Step step(const QString &text) { return m_rig.catalog.parseStep(text).value(); }
    RenderRequest request(const QList<Step> &steps)
    {
        RenderRequest made = m_rig.request(m_source, {});
        made.recipe = withIds({.steps = steps});
        return made;
    }
    Result<Image> render(const QList<Step> &steps) { return m_rig.render(request(steps)); }
    Image eachChannel(const std::function<double(double)> &change) const
    {
        return reference::Picture(m_source)
            .mapped([&](const Color &color) { return reference::eachChannel(color, change); })
            .toImage(Depth::Float);
    }

private Q_SLOTS:
    void plainGroupsChangeNothingAboutTheirSteps()
    {
        const Step blur = step("gaussian-blur:sigma=2"), turn = step("rotate:angle=20"), invert = step("invert");
        PK_GET(flat, render({blur, turn, invert}));
        PK_GET(nested, render({{.steps = {blur, {.steps = {turn}}}}, {}, {.steps = {invert}}}));
        PK_COMPARE_PICTURES(nested, flat, 0);
    }

    void amountFadesTheWholeGroupRatherThanEachStep()
    {
        // Twice inverted is the picture itself. Inverted twice by half would be gray.
        PK_GET(result, render({{.opacity = 0.5, .steps = {step("invert"), step("invert")}}}));
        PK_COMPARE_PICTURES(result, m_source, 0.01);
    }

    void nestedAmountsMultiply()
    {
        PK_GET(result, render({{.opacity = 0.5, .steps = {{.opacity = 0.4, .steps = {step("invert")}}}}}));
        PK_COMPARE_PICTURES(result, eachChannel([](double v) { return 0.8 * v + 0.2 * (1 - v); }), 0.01);
    }

    void groupIsBlendedWithItsOwnInput()
    {
        PK_GET(result, render({step("invert"), {.blend = Blend::Multiply, .steps = {step("invert")}}}));
        PK_COMPARE_PICTURES(result, eachChannel([](double v) { return (1 - v) * v; }), 0.01);
    }

    void groupWithNothingToDoIsStillBlended()
    {
        PK_GET(result, render({{.blend = Blend::Multiply}}));
        PK_COMPARE_PICTURES(result, eachChannel([](double v) { return v * v; }), 0.01);
    }

    void groupsMaskIsThatOfAStepAndFollowsACrop()
    {
        const Step crop = step("crop:x=10,y=5"), masked = step(R"(invert:mask={"type":"ellipse"})");
        PK_GET(alone, render({crop, masked}));
        RenderRequest grouped = request({{.steps = {crop}}, {.mask = masked.mask, .steps = {step("invert")}}});
        PK_GET(result, m_rig.render(grouped));
        PK_COMPARE_PICTURES(result, alone, 0);

        grouped.maskOfStep = grouped.recipe.steps.last().id;
        PK_GET(mask, m_rig.render(grouped));
        QCOMPARE(mask.pixel(20, 16).r, 1);
        QCOMPARE(mask.pixel(50, 37).r, 0);
    }

    void groupThatIsOffNeedsNoneOfItsPlugins()
    {
        PK_GET(result, render({{.enabled = false, .steps = {step("crop:x=10"), {"someone.missing"}}},
                               {.opacity = 0, .steps = {step("crop:x=10")}}}));
        PK_COMPARE_PICTURES(result, m_source, 0);
    }

    void errorNamesTheStepInsideItsGroups()
    {
        Step broken =
            step(m_rig.plugin("broken", R"("passes": [{"kind": "point", "source": "filter.cl", "function": "f"}])",
                              "Pixel f(Pixel p, Place at, Params k) { return nothing; }"));
        broken.id = StepId("mine");
        const RenderRequest failing = request({step("invert"), {.name = "Noir", .steps = {step("invert"), broken}}});
        const Result<Image> result = m_rig.render(failing);
        QVERIFY(!result);
        QCOMPARE(result.error().step, broken.id);
        QVERIFY(withGroupNames(result.error(), failing.recipe).message.startsWith("group \"Noir\": " + broken.filter));
    }

    void previewKeepsAStepsPassesWhenItsPositionChanges()
    {
        RenderRequest preview = request({step("gaussian-blur:sigma=3"), step("saturation:amount=2")});
        preview.interactive = true;
        preview.tuning.fuse = false;
        const StepId blur = preview.recipe.steps.first().id;
        const auto blurs = [&] {
            const Timings timings = m_rig.renderer.render(preview).value().timings;
            return std::ranges::any_of(timings, [&](const Timing &timing) { return timing.steps.contains(blur); });
        };
        QVERIFY(blurs());
        preview.recipe = withIds({.steps = {{.filter = "invert", .enabled = false}, {.steps = preview.recipe.steps}}});
        QVERIFY(!blurs());
    }
};

QTEST_GUILESS_MAIN(TestGroups)
#include "tst_groups.moc"
