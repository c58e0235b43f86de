// How a request becomes launches. Nothing here needs a device.

#include "plan/codegen.h"
#include "plan/tiles.h"
#include "source/sourcetext.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const IsCached nothing = [](StageId, const QRect &) { return false; };

StageId stageIn(const Plan &plan, Format format)
{
    return StageId(std::ranges::find(plan.stages, format, &Stage::format) - plan.stages.begin());
}

} // namespace

class TestPlan : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void pointStepsFuseAroundOneThatMixesNeighbors()
    {
        PK_GET(plan, planOf({"saturation:amount=2", "vignette", "gaussian-blur:sigma=1", "grayscale", "vignette"}));
        QList<QList<int>> steps;
        for (const Stage &stage : plan.stages)
            steps << stepIndexes(m_rig.request(m_source, QStringList(5, "invert")).recipe, stage.steps);
        QCOMPARE(steps, QList<QList<int>>({{}, {0, 1}, {2}, {3, 4}}));
    }

    void sliderChangesConstantsAndNotTheProgram()
    {
        PK_GET(before, planOf({"saturation:amount=2", "vignette"}));
        PK_GET(after, planOf({"saturation:amount=0.5", "vignette:size=0.7"}));
        QCOMPARE(programFor(before, before.last()).key, programFor(after, after.last()).key);
        QVERIFY(constantsFor(before, before.last()).values != constantsFor(after, after.last()).values);
    }

    void reachesAddUpAndStopAtTheEdge()
    {
        PK_GET(plan, planOf({"dilate:radius=3", "median:radius=2"}));
        QCOMPARE(regionsFor(plan, plan.last(), {100, 2, 10, 10}, nothing).front(), QRect(95, 0, 20, 17));
    }

    void eachInputIsReadOnlyWhereItIsNeeded()
    {
        // The last stage reads the median around each pixel, and the picture and the mask only at the pixel itself.
        PK_GET(plan, planOf({R"(median:radius=4,mask={"type":"brush","strokes":[{"points":[[0.5,0.5]]}]})"}));
        const QRect wanted(100, 50, 10, 10);
        const std::vector<QRect> regions = regionsFor(plan, plan.last(), wanted, nothing);
        QCOMPARE(regions.at(stageIn(plan, Format::Gray)), wanted);
        QCOMPARE(regions.front(), wanted.adjusted(-4, -4, 4, 4));
    }

    void maskIsKeptInOneChannel()
    {
        PK_GET(plan, planOf({R"(invert:mask={"shapes":[{"type":"ellipse"}],"feather":0.02})"}));
        QCOMPARE_GT(plan.last(), 2);
        for (StageId stage = 0; stage < plan.last(); ++stage)
            QVERIFY(plan.head(stage).source() || plan.stages[stage].format == Format::Gray);
    }

    void conversionForTheDisplayCostsNoLaunch()
    {
        RenderRequest request = m_rig.request(m_source, {"saturation:amount=2"});
        request.space = ColorSpace{.curve = TransferCurve::power(1.8)};
        PK_GET(plan, makePlan(request, {}));
        QCOMPARE(plan.last(), 1);
        QVERIFY(plan.result(1).steps.isEmpty() && plan.result(1).function.name.startsWith("pk_"));
    }

    void whatIsSmallIsOneTile()
    {
        for (const bool forCpu : {true, false}) {
            PK_GET(plan, planOf({"gamma:gamma=2", "saturation:amount=2"}, forCpu));
            for (StageId stage = 1; stage <= plan.last(); ++stage)
                QCOMPARE(tilesFor(plan, stage, {{}, plan.result(stage).size}, nothing, {1 << 30, 1 << 30}).size(), 1);
        }
    }

    void tilesCoverTheRegionOnceWithinTheLimit()
    {
        PK_GET(plan, planOf({"dilate:radius=3"}));
        const QRect region(7, 5, 280, 190);
        constexpr qint64 bytes = 20'000;
        qint64 covered = 0;
        QRect all;
        for (const QRect &tile : tilesFor(plan, plan.last(), region, nothing, {1 << 30, bytes})) {
            QVERIFY(4 * areaOf(regionsFor(plan, plan.last(), tile, nothing).front()) <= bytes);
            covered += areaOf(tile);
            all |= tile;
        }
        QCOMPARE(all, region);
        QCOMPARE(covered, areaOf(region));
    }

    void fileScopeNamesBecomePrivateAndMembersDoNot()
    {
        const QString text =
            makePrivate("typedef struct { float luma; } S;\nfloat luma(S s) { return s.luma; }", "pk0_").text;
        QCOMPARE(text, "typedef struct { float luma; } pk0_S;\nPK_INLINE float pk0_luma(pk0_S s) { return s.luma; }");
    }

    void whatAWrappedPassReadsIsMadeOnce()
    {
        for (const QByteArray edge : {"wrap", "clamp"}) {
            const QString blur = m_rig.plugin(
                edge, "\"passes\": [{\"kind\": \"block\", \"block\": \"gaussian\", \"sigma\": 2, \"edge\": \"" + edge
                          + "\"}]");
            PK_GET(plan, planOf({"invert", blur}));
            const StageId read = plan.stageOf[plan.stages.back().reads.front()];
            QCOMPARE(bool(materializedStages(plan, [](StageId) { return true; })[read]), edge == "wrap");
        }
    }

private:
    Result<Plan> planOf(const QStringList &steps, bool forCpu = true)
    {
        return makePlan(m_rig.request(m_source, steps), {.forCpu = forCpu});
    }

    Rig m_rig;
    Image m_source = testPicture({300, 200});
};

QTEST_GUILESS_MAIN(TestPlan)
#include "tst_plan.moc"
