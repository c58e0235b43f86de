#include "catalog/catalog.h"
#include "formats/lightroom.h"
#include "support/support.h"

#include <QJsonArray>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QByteArray preset(const QByteArray &attributes, const QByteArray &elements = {})
{
    return "<x:xmpmeta xmlns:x='adobe:ns:meta/'>\n<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\n"
           "<rdf:Description xmlns:crs='http://ns.adobe.com/camera-raw-settings/1.0/' "
           + attributes + ">\n" + elements + "</rdf:Description></rdf:RDF></x:xmpmeta>\n";
}

} // namespace

class LightroomTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    const Filters m_filters = Catalog::load({}).filters();

    Result<ImportedLook> lookOf(const QByteArray &text) const
    {
        return importLightroomPreset(writeFile(m_folder.filePath("Faded.xmp"), text), m_filters);
    }

    static QStringList filtersOf(const Recipe &recipe)
    {
        QStringList ids;
        for (const Step &step : recipe.steps)
            ids << step.filter;
        return ids;
    }

private Q_SLOTS:
    void settingsBecomeSteps()
    {
        const auto look = lookOf(
            preset("crs:Exposure2012='+0.50' crs:Shadows2012='-250' crs:HueAdjustmentBlue='-10' crs:GrainAmount='20' "
                   "crs:ColorGradeMidtoneSat='30' crs:PostCropVignetteAmount='-40'",
                   "<crs:ToneCurvePV2012><rdf:Seq><rdf:li>0, 51</rdf:li><rdf:li>255, "
                   "255</rdf:li></rdf:Seq></crs:ToneCurvePV2012>"));
        PK_VERIFY(look);
        const QList<Step> &steps = look->recipe.steps;
        QCOMPARE(look->recipe.name, "Faded");
        QCOMPARE(filtersOf(look->recipe).join(' '), "adjust curves per-hue-mixer color-balance vignette grain");
        QCOMPARE(steps[0].values["exposure"], 0.5);
        QCOMPARE(steps[0].values["shadows"], -1);
        QCOMPARE(steps[1].values["master"], QJsonValue(QJsonArray{QJsonArray{0, 0.2}, QJsonArray{1, 1}}));
        QCOMPARE(steps[2].values["blue_hue"], -3);
        QCOMPARE(steps[3].values["midtones_red"], 0.3);
        QCOMPARE(steps[4].values["amount"], 0.4);
        QCOMPARE(look->notice, "the look is close to Lightroom's, but no exact match");
    }

    void whatIsLeftOutIsListed()
    {
        const auto look = lookOf(preset("crs:Contrast2012='5' crs:RedHue='12' crs:BlueHue='0' crs:UUID='1A'",
                                        "<crs:Look><rdf:Description crs:Exposure2012='3'/></crs:Look>"));
        PK_VERIFY(look);
        QVERIFY2(look->notice.endsWith("left out: Look, RedHue"), qPrintable(look->notice));
        QCOMPARE(look->recipe.steps[0].values["exposure"], 0);
    }

    void everyWayOfSavingReadsAlike()
    {
        const QByteArray plain = preset("crs:Vibrance='25' crs:Name='Été'");
        const auto expected = lookOf(plain);
        PK_VERIFY(expected);
        QCOMPARE(expected->recipe.name, "Été");
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(plain);
        for (const QByteArray &text :
             {utf16, "\xEF\xBB\xBF" + plain, QByteArray(plain).replace("\n", "\r\n"), "\n<?xml version='1.0'?>" + plain,
              "<?xpacket begin='' id='W5M0'?>" + plain + "  <?xpacket end='w'?>",
              QByteArray(plain).replace("crs", "other"),
              preset("crs:Name='Été'", "<crs:Vibrance> 25 </crs:Vibrance>")}) {
            const auto look = lookOf(text);
            PK_VERIFY(look);
            QVERIFY(look->recipe == expected->recipe);
        }
    }

    void badPresetIsRefusedWithTheCause()
    {
        const std::pair<QByteArray, QString> cases[] = {
            {preset("crs:Vibrance='25'").chopped(20), "Faded.xmp:4: this is not valid XMP"},
            {preset({}), "has no settings of Lightroom"},
            {preset("crs:Vibrance='much'"), "Vibrance is \"much\", which is not a number"},
            {preset("crs:ToneCurvePV2012='steep'"), "\"steep\", which is not a point"},
            {preset("crs:RedHue='12'"), "no setting that can be imported; left out: RedHue"}};
        for (const auto &[text, cause] : cases) {
            const auto look = lookOf(text);
            QVERIFY(!look);
            QVERIFY2(look.error().message.contains(cause), qPrintable(look.error().message));
        }
    }

    void publicPresetIsRead()
    {
        PK_NEEDS_CORPUS();
        const auto look = importLightroomPreset(corpusPath("presets/preset-portra-400.xmp"), m_filters);
        PK_VERIFY(look);
        QCOMPARE(look->recipe.name, "02 Kodak Portra 400");
        QCOMPARE(filtersOf(look->recipe).join(' '), "adjust per-hue-mixer color-balance sharpening grain");
        QVERIFY2(look->notice.endsWith("left out: Look"), qPrintable(look->notice));
    }
};

QTEST_GUILESS_MAIN(LightroomTest)
#include "tst_lightroom.moc"
