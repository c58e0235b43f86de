// Drivers that are broken, devices that fall short, and caches that cannot be trusted.

#include "faults.h"

#include <QDirIterator>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;
using namespace std::chrono_literals;

class TestDrivers : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void brokenDriversDoNotHideGoodOnes()
    {
        const QTemporaryDir vendors;
        for (const QFileInfo &icd :
             QDir(qEnvironmentVariable("OCL_ICD_VENDORS", "/etc/OpenCL/vendors")).entryInfoList({"*.icd"}))
            QVERIFY(QFile::copy(icd.filePath(), vendors.filePath(icd.fileName())));
        writeFile(vendors.filePath("crashing.icd"), modulePath("crashingdriver").toUtf8());
        writeFile(vendors.filePath("missing.icd"), "libnowhere.so.1");
        const Variable variable("OCL_ICD_VENDORS", vendors.path());
        Renderer renderer;
        PK_GET(devices, renderer.devices());
        QVERIFY(devices.first().rejection.isEmpty());
        QCOMPARE(devices.last().name, "crashing.icd");
        QVERIFY2(devices.last().rejection.contains("Segmentation fault"), qPrintable(devices.last().rejection));
        checkThatItRenders(renderer);
    }

    void deviceWithoutImagesRunsAllButImageKernels()
    {
        Renderer renderer(withFault("no images"));
        const Result<Rendering> sharpened = renderer.render(m_rig.request(m_source, {"invert", "sharpen"}));
        QVERIFY(!sharpened);
        QVERIFY2(sharpened.error().message.startsWith("sharpen: it needs images"),
                 qPrintable(sharpened.error().message));
        checkThatItRenders(renderer);
    }

    void failedAllocationRetriesWithSmallerTiles()
    {
        const RenderRequest request = m_rig.request(testPicture({1700, 1100}), {"gaussian-blur:sigma=3", "emboss"});
        PK_GET(expected, m_rig.render(request));
        PK_GET(result, Renderer(withFault("little memory")).render(request));
        PK_COMPARE_PICTURES(result.image, expected, 1);
    }

    void deviceWithNoMemorySaysSo()
    {
        const Result<Rendering> result = Renderer(withFault("no memory")).render(m_rig.request(m_source, {"invert"}));
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Limit);
        QVERIFY2(result.error().message.contains("memory"), qPrintable(result.error().message));
    }

    void failingDeviceGivesWayUnlessItWasAskedFor()
    {
        const Variable two("POCL_DEVICES", "basic pthread");
        PK_GET(best, Renderer().device());
        RendererOptions options = withFault("failing device", {"PIXKILN_TEST_BAD_DEVICE=" + best.name});
        const RenderRequest request = m_rig.request(m_source, {"invert", "invert"});
        PK_GET(result, Renderer(options).render(request));
        PK_COMPARE_PICTURES(result.image, m_source, 0);
        QVERIFY2(result.notices.value(0).startsWith(best.name + " keeps failing"),
                 qPrintable(result.notices.join('\n')));

        options.device = QString::number(best.index);
        QCOMPARE(Renderer(options).render(request).error().kind, Error::Kind::Device);
    }

    void slowWorkThatProgressesOutlastsTheLimit()
    {
        RenderRequest request = m_rig.request(testPicture({48, 1}), {"invert", "invert"});
        // So that the limit need not allow for a build.
        PK_VERIFY(m_rig.render(request));
        RendererOptions options = withFault("slow");
        options.timeLimit = 8s;
        request.tuning.tileSide = 1;
        PK_GET(result, Renderer(options).render(request));
        PK_COMPARE_PICTURES(result.image, request.source, 0);
    }

    void damagedCachesAreRebuilt_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::newRow("ours and the driver's") << "built-in";
        QTest::newRow("the driver's alone") << "built-in/driver";
    }

    void damagedCachesAreRebuilt()
    {
        QFETCH(QString, folder);
        const QTemporaryDir cache;
        const Variable variable("XDG_CACHE_HOME", cache.path());
        PK_VERIFY(Renderer().render(m_rig.request(m_source, {"invert", "invert"})));
        int damaged = 0;
        for (QDirIterator files(cache.filePath("pixkiln/kernels/" + folder), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++damaged) {
            const QFileInfo file = files.nextFileInfo();
            QVERIFY(QFile::resize(file.filePath(), file.size() / 3));
        }
        QVERIFY(damaged > 0);
        // Another program may be in the middle of a build.
        const QString othersFile = writeFile(cache.filePath("pixkiln/kernels/built-in/driver/in-use"), {});
        Renderer renderer;
        checkThatItRenders(renderer);
        QVERIFY(QFile::exists(othersFile));
    }

    void cacheThatCannotBeWrittenOnlyCostsTime()
    {
        // Root may write any folder, but none inside a file.
        const QTemporaryDir folder;
        const Variable variable("XDG_CACHE_HOME", writeFile(folder.filePath("file"), {}) + "/cache");
        Renderer renderer;
        checkThatItRenders(renderer);
    }

private:
    void checkThatItRenders(Renderer &renderer)
    {
        PK_GET(result, renderer.render(m_rig.request(m_source, {"invert", "invert"})));
        PK_COMPARE_PICTURES(result.image, m_source, 0);
    }

    Rig m_rig;
    Image m_source = testPicture({24, 16});
};

QTEST_GUILESS_MAIN(TestDrivers)
#include "tst_drivers.moc"
