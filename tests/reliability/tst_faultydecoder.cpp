// What docs/security.md promises of a decoder that a file has crashed, hung or taken over.

#include "cli/program.h"
#include "faults.h"
#include "formats/reader.h"
#include "formats/writer.h"

#include <thread>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QByteArray honestAnswer =
    R"({"image": {"size": [32, 32], "depth": 0, "stride": 128, "space": {"curve": [2.2, 1, 0, 0, 0],)"
    R"( "toXyz": [1, 0, 0, 0, 1, 0, 0, 0, 1]}}, "metadata": {"depth": null}, "notices": ["a\u001b[2Jb"]})";

} // namespace

class TestFaultyDecoder : public ProgramTest
{
    Q_OBJECT

    /// A JPEG file that makes faultycodec.cpp go wrong.
    QString save(const QString &name, const QByteArray &fault) const
    {
        return writeFile(path(name), encodePicture(testPicture({40, 30}), {.texts = {{"Comment", fault}}}, {}).value());
    }
    Outcome apply(const QString &arguments) const
    {
        return shell("LD_PRELOAD='" + modulePath("faultycodec") + "' exec pixkiln apply " + arguments);
    }

private Q_SLOTS:
    void init() { enterNewFolder(); }

    void crashOrHangCostsOneFile()
    {
        for (const QByteArray name : {"1-fine", "2-crash", "3-hang", "4-chatter", "5-fine"})
            save("in/" + name + ".jpg", name.mid(2));
        const Outcome outcome = apply("in -o out/ --timeout 20");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "in/2-crash.jpg: the decoder crashed (Aborted)\n");
        PK_MENTIONS(outcome.messages, "in/3-hang.jpg: the decoder made no progress within the time limit of 20 s\n");
        QCOMPARE(outcome.messages.count('\n'), 3);
        QCOMPARE(outcome.out, "");
        QCOMPARE(files("out"), (QStringList{"1-fine.jpg", "4-chatter.jpg", "5-fine.jpg"}));
    }

    void decoderReachesNothing()
    {
        writeFile(path("private.txt"), "private");
        save("in.jpg", "fences " + path({}).toUtf8());
        QCOMPARE(apply("in.jpg -o out.jpg").messages.section(" (", 0, 0), "pixkiln: in.jpg: allowed: some-memory");
        QCOMPARE(files(), (QStringList{"in.jpg", "private.txt"}));
        QCOMPARE(readFile(path("private.txt")), "private");
    }

    void honestAnswerIsTakenWithoutItsControlCharacters()
    {
        save("in.jpg", "sealed " + honestAnswer);
        const Outcome outcome = apply("in.jpg -o out.png");
        PK_SUCCEEDS(outcome);
        QCOMPARE(outcome.messages, "pixkiln: in.jpg: a [2Jb\n");
        QCOMPARE(read("out.png").size(), QSize(32, 32));
    }

    void dishonestAnswerIsRefused_data()
    {
        QTest::addColumn<QByteArray>("fault");
        QTest::addColumn<QString>("cause");
        const auto changed = [](const char *from, const char *to) {
            return "sealed " + QByteArray(honestAnswer).replace(from, to);
        };
        QTest::newRow("not sealed") << "unsealed " + honestAnswer << "its memory is not sealed";
        QTest::newRow("too tall") << changed("[32, 32]", "[32, 33]") << "does not fit its memory";
        QTest::newRow("short rows") << changed("128", "64") << "does not fit its memory";
        QTest::newRow("vast rows") << changed("128", "4611686018427387904") << "does not fit its memory";
        QTest::newRow("no pixels") << changed("[32, 32]", "[-32, 32]") << "has no pixels";
        QTest::newRow("depth") << changed("\"depth\": 0", "\"depth\": 3") << "the depth is unknown";
        QTest::newRow("curve") << changed("2.2", "0") << "the color space is not usable";
        QTest::newRow("matrix") << changed("0, 0, 1]", "0, 0, 0]") << "the color space is not usable";
        QTest::newRow("device") << QByteArray(R"(sealed {"error": {"kind": 6, "message": "x"}})") << "without a cause";
        QTest::newRow("no JSON") << QByteArray("sealed [") << "the decoder crashed";
    }

    void dishonestAnswerIsRefused()
    {
        QFETCH(QByteArray, fault);
        QFETCH(QString, cause);
        save("in.jpg", fault);
        const Outcome outcome = apply("in.jpg -o out.png");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, cause);
        QCOMPARE(files(), QStringList("in.jpg"));
    }

    void stopRequestEndsAHangingDecoder()
    {
        const QString hanging = save("hang.jpg", "hang"), fine = save("fine.jpg", "fine");
        const Variable preload("LD_PRELOAD", modulePath("faultycodec"));
        // A damaged file retires the decoder that was started without the fault.
        QCOMPARE(readPicture(writeFile(path("empty.jpg"), "")).error().kind, Error::Kind::Damaged);
        std::stop_source stop;
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(std::chrono::seconds(1));
            stop.request_stop();
        });
        const Result<Picture> stopped = readPicture(hanging, {.timeLimit = std::chrono::hours(1)}, stop.get_token());
        QVERIFY(!stopped && stopped.error().kind == Error::Kind::Canceled);
        PK_VERIFY(readPicture(fine));
    }

    void editorLoadsNoCodec()
    {
        const QString linked = shell("ldd \"$(command -v pixkiln)\"").out;
        PK_MENTIONS(linked, "libQt6Widgets");
        QVERIFY2(!linked.contains(QRegularExpression("lib(vips|heif|jxl|raw|OpenEXR)")), qPrintable(linked));
    }
};

QTEST_GUILESS_MAIN(TestFaultyDecoder)
#include "tst_faultydecoder.moc"
