// Drivers that are broken, devices that fall short, and caches that cannot be trusted.

#include "faults.h"
#include "platform/drivers.h"

#include <QDirIterator>
#include <QTest>
#include <QUuid>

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
        for (const InstalledDriver &driver : installedDrivers())
            writeFile(vendors.filePath(driver.name + ".icd"), driver.library.toUtf8());
        writeFile(vendors.filePath("crashing.icd"), modulePath("crashingdriver").toUtf8());
        writeFile(vendors.filePath("missing.icd"), "libnowhere.so.1");
        const Variable variable("OCL_ICD_VENDORS", vendors.path());
        Renderer renderer;
        PK_GET(devices, renderer.devices());
        QVERIFY(devices.first().rejection.isEmpty());
        QCOMPARE(devices.last().name, "crashing.icd");
        QVERIFY2(devices.last().rejection.contains("Segmentation fault"), qPrintable(devices.last().rejection));
        const auto missing = std::ranges::find(devices, "missing.icd", &DeviceInfo::name);
        QVERIFY(missing != devices.end());
        QCOMPARE(missing->rejection, "libnowhere.so.1: cannot open shared object file: No such file or directory");
        checkThatItRenders(renderer);
    }

    void driversAreFoundThroughFilenames()
    {
        QStringList libraries;
        for (const InstalledDriver &driver : installedDrivers())
            libraries << driver.library;
        const QTemporaryDir empty;
        const Variable vendors("OCL_ICD_VENDORS", empty.path()), none("OCL_ICD_FILENAMES", "");
        QCOMPARE(Renderer().device().error().kind, Error::Kind::NoDevice);
        const Variable filenames("OCL_ICD_FILENAMES", libraries.join(':'));
        Renderer renderer;
        checkThatItRenders(renderer);
    }

    void driverInAHomeFolderSeesItsOwnFilesAndNotTheUsers()
    {
        const QTemporaryDir home;
        const QString prefix = QFileInfo(home.path()).canonicalFilePath() + "/.local";
        const QStringList folders = foldersOfDriver({"own", writeFile(prefix + "/lib/driver/libdriver.so", {})});
        for (const QString needed : {"/lib", "/bin", "/share/pocl"})
            QVERIFY2(folders.contains(prefix + needed), qPrintable(needed));
        for (const QString &folder : folders)
            QVERIFY2(!(prefix + "/share/keyrings/").startsWith(folder + '/'), qPrintable(folder));
    }

    void nvidiasDeviceFilesAreMadeBeforeConfinement()
    {
        if (QFile::exists("/dev/nvidia-uvm"))
            QSKIP("this machine has them already");
        const QTemporaryDir folder;
        const QString script = writeFile(folder.filePath("nvidia-modprobe"),
                                         "#!/bin/sh\necho \"$@\" $(grep NoNewPrivs /proc/$$/status) >>\"$0.log\"\n");
        QVERIFY(QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner));
        const Variable path("PATH", folder.path() + ':' + qEnvironmentVariable("PATH"));
        const Variable driver("OCL_ICD_FILENAMES", folder.filePath("libnvidia-opencl.so.1"));
        PK_VERIFY(Renderer().devices());
        // The program must have the same chance to gain rights as we do.
        const QByteArray status = readFile("/proc/self/status");
        const QByteArray own = status.mid(status.indexOf("NoNewPrivs"), 13).simplified();
        QVERIFY(readFile(script + ".log").contains("--unified-memory --create-nvidia-device-file=0 " + own));
    }

    void cardWithoutADriverGetsAdvice_data()
    {
        QTest::addColumn<QByteArray>("release");
        QTest::addColumn<QByteArrayList>("vendors");
        QTest::addColumn<QString>("advice");
        const QString form =
            "Your %1 graphics card has no OpenCL driver. Install the package %2 to make Pixkiln faster.";
        QTest::newRow("Mint") << QByteArray("ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n") << QByteArrayList{"0x8086"}
                              << form.arg("Intel", "intel-opencl-icd");
        QTest::newRow("Fedora") << QByteArray("VERSION_ID=43\nID=fedora\n") << QByteArrayList{"0x1002"}
                                << form.arg("AMD", "mesa-libOpenCL");
        QTest::newRow("two cards") << QByteArray("ID='manjaro'\r\nID_LIKE=arch") << QByteArrayList{"0x8086", "0x10de"}
                                   << form.arg("NVIDIA", "opencl-nvidia");
        QTest::newRow("virtual card") << QByteArray("ID=debian") << QByteArrayList{"0x1af4"} << QString();
    }

    void cardWithoutADriverGetsAdvice()
    {
        QFETCH(QByteArray, release);
        QFETCH(QByteArrayList, vendors);
        QFETCH(QString, advice);
        const QTemporaryDir root;
        writeFile(root.filePath("etc/os-release"), release);
        const auto addDevice = [&](const QByteArray &vendor, const QByteArray &kind) {
            const QString folder = root.filePath("sys/bus/pci/devices/" + vendor + kind);
            writeFile(folder + "/vendor", vendor + '\n'), writeFile(folder + "/class", kind + '\n');
        };
        addDevice("0x8086", "0x020000"); // A network card.
        for (const QByteArray &vendor : vendors)
            addDevice(vendor, "0x030000");
        QCOMPARE(missingDriverAdvice({{.type = "cpu"}, {.type = "gpu", .rejection = "too old"}}, root.path()), advice);
        QCOMPARE(missingDriverAdvice({{.type = "gpu"}}, root.path()), "");
    }

    void deviceWithoutImagesRefusesOnlyWhatNeedsTheDriversOwn()
    {
        Renderer renderer(withFault("no images"));
        RenderRequest request = m_rig.request(m_source, {"invert", "sharpen"});
        PK_VERIFY(renderer.render(request));
        request.tuning.driverImages = true;
        const Result<Rendering> sharpened = renderer.render(request);
        QVERIFY(!sharpened);
        QVERIFY2(sharpened.error().message.startsWith("sharpen: it needs images"),
                 qPrintable(sharpened.error().message));
        checkThatItRenders(renderer);
    }

    void imageKernelsDoNotDependOnCopyOffsets()
    {
        RenderRequest request = m_rig.request(m_source, {"sharpen"});
        request.tuning.driverImages = true;
        PK_GET(expected, m_rig.render(request));
        PK_GET(result, Renderer(withFault("ignored offset")).render(request));
        PK_COMPARE_PICTURES(result.image, expected, 0);
    }

    void picturesAreUsedInPlaceOrElseUploaded_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<bool>("uploads");
        QTest::newRow("the rule of Intel and AMD") << "host pointer rule" << false;
        QTest::newRow("no wrapping at all") << "no host pointers" << true;
    }

    void picturesAreUsedInPlaceOrElseUploaded()
    {
        QFETCH(QString, fault);
        QFETCH(bool, uploads);
        PK_GET(device, m_rig.renderer.device());
        if (!device.sharesHostMemory)
            QSKIP("this device has memory of its own");
        // Its size in bytes is not a multiple of 64.
        const RenderRequest request = m_rig.request(testPicture({25, 17}), {"swirl"});
        PK_GET(expected, m_rig.render(request));
        PK_GET(result, Renderer(withFault(fault)).render(request));
        PK_COMPARE_PICTURES(result.image, expected, 0);
        int transfers = 0;
        for (const Timing &timing : result.timings) {
            if (timing.category == Timing::Category::Upload || timing.category == Timing::Category::Download) {
                QCOMPARE(timing.bytes, uploads ? 25 * 17 * 4 : 0);
                ++transfers;
            }
        }
        QVERIFY(!uploads || transfers == 2);
    }

    void failedAllocationRetriesWithSmallerTiles_data()
    {
        QTest::addColumn<QString>("code");
        QTest::newRow("CL_MEM_OBJECT_ALLOCATION_FAILURE") << "-4";
        QTest::newRow("CL_OUT_OF_RESOURCES") << "-5";
        QTest::newRow("CL_OUT_OF_HOST_MEMORY") << "-6";
        QTest::newRow("CL_MAP_FAILURE") << "-12";
        QTest::newRow("CL_INVALID_BUFFER_SIZE") << "-61";
        QTest::newRow("in a later command's event") << "later";
    }

    void failedAllocationRetriesWithSmallerTiles()
    {
        QFETCH(QString, code);
        const RenderRequest request = m_rig.request(testPicture({1700, 1100}), {"gaussian-blur:sigma=3", "emboss"});
        PK_GET(expected, m_rig.render(request));
        PK_GET(result, Renderer(withFault("little memory", {"PIXKILN_TEST_CODE=" + code})).render(request));
        PK_COMPARE_PICTURES(result.image, expected, 1);
        QCOMPARE(result.printed.contains("ran out of memory"), code == "later");
    }

    void deadDeviceIsNotTakenForAFullOne()
    {
        RendererOptions options = withFault("dying device");
        options.device = "0";
        const Result<Rendering> result = Renderer(options).render(m_rig.request(m_source, {"invert"}));
        QVERIFY(!result);
        QCOMPARE(result.error().message, "the device stopped working (CL_OUT_OF_RESOURCES)");
    }

    void crashingCompilerGetsAPlainerForm_data()
    {
        QTest::addColumn<QString>("safeOption");
        QTest::newRow("without inlining") << "-DPK_PLAIN";
        QTest::newRow("without optimization") << "-cl-opt-disable";
    }

    void crashingCompilerGetsAPlainerForm()
    {
        QFETCH(QString, safeOption);
        const RenderRequest request = requestThatCrashesTheCompiler();
        PK_GET(expected, m_rig.apply(m_source, {"invert"}));
        PK_GET(result,
               Renderer(withFault("crashing compiler", {"PIXKILN_TEST_SAFE_OPTION=" + safeOption})).render(request));
        PK_COMPARE_PICTURES(result.image, expected, 0);
        // The form is remembered, so a compiler that would now crash on all of them is not asked again.
        PK_GET(again, Renderer(withFault("crashing compiler", {"PIXKILN_TEST_SAFE_OPTION=none"})).render(request));
        PK_COMPARE_PICTURES(again.image, expected, 0);
    }

    void compilerThatAlwaysCrashesIsNamed()
    {
        Renderer renderer(withFault("crashing compiler", {"PIXKILN_TEST_SAFE_OPTION=none"}));
        const Result<Rendering> result = renderer.render(requestThatCrashesTheCompiler());
        QVERIFY(!result);
        QCOMPARE(result.error().step, stepId(0));
        QVERIFY2(result.error().message.endsWith("crashes on it, even without optimization"),
                 qPrintable(result.error().message));
        checkThatItRenders(renderer);
    }

    void displayNeverWaitsForALongLaunch_data()
    {
        QTest::addColumn<QByteArray>("sizes");
        QTest::newRow("groups of the driver's choice") << QByteArray(R"("global": [96, 120])");
        QTest::newRow("given groups") << QByteArray(R"("global": [96, 120], "local": [8, 4])");
        QTest::newRow("one dimension") << QByteArray(R"("global": [11520], "local": [32])");
    }

    void displayNeverWaitsForALongLaunch()
    {
        QFETCH(QByteArray, sizes);
        // A pixel turns white if all the work-item functions describe the whole launch.
        const QString plugin =
            m_rig.plugin("ids",
                         R"("passes": [{"kind": "kernel", "source": "filter.cl", "function": "ids", )" + sizes
                             + R"(, "arguments": [{"pixels": "output", "type": "uchar4"}]}])",
                         R"(kernel void ids(global uchar4 *out) {
                bool right = get_global_size(0) * get_global_size(1) == 11520 && get_global_size(2) == 1;
                right &= get_work_dim() == (get_global_size(1) > 1 ? 2 : 1);
                for (int d = 0; d < 3; ++d) {
                    right &= get_global_offset(d) == 0 && get_num_groups(d) * get_local_size(d) == get_global_size(d);
                    right &= get_group_id(d) * get_local_size(d) + get_local_id(d) == get_global_id(d);
                }
                out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = (uchar4)(right ? 255 : 0);
            })");
        const Image source = testPicture({96, 120});
        PK_GET(white, m_rig.apply(source, {"fill:color=#ffffff"}));
        PK_GET(result, Renderer(withFault("display")).render(m_rig.request(source, {plugin})));
        PK_COMPARE_PICTURES(result.image, white, 0);

        // The driver takes 115 ms for all work-items, and 20 ms for 2,000. Only the first slice is not sized by time.
        PK_GET(device, m_rig.renderer.device());
        const QStringList launches = result.printed.split('\n', Qt::SkipEmptyParts);
        QVERIFY(!launches.isEmpty());
        for (const QString &launch : launches)
            QVERIFY2(launch.section(' ', -1).toInt() <= std::max(2000, 256 * device.computeUnits), qPrintable(launch));
    }

    void slicedSchedulesGiveTheSamePicture()
    {
        RenderRequest request = m_rig.request(testPicture({150, 130}),
                                              {"auto-levels", "gaussian-blur:sigma=2", "median", "swirl", "sharpen"});
        request.tuning.asDiscreteGpu = true;
        PK_GET(expected, m_rig.render(request));
        PK_GET(result, Renderer(withFault("display")).render(request));
        QVERIFY(result.printed.contains("launch of"));
        PK_COMPARE_PICTURES(result.image, expected, 0);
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
        const QDeadlineTimer limit(options.timeLimit);
        PK_GET(result, Renderer(options).render(request));
        QVERIFY2(limit.hasExpired(), "the driver was not slow enough to show anything");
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
        PK_VERIFY(Renderer({.selfTest = false}).render(m_rig.request(m_source, {"invert", "invert"})));
        int damaged = 0;
        for (QDirIterator files(cache.filePath("pixkiln/kernels/" + folder), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++damaged) {
            const QFileInfo file = files.nextFileInfo();
            QVERIFY(QFile::resize(file.filePath(), file.size() / 3));
        }
        QVERIFY(damaged > 0);
        // Another program may be in the middle of a build.
        const QString othersFile = writeFile(cache.filePath("pixkiln/kernels/built-in/driver/in-use"), {});
        Renderer renderer({.selfTest = false});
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
    /// Each call gives a program that no cache holds.
    RenderRequest requestThatCrashesTheCompiler()
    {
        const QByteArray name = "crashes_the_compiler_" + QUuid::createUuid().toByteArray(QUuid::Id128);
        const QByteArray source = "float " + name
                                  + "(float v) { return 1 - floor(255 * v + 0.5f) / 255; }\n"
                                    "Pixel f(Pixel p, Place at, Params k) { return rgba("
                                  + name + "(p.r), " + name + "(p.g), " + name + "(p.b), p.a); }";
        return m_rig.request(m_source, {m_rig.plugin("crash" + name.right(8), pointPass, source)});
    }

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
