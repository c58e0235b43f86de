// A driver that gives wrong pictures without a word is found out before it renders anything of the user's.

#include "faults.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestSelfTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        PK_GET(device, m_rig.renderer.device());
        QVERIFY(device.selfTest.has_value());
        m_device = device;
        // The tests share their compiled kernels, but not their results with other test programs.
        m_cacheHome.emplace("XDG_CACHE_HOME", m_cache.path());
    }

    void init()
    {
        for (const QFileInfo &file : QDir(m_cache.filePath("pixkiln")).entryInfoList({"self-test*"}))
            QVERIFY(QFile::remove(file.filePath()));
    }

    void faultyImagesAreRefusedWithTheReason()
    {
        Renderer renderer(tested("lost images"));
        RenderRequest request = m_rig.request(m_source, {"sharpen"});
        PK_VERIFY(renderer.render(request));
        request.tuning.driverImages = true;
        const Result<Rendering> sharpened = renderer.render(request);
        QVERIFY(!sharpened);
        QCOMPARE(sharpened.error().message, "sharpen: it needs images, and those failed the self-test on "
                                                + m_device.name
                                                + " (a kernel on images gave wrong pixels); choose another device");
        PK_GET(result, renderer.render(m_rig.request(m_source, {"invert", "invert"})));
        PK_COMPARE_PICTURES(result.image, m_source, 0);
    }

    void faultyHostMemoryIsAvoided()
    {
        if (!m_device.sharesHostMemory)
            QSKIP("this device has memory of its own");
        Renderer renderer(tested("copied host pointers"));
        PK_GET(result, renderer.render(m_rig.request(m_source, {"invert", "invert"})));
        PK_COMPARE_PICTURES(result.image, m_source, 0);
        QVERIFY(renderer.device()->avoids(Feature::HostMemory));
    }

    void nextDeviceTakesOverFromOneThatComputesNothing()
    {
        const Variable two("POCL_DEVICES", "basic pthread");
        PK_GET(best, Renderer({.selfTest = false}).device());
        if (best.platform != "Portable Computing Language")
            QSKIP("needs PoCL's two devices");
        Renderer renderer(tested("idle device", {"PIXKILN_TEST_BAD_DEVICE=" + best.name}));
        PK_GET(result, renderer.render(m_rig.request(m_source, {"invert", "invert"})));
        PK_COMPARE_PICTURES(result.image, m_source, 0);
        const QString reason = "it failed the self-test: a kernel on buffers gave wrong pixels";
        QCOMPARE(result.notices, {best.name + " is not used, since " + reason});

        // The result holds for the next program too, until the test is repeated.
        QCOMPARE(Renderer().devices()->at(best.index).rejection, reason);
        QCOMPARE(Renderer().testDevices(true)->at(best.index).rejection, "");
    }

    void deviceThatIsFullIsNotCondemned()
    {
        const Result<Rendering> result = Renderer(tested("no memory")).render(m_rig.request(m_source, {"invert"}));
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Limit);
        QVERIFY(!Renderer().devices()->at(m_device.index).selfTest.has_value());
    }

private:
    static RendererOptions tested(const QString &fault, const QStringList &variables = {})
    {
        RendererOptions options = withFault(fault, variables);
        options.selfTest = true;
        return options;
    }

    Rig m_rig;
    DeviceInfo m_device;
    Image m_source = testPicture({24, 16});
    QTemporaryDir m_cache;
    std::optional<Variable> m_cacheHome;
};

QTEST_GUILESS_MAIN(TestSelfTest)
#include "tst_selftest.moc"
