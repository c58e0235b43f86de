// Scripts count on every rule here.

#include "core/everytype.h"
#include "core/recipe/steptext.h"
#include "support/support.h"

#include <QJsonDocument>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

Result<Step> parse(const QString &values)
{
    return parseStepText("test.every:" + json(values), *everyType());
}

} // namespace

class StepTextTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void idEndsAtTheFirstColonThatANameFollows()
    {
        QCOMPARE(stepTextId("invert"), "invert");
        QCOMPARE(stepTextId("lut:file=a:b=c.cube"), "lut");
        QCOMPARE(stepTextId("C:/my:kernels/k.cl:gain=2"), "C:/my:kernels/k.cl");
        QCOMPARE(stepTextId("./at 12:30=noon/k.cl"), "./at 12:30=noon/k.cl");
    }

    void idIsAPathWithASlashOrTheEndingOfAKernel()
    {
        for (const char *path : {"./glow", "glow/", "a/b", "kernel.cl"})
            QVERIFY2(isPluginPath(path), path);
        for (const char *id : {"glow", "ann.glow", "ann.clouds", "cl"})
            QVERIFY2(!isPluginPath(id), id);
    }

    void valuesThatAreLeftOutHaveTheirDefaults()
    {
        const Step step = parseStepText("test.every", *everyType()).value();
        QCOMPARE(step.version, "1.2.0");
        QCOMPARE(step.values.size(), 16);
        QCOMPARE(step.values["amount"], 0.5);
    }

    void valueIsBareTextOrItsRecipeJson_data()
    {
        QTest::addColumn<QString>("expected");
        const QList<std::pair<const char *, QString>> cases{
            {"amount=-1.5e2", "-150"},
            {"amount=+.5", "0.5"},
            {"count=010", "10"},
            {"on=true", "true"},
            {"on=0", "false"},
            {"choice=3", "'3'"},
            {"color=#FFaa00", "'#ffaa00'"},
            {"color=#11223380", "'#11223380'"},
            {"color='#112233'", "'#112233'"},
            {"point=[0.5,0.25]", "[0.5, 0.25]"},
            {"matrix=[[1, 2], [3, 4]]", "[[1, 2], [3, 4]]"},
            {"gradient=[[0,'#ff0000'],[1,'#0000ff']]", "[[0, '#ff0000'], [1, '#0000ff']]"},
            {"lut=a b:c=d[1.cube", "'a b:c=d[1.cube'"},
            {"lut=007", "'007'"},
            {"lut=", "''"},
            {"lut='warm], \\'faded\\'.cube'", "'warm], \\'faded\\'.cube'"},
            {"images=a.png", "['a.png']"},
            {"images=['a,b.png','c']", "['a,b.png', 'c']"}};
        for (const auto &[text, expected] : cases)
            QTest::newRow(text) << expected;
    }

    void valueIsBareTextOrItsRecipeJson()
    {
        QFETCH(QString, expected);
        const QString text = QTest::currentDataTag();
        const Result<Step> step = parse("angle=1," + text + ",seed=9");
        PK_VERIFY(step);
        QCOMPARE(step->values[text.section('=', 0, 0)],
                 QJsonDocument::fromJson('[' + json(expected).toUtf8() + ']')[0]);
        QCOMPARE(step->values["seed"], 9);
    }

    void everyStepTakesOpacityBlendMaskAndOrder()
    {
        const Result<Step> step =
            parse("opacity=0.25,mask={'type':'ellipse','center':[0,1]},blend=soft-light,order=bgra");
        PK_VERIFY(step);
        QCOMPARE(step->opacity, 0.25);
        QCOMPARE(step->blend, Blend::SoftLight);
        QCOMPARE(step->order, ChannelOrder::Bgra);
        QCOMPARE(std::get<EllipseMask>(step->mask.shapes.at(0).form).center, QPointF(0, 1));
    }

    void mistakeNamesItsCause()
    {
        const QList<std::pair<QString, QString>> cases{{"amount=1,amount=1", "'amount' is given twice"},
                                                       {"amont=1", "did you mean 'amount'"},
                                                       {"amount=0,5", "decimals take a point"},
                                                       {"amount=0x10", "a number"},
                                                       {"amount=nan", "a number"},
                                                       {"amount=inf", "a number"},
                                                       {"amount=1px", "a number"},
                                                       {"amount=", "a number"},
                                                       {"amount='1'", "a number"},
                                                       {"count=1.5", "a whole number"},
                                                       {"count=51", "51 is above max 50"},
                                                       {"on=yes", "true or false"},
                                                       {"color=#fff", "#rrggbb"},
                                                       {"color=red", "#rrggbb"},
                                                       {"point=[1,2", "not valid JSON"},
                                                       {"point=[1]", "[x, y]"},
                                                       {"curve=[[1,0],[0,1]]", "must rise"},
                                                       {"count=1,on", "expected name=value, not 'on'"},
                                                       {"opacity=50", "50 is above max 1"},
                                                       {"blend=softlight", "did you mean 'soft-light'"}};
        for (const auto &[text, reason] : cases) {
            const Result<Step> step = parse(text);
            QVERIFY2(!step, qPrintable(text));
            QVERIFY2(step.error().message.startsWith("test.every: ") && step.error().message.contains(json(reason)),
                     qPrintable(step.error().message));
        }
    }
};

QTEST_GUILESS_MAIN(StepTextTest)
#include "tst_steptext.moc"
