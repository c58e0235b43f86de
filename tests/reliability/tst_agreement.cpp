// Every built-in filter gives the same picture on a second driver as on the usual one. The second is Mesa's rusticl on
// the processor, which runs the schedules for GPUs through the compiler that Intel's and AMD's graphics use.
// installer/proof/drivers.sh runs the whole suite on more drivers.

#include "authoring/trials.h"
#include "faults.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestAgreement : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        m_rig.assets = exampleAssets({200, 150});
        PK_GET(devices, m_second.devices());
        if (std::ranges::count(devices, "rusticl", &DeviceInfo::platform) == 0)
            QSKIP("needs Mesa's rusticl");
        PK_VERIFY(m_second.device());
    }

    void filterAgrees_data()
    {
        QTest::addColumn<QString>("id");
        for (const FilterPtr &filter : m_rig.catalog.sorted())
            QTest::newRow(qPrintable(filter->id)) << filter->id;
    }

    void filterAgrees()
    {
        QFETCH(QString, id);
        const Filter &filter = *m_rig.catalog.filters().value(id);
        RenderRequest request = m_rig.request(exampleSource(filter, testPicture({97, 61})), {});
        request.recipe = withIds({.steps = {exampleStep(filter)}});
        PK_GET(usual, m_rig.render(request));
        PK_GET(second, m_second.render(request));
        PK_COMPARE_PICTURES(second.image, usual, 1);
    }

private:
    Rig m_rig;
    // Version 22.3 offers the processor for LP_CL, and later ones for RUSTICL_ENABLE.
    Variable m_offer{"LP_CL", "1"}, m_enable{"RUSTICL_ENABLE", "llvmpipe"};
    Renderer m_second{{.device = "rusticl", .timeLimit = std::chrono::minutes(5)}};
};

QTEST_GUILESS_MAIN(TestAgreement)
#include "tst_agreement.moc"
