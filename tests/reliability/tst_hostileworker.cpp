// What docs/security.md promises of a worker that a kernel has taken over.

#include "faults.h"

#include <QTest>

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

template <typename Address>
Handle listener(int family, Address &address)
{
    Handle socket(::socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    socklen_t size = sizeof address;
    if (::bind(socket.get(), generic, size) != 0 || ::listen(socket.get(), 4) != 0
        || ::getsockname(socket.get(), generic, &size) != 0)
        return {};
    return socket;
}

} // namespace

class TestHostileWorker : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void reachesOnlyItsOwnCache_data()
    {
        QTest::addColumn<bool>("builtIn");
        QTest::newRow("built in") << true;
        QTest::newRow("third party") << false;
    }

    void reachesOnlyItsOwnCache()
    {
        QFETCH(bool, builtIn);
        const QTemporaryDir folder;
        writeFile(folder.filePath("private.txt"), "private");
        for (const char *kind : {"built-in", "third-party"})
            QVERIFY(QDir().mkpath(folder.filePath("cache/pixkiln/kernels/") + kind + "/driver"));
        sockaddr_in loopback{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
        sockaddr_un local{AF_UNIX};
        qstrncpy(local.sun_path, qPrintable(folder.filePath("socket")), sizeof local.sun_path);
        const Handle tcp = listener(AF_INET, loopback), unixSocket = listener(AF_UNIX, local);
        QVERIFY(tcp && unixSocket);

        const Variable cache("XDG_CACHE_HOME", folder.filePath("cache"));
        Renderer renderer(withFault("fences", {"PIXKILN_TEST_FOLDER=" + folder.path(),
                                               "PIXKILN_TEST_PORT=" + QString::number(ntohs(loopback.sin_port))}));
        PK_GET(device, renderer.device());
        if (device.confinement != QStringList{"files", "network", "processes"})
            QSKIP("this system lacks Landlock or seccomp");
        const QString id = builtIn
                               ? "grayscale"
                               : m_rig.plugin("plain", pointPass, "Pixel f(Pixel p, Place at, Params k) { return p; }");
        PK_GET(result, renderer.render(m_rig.request(m_source, {id})));

        const QStringList attempts = result.printed.split('\n');
        QCOMPARE(attempts.filter(": allowed").size() + attempts.filter(": refused").size(), 13);
        const QStringList own =
            builtIn ? QStringList{"write the built-in cache: allowed", "write the built-in driver cache: allowed"}
                    : QStringList{"write the third-party cache: allowed"};
        QCOMPARE(attempts.filter("allowed"), own);
        QCOMPARE(QFileInfo(folder.filePath("private.txt")).size(), 7);
        QVERIFY(::accept(tcp.get(), nullptr, nullptr) < 0 && ::accept(unixSocket.get(), nullptr, nullptr) < 0);
    }

    void cannotShrinkSharedMemoryOrAlterTheSource()
    {
        PK_GET(result, Renderer(withFault("shared memory")).render(m_rig.request(m_source, {"grayscale"})));
        for (const char *attempt : {"shrink", "write", "punch", "map", "unprotect"})
            QVERIFY2(result.printed.contains(attempt + QString(": refused")), qPrintable(result.printed));
        QVERIFY2(!result.printed.contains("allowed"), qPrintable(result.printed));
        PK_COMPARE_PICTURES(m_source, testPicture(m_source.size()), 0);
    }

    void nonsenseIsAnErrorOrIsIgnored_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<bool>("fails");
        QTest::newRow("not JSON") << "abc" << true;
        QTest::newRow("endless") << "huge" << true;
        QTest::newRow("unknown") << "{'type': 'hello'}" << true;
        QTest::newRow("wild error") << "{'type': 'done', 'error': {'kind': -7, 'step': 's99'}}" << true;
        QTest::newRow("wild progress") << "{'type': 'progress', 'done': 1e308, 'steps': [-3, 's99', 'x']}" << false;
        QTest::newRow("wild timings")
            << "{'type': 'done', 'timings': [[99, 1, -1, 1e30, ['s99']]], 'readbacks': [[['s99'], 1, 1, 0, [1]]]}"
            << false;
    }

    void nonsenseIsAnErrorOrIsIgnored()
    {
        QFETCH(QString, message);
        QFETCH(bool, fails);
        RendererOptions options = withFault("nonsense", {"PIXKILN_TEST_MESSAGE=" + message.replace('\'', '"')});
        options.device = "0";
        bool inRange = true;
        const Result<Rendering> result = Renderer(options).render(
            m_rig.request(m_source, {"grayscale"}), {}, [&](double done) { inRange &= done >= 0 && done <= 1; });
        QVERIFY(inRange);
        QCOMPARE(!result, fails);
        if (fails) {
            QVERIFY(!result.error().step || result.error().step == stepId(0));
            return;
        }
        QVERIFY(result->readbacks.isEmpty());
        for (const Timing &timing : result->timings)
            QVERIFY(timing.steps.value(0, stepId(0)) == stepId(0) && timing.category <= Timing::Category::Encode);
    }

private:
    Rig m_rig;
    Image m_source = testPicture({24, 16});
};

QTEST_GUILESS_MAIN(TestHostileWorker)
#include "tst_hostileworker.moc"
