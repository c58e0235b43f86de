// Recorded tests compile and pass outside the checkout, against an installed tree.

#include "cli/program.h"
#include "recorder/recordingrig.h"

using namespace pixkiln;
using namespace pixkiln::test;

class RecordedTest : public ProgramTest
{
    Q_OBJECT

    Outcome installed(const QString &command) const { return shell("export PATH=\"$PWD/tree/bin:$PATH\"; " + command); }

private Q_SLOTS:
    void initTestCase()
    {
        enterNewFolder();
        PK_SUCCEEDS(shell("cmake --install '" + QCoreApplication::applicationDirPath() + "/..' --prefix tree"));
        // The template's own tests are run by the test "installed".
        PK_SUCCEEDS(installed("pixkiln plugin new glow --with-gui-test && rm glow/gui-test/tst_plugin.cpp"));
        writeScene(path("photo.png"));
    }

    void aWholeJobIsReplayed()
    {
        RecordingRig rig;
        PK_VERIFY(rig.start({path("glow/gui-test/tst_job.cpp"), {}, {path("glow")}}));
        testkit::Driver &user = rig.user;
        user.answerFiles({path("photo.png")});
        user.click("welcome.open");
        user.dragSlider("newStep.exposure.slider", 0.55);
        user.click("toolBar.crop");
        user.dragHandle("bottomRight", {0.9, 0.9});
        user.press("Return");
        user.addFilter("me.glow");
        user.addMask("brush");
        user.dragOnPicture({{0.2, 0.8}, {0.5, 0.7}, {0.8, 0.8}});
        user.click("toolBar.retouch");
        user.trigger("heal");
        user.dragOnPicture({{0.3, 0.3}});
        user.trigger("addText");
        user.type("Lisbon,\nMay");
        user.press("Esc");
        user.trigger("stars4");
        user.click("toolBar.export");
        user.choose("export.format", "PNG");
        user.enter("export.name", "for the web");
        user.click("export.accept");
        const QImage exported(user.waitForExport().value(0));
        const Result<QString> source = rig.finish();
        PK_VERIFY(source);
        QVERIFY2(rig.problems.isEmpty(), qPrintable(*source));
        for (const char *call :
             {"app.setParameter(\"exposure\", ", "app.dragHandle(\"bottomRight\", ", "app.addFilter(\"me.glow\");",
              "app.addMask(\"brush\");", "app.trigger(\"heal\");", "app.fill(\"canvas.text\", \"Lisbon,\\nMay\");",
              "QJsonObject({{\"stars\", 4}})", "app.path(\"Exported/for the web.png\")"})
            PK_MENTIONS(*source, call);
        QCOMPARE(QImage(path("glow/gui-test/tst_job/picture-1.png")).size(), exported.size());

        // The test needs nothing outside its plugin's folder, wherever that is.
        PK_SUCCEEDS(shell("rm photo.png && mv glow moved"));
        const Outcome tested = installed("CXXFLAGS='-Wall -Wextra -Werror' moved/gui-test/ci.sh");
        QVERIFY2(tested.status == 0, qPrintable(tested.out + tested.messages));
        PK_MENTIONS(tested.out, "job.replaysTheRecording");

        // It notices a change in the plugin, and gives its own line.
        writeFile(path("moved/filter.cl"), "Pixel tint(Pixel p, Place at, Params k) { return p; }\n");
        const Outcome idle = installed("moved/gui-test/ci.sh");
        QVERIFY(idle.status != 0);
        const qsizetype line = source->first(source->indexOf("app.compare(")).count(u'\n') + 1;
        PK_MENTIONS(idle.out, QStringLiteral("tst_job.cpp:%1: compare()").arg(line));
    }

    void theProgramRecordsRealKeys()
    {
        PK_NEEDS_PROGRAM("xvfb-run");
        PK_NEEDS_PROGRAM("xdotool");
        writeScene(path("other.png"));
        // The program says when it is ready, and X keeps the keys in order.
        writeFile(path("user.sh"),
                  "{ pixkiln-record tst_keys.cpp other.png 2>&1; echo status $?; } | {\n"
                  "    while read -r line && [ \"${line%%.*}\" != Recording ]; do echo \"$line\"; done\n"
                  "    xdotool key ctrl+k type invert && xdotool key Return ctrl+q\n"
                  "    cat\n"
                  "}\n");
        const Outcome recorded = installed("QT_QPA_PLATFORM=xcb xvfb-run -a -s '-screen 0 1400x900x24' sh user.sh");
        PK_MENTIONS(recorded.out, "Wrote tst_keys.cpp, which passed its trial run.\nstatus 0");
        PK_MENTIONS(readFile(path("tst_keys.cpp")), "app.addFilter(\"invert\");");
        QCOMPARE(read("tst_keys/picture-1.png").pixelColor(10, 10), QColor(145, 95, 25));
    }

    void theProgramSaysHowToUseIt()
    {
        const Outcome bare = installed("pixkiln-record");
        QCOMPARE(bare.status, 2);
        PK_MENTIONS(bare.messages, "name the test to write");
        PK_MENTIONS(installed("pixkiln-record --help").out, "--plugins");
    }
};

QTEST_MAIN(RecordedTest)
#include "tst_recorded.moc"
