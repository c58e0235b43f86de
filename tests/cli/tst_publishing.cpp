#include "bundles/download.h"
#include "program.h"

#include <QRegularExpression>

using namespace pixkiln;
using namespace pixkiln::test;

class PublishingTest : public ProgramTest
{
    Q_OBJECT

    QProcess m_server;

    Outcome publish(const QString &version, const QString &folder = "site")
    {
        return shell(QString("rm -rf ann.tint && mkdir -p %2 && pixkiln plugin new ann.tint && sed -i s/1.0.0/%1/ "
                             "ann.tint/plugin.json && "
                             "pixkiln plugin pack ann.tint -o '%2/tint %1.pkf' && rm -r ann.tint && pixkiln plugin "
                             "index %2 -o %2/index.json")
                         .arg(version, folder));
    }

    /// Serves the folder "site" over HTTPS on loopback, with a certificate of its own. Returns the address.
    QString serve()
    {
        start(m_server, "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out "
                        "cert.pem -subj /CN=test "
                        "-addext subjectAltName=IP:127.0.0.1 && cd site && exec openssl s_server -WWW -accept "
                        "127.0.0.1:0 -key ../key.pem -cert ../cert.pem");
        QString said;
        static const QRegularExpression accepted("ACCEPT (127.0.0.1:\\d+)\n");
        while (!said.contains(accepted) && m_server.waitForReadyRead())
            said += m_server.readAllStandardOutput();
        qputenv("CURL_CA_BUNDLE", QFile::encodeName(path("cert.pem")));
        return "https://" + accepted.match(said).captured(1);
    }

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        qputenv("XDG_DATA_HOME", QFile::encodeName(path("data")));
        qputenv("no_proxy", "127.0.0.1");
        PK_SUCCEEDS(publish("1.0.0"));
    }

    void cleanup()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    void pluginIsFoundInstalledUpdatedAndRestored()
    {
        QCOMPARE(read("site/previews/ann.tint-1.0.0.png").size(), QSize(400, 300));
        PK_MENTIONS(pixkiln("plugin search").messages, "no sources");
        PK_SUCCEEDS(pixkiln("plugin source add site"));
        PK_MENTIONS(pixkiln("plugin search TINT").out, "ann.tint  1.0.0");
        QCOMPARE(shell("pixkiln plugin search zebra; echo $?").out, "0\n");
        PK_MENTIONS(pixkiln("plugin install ann.tnt").messages, "did you mean \"ann.tint\"");
        PK_SUCCEEDS(pixkiln("plugin install ann.tint"));
        QCOMPARE(pixkiln("plugin update").out, "ann.tint is up to date.\n");
        QCOMPARE(pixkiln("plugin restore ann.tint").status, 1);

        PK_SUCCEEDS(publish("1.10.0"));
        PK_SUCCEEDS(publish("1.9.0"));
        QCOMPARE(pixkiln("plugin update").out, "Updated ann.tint to 1.10.0.\n");
        PK_SUCCEEDS(pixkiln("plugin disable ann.tint"));
        QCOMPARE(pixkiln("plugin restore ann.tint").out, "Restored ann.tint 1.0.0.\n");
        QCOMPARE(pixkiln("plugin list").out, "ann.tint  disabled  1.0.0  Tint\n");
        PK_SUCCEEDS(shell("pixkiln plugin remove ann.tint && pixkiln plugin source remove site"));
        QCOMPARE(files("data/pixkiln/plugins"), QStringList());
        QCOMPARE(shell("pixkiln plugin source list; echo $?").out, "0\n");
    }

    void anotherSourceCannotReplaceAPlugin()
    {
        PK_SUCCEEDS(publish("9.0.0", "other"));
        PK_SUCCEEDS(shell("pixkiln plugin source add site && pixkiln plugin source add other"));
        PK_MENTIONS(pixkiln("plugin install ann.tint").messages, "choose with --from");
        PK_SUCCEEDS(pixkiln("plugin install ann.tint --from /site/"));
        QCOMPARE(pixkiln("plugin update").out, "ann.tint is up to date.\n");
        PK_MENTIONS(pixkiln("plugin install ann.tint --from /other/").messages, "remove it first");
        PK_MENTIONS(pixkiln("plugin list").out, "1.0.0");
    }

    void wrongIndexInstallsNothing_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("said");
        QTest::newRow("sum") << "printf x | dd conv=notrunc seek=12 bs=1 of='site/tint 1.0.0.pkf'"
                             << "SHA-256";
        QTest::newRow("version") << "sed -i '/version/s/1.0.0/2.0.0/' site/index.json"
                                 << "the bundle holds ann.tint 1.0.0";
        QTest::newRow("path") << "sed -i 's|tint 1|../tint 1|' site/index.json"
                              << "below the index's folder";
        QTest::newRow("not JSON") << "echo '<html>' >site/index.json"
                                  << "index.json:1";
    }

    void wrongIndexInstallsNothing()
    {
        QFETCH(QString, change);
        QFETCH(QString, said);
        PK_SUCCEEDS(shell("pixkiln plugin source add site && " + change));
        const Outcome outcome = pixkiln("plugin install ann.tint");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, said);
        QCOMPARE(files("data/pixkiln/plugins"), QStringList());
    }

    void httpsNeedsATrustedServerAndKeepsToItsLimits()
    {
        // This server does not decode the "%20" in an address.
        PK_SUCCEEDS(shell("mv site/*.pkf site/tint.pkf && pixkiln plugin index site"));
        const QString address = serve();
        QCOMPARE(pixkiln("plugin source add " + QString(address).replace("https", "http")).status, 2);
        PK_SUCCEEDS(pixkiln("plugin source add " + address));
        PK_MENTIONS(shell("unset CURL_CA_BUNDLE; pixkiln plugin install ann.tint").messages, "certificate");
        PK_MENTIONS(pixkiln("plugin install ann.tint").out, "Installed ann.tint 1.0.0 from " + address);

        QCOMPARE(download(QUrl(address + "/tint.pkf"), 100).error().kind, Error::Kind::Limit);
        // The server waits for ever to open a pipe.
        PK_SUCCEEDS(shell("mkfifo site/slow"));
        QCOMPARE(download(QUrl(address + "/slow"), 100, {}, std::chrono::milliseconds(300)).error().kind,
                 Error::Kind::TimedOut);
    }
};

QTEST_GUILESS_MAIN(PublishingTest)
#include "tst_publishing.moc"
