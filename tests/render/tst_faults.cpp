// A bad plugin or a dead worker costs one render, never the next.

#include "platform/packages.h"
#include "reliability/faults.h"

#include <QTest>

#include <csignal>

using namespace pixkiln;
using namespace pixkiln::test;
using namespace std::chrono_literals;

namespace {

const QByteArray endless =
    "Pixel f(Pixel p, Place at, Params k) { for (volatile int i = 0; i >= 0; i &= 1) {} return p; }";

} // namespace

class TestFaults : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void cleanup()
    {
        PK_GET(result, m_rig.apply(m_source, {"invert", "invert"}));
        PK_COMPARE_PICTURES(result, m_source, 0);
    }

    void mistakeInSourceNamesFileLineAndStep_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("message");
        QTest::newRow("unknown name") << QByteArray("Pixel f(Pixel p, Place at, Params k)\n{\n    return q;\n}")
                                      << "bad/filter.cl:3: use of undeclared identifier 'q'";
        QTest::newRow("wrong signature") << QByteArray("\nPixel f(Pixel p) { return p; }")
                                         << "bad/filter.cl:2: too many arguments";
        QTest::newRow("wrong function")
            << QByteArray("Pixel g(Pixel p) { return p; }")
            << R"(bad/filter.cl: plugin.json names an unknown function "f"; did you mean "g"?)";
        QTest::newRow("foreign include") << QByteArray("\n#include \"../other.cl\"")
                                         << R"(bad/filter.cl:2: "../other.cl" is not a file of this plugin)";
    }

    void mistakeInSourceNamesFileLineAndStep()
    {
        QFETCH(QByteArray, source);
        QFETCH(QString, message);
        const Result<Image> result =
            m_rig.apply(m_source, {"invert", m_rig.plugin("bad", pointPass, source), "grayscale"});
        QVERIFY(!result);
        QVERIFY2(result.error().message.contains(message), qPrintable(result.error().message));
        QCOMPARE(result.error().kind, Error::Kind::Compile);
        QCOMPARE(result.error().step, test::stepId(1));
    }

    void wrongKernelArgumentsAreExplained()
    {
        const QString id = m_rig.plugin(
            "short",
            R"("passes": [{"kind": "kernel", "source": "filter.cl", "function": "f", "arguments": [{"image": "output"}]}])",
            "kernel void f(write_only image2d_t out, float amount) {}");
        const Result<Image> result = m_rig.apply(m_source, {id});
        QVERIFY(!result);
        QCOMPARE(result.error().message, "test.short: the kernel takes 2 arguments, but plugin.json lists 1");
        QCOMPARE(result.error().step, test::stepId(0));
    }

    void crashInAFusedRunIsBlamedOnItsStep()
    {
        const QString id = m_rig.plugin(
            "crash", pointPass,
            "Pixel f(Pixel p, Place at, Params k) { *(volatile global int *)(size_t)(at.row * 8 + 8) = 1; return p; }");
        const Result<Image> result = m_rig.apply(m_source, {"invert", id, "grayscale"});
        QVERIFY(!result);
        QVERIFY(result.error().kind == Error::Kind::Crashed || result.error().kind == Error::Kind::Device);
        QVERIFY2(result.error().message.startsWith("test.crash: "), qPrintable(result.error().message));
        QCOMPARE(result.error().step, test::stepId(1));
    }

    void endlessStepPassesTheTimeLimit()
    {
        PK_VERIFY(m_rig.apply(m_source, {"invert"})); // So that the limit need not allow for its build.
        Rig rig(8s);
        const Result<Image> result = rig.apply(m_source, {"invert", rig.plugin("endless", pointPass, endless)});
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::TimedOut);
        QCOMPARE(result.error().step, test::stepId(1));
        PK_VERIFY(rig.apply(m_source, {"invert"}));
    }

    void cancelEndsAnEndlessStep()
    {
        std::stop_source stop;
        int reports = 0;
        // One report comes before the build, and the next before the launch.
        const auto result = m_rig.renderer.render(
            m_rig.request(m_source, {m_rig.plugin("endless", pointPass, endless)}), stop.get_token(), [&](double) {
                if (++reports == 2)
                    stop.request_stop();
            });
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Canceled);
        QCOMPARE(m_rig.renderer.workerProcessId(), 0);
    }

    void cancelBetweenTilesKeepsTheWorker()
    {
        RenderRequest request = m_rig.request(testPicture({300, 300}), {"invert"});
        request.tuning.tileSide = 1;
        std::stop_source stop;
        const auto result = m_rig.renderer.render(request, stop.get_token(), [&](double done) {
            if (done > 0)
                stop.request_stop();
        });
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Canceled);
        QVERIFY(m_rig.renderer.workerProcessId() != 0);
    }

    void killedWorkerIsReplacedAndNoStepIsBlamed()
    {
        RenderRequest request = m_rig.request(testPicture({100, 100}), {"invert", "invert"});
        request.tuning.tileSide = 1;
        qint64 killed = 0;
        PK_GET(result, m_rig.renderer.render(request, {}, [&](double done) {
            if (done > 0 && killed == 0) {
                killed = m_rig.renderer.workerProcessId();
                ::kill(pid_t(killed), SIGKILL);
            }
        }));
        QCOMPARE_NE(killed, 0);
        QCOMPARE_NE(m_rig.renderer.workerProcessId(), killed);
        PK_COMPARE_PICTURES(result.image, request.source, 0);
    }

    void withoutADriverTheErrorSaysWhatToInstall()
    {
        const QTemporaryDir none;
        const Variable vendors("OCL_ICD_VENDORS", none.path()), filenames("OCL_ICD_FILENAMES", "");
        Rig rig;
        const Result<QList<DeviceInfo>> devices = rig.renderer.devices();
        QVERIFY(devices && devices->isEmpty());
        const Result<Image> result = rig.apply(m_source, {});
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::NoDevice);
        QVERIFY(result.error().message.contains(packageFor(Software::CpuDriver)));
    }

private:
    Rig m_rig;
    Image m_source = testPicture({24, 16});
};

QTEST_GUILESS_MAIN(TestFaults)
#include "tst_faults.moc"
