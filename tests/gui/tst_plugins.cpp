#include "gui/fixtures.h"

#include <QDir>

using namespace pixkiln;
using namespace pixkiln::test;

class PluginsTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;
    QString m_photo;

    QString makeBundle(const QByteArray &body, const QByteArray &version)
    {
        const QString bundle = m_app->path("mine-" + version + ".pkf");
        return runPixkiln({"plugin", "pack", writePlugin(m_app->path("source"), body, version), "-o", bundle}).isEmpty()
                   ? bundle
                   : QString();
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_photo = writePhoto(m_app->path("photo.png"));
        m_app->start({m_photo});
        QVERIFY(m_app->waitForPicture());
    }

    void cleanup() { m_app.reset(); }

    void aDroppedKernelIsAStepThatReturnsAndExports()
    {
        testkit::Driver &app = *m_app;
        const QString kernel = writeFile(app.path("from the web/boost.cl"), kernelSource("p.x *= gain;"));
        app.drop({kernel});
        app.setParameter("gain", 0.5);
        QCOMPARE(shownColor(app), QColor(30, 100, 200));
        app.click("step0.order.value");
        QCOMPARE(app.parameter("order"), "bgra");
        QCOMPARE(shownColor(app), QColor(60, 100, 100));

        app.start({m_photo});
        QCOMPARE(shownColor(app), QColor(60, 100, 100));
        QCOMPARE(app.recipe()["steps"][0]["filter"], kernel);
        app.exportPicture(app.path("out.png"));
        QCOMPARE(QImage(app.path("out.png")).pixelColor(9, 9), QColor(60, 100, 100));

        app.answerFiles({app.path("recipe.json")});
        app.trigger("saveRecipe");
        QCOMPARE(runPixkiln({"apply", m_photo, "--recipe", app.path("recipe.json"), "-o", app.path("cli.png")}), "");
        QCOMPARE(QImage(app.path("cli.png")).pixelColor(9, 9), QColor(60, 100, 100));
    }

    void aKernelThatASavedEditNamesRunsOnlyOnceItIsTrusted()
    {
        testkit::Driver &app = *m_app;
        writeFile(app.path("boost.cl"), kernelSource("p.x *= gain;"));
        writeFile(m_photo + ".pixkiln.json",
                  R"({"format": 1, "steps": [{"filter": "./boost.cl", "values": {"gain": 2}}]})");
        app.start({m_photo});
        PK_CONTAINS(app.waitForProblem(), "is not loaded");
        QCOMPARE(app.colorAt({0.5, 0.5}), photoColor);
        app.click("message.step.load");
        QCOMPARE(shownColor(app), QColor(120, 100, 200));
    }

    void aDroppedFolderStaysUntilItIsRemoved()
    {
        testkit::Driver &app = *m_app;
        const QString folder = writePlugin(app.path("mine"), "return scale_rgb(p, k.amount);");
        app.drop({folder});
        app.start({m_photo});
        QCOMPARE(shownColor(app), QColor(30, 50, 100));

        app.trigger("listPlugins");
        PK_CONTAINS(app.text("plugins.list"), "Working copy");
        app.answerConfirmation(true);
        app.click("plugins.remove");
        PK_CONTAINS(app.waitForProblem(), "not installed");
        QVERIFY(QFile::exists(folder + "/filter.cl"));
    }

    void aMistakeIsExplainedUntilItIsRepaired()
    {
        testkit::Driver &app = *m_app;
        app.drop({writeFile(app.path("gray.cl"),
                            kernelSource("p.xyz = gain * (0.299f * p.z + 0.587f * p.y + 0.114f * p.x);"))});
        QCOMPARE(app.waitForMistakes().size(), 1);
        PK_CONTAINS(app.message("mistakes"), "gray.cl:5: ");
        app.setParameter("order", "bgra");
        QCOMPARE(app.waitForMistakes(), QStringList());
        QCOMPARE(app.message("mistakes"), QString());

        app.setParameter("gain", 0);
        PK_CONTAINS(app.waitForMessage("mistakes"), "all black");
        app.setStepEnabled(0, false);
        QCOMPARE(app.message("mistakes"), QString());
    }

    void aCompilerErrorLeadsToItsLogAndItsLine()
    {
        testkit::Driver &app = *m_app;
        app.drop({writeFile(app.path("boost.cl"), kernelSource("p.x *= gian;"))});
        app.waitForProblem();
        PK_CONTAINS(app.message("step"), "boost.cl:5: use of undeclared identifier");
        app.click("message.step.details");
        PK_CONTAINS(app.text("textDialog.text"), "error");
        app.click("textDialog.cancel");
        app.click("message.step.edit");
        app.waitUntil([&] { return app.text("workshop.problems").startsWith("boost.cl:5: "); });
    }

    void aBufferThatIsReadBackIsShown()
    {
        testkit::Driver &app = *m_app;
        app.drop({sourcePath("resources/examples/distance")});
        app.setParameter("other", writePhoto(app.path("other.png"), {60, 100, 149}));
        app.addFilter("invert");
        QVERIFY(app.waitForPicture());
        app.selectStep(0);
        const QString shown = app.text("steps.readbacks");
        PK_CONTAINS(shown, "sum: ");
        QVERIFY2(std::abs(shown.mid(5).toDouble() - 600 * 400 * 0.2 * 0.2) < 1, qPrintable(shown));
    }

    void aBundleIsInstalledDisabledUpdatedAndRemoved()
    {
        testkit::Driver &app = *m_app;
        const QString first = makeBundle("return scale_rgb(p, k.amount);", "1.0.0");
        const QString installed = app.path("data/pixkiln/plugins/test.mine");
        app.answerConfirmation(false);
        app.drop({first});
        QCOMPARE(app.questions(), {"Install “Mine”, version 1.0.0?"});
        QVERIFY(!QFile::exists(installed));
        app.answerConfirmation(true);
        app.drop({first});
        app.addFilter("test.mine");
        QCOMPARE(shownColor(app), QColor(30, 50, 100));

        app.trigger("listPlugins");
        QCOMPARE(app.text("plugins.list"), "Mine\t1.0.0\t<b>Tester</b>\tMIT\tInstalled");
        app.click("plugins.enable");
        PK_CONTAINS(app.text("plugins.list"), "Disabled");
        PK_CONTAINS(app.waitForProblem(), "not installed");
        app.click("plugins.enable");

        app.answerFiles({makeBundle("return scale_rgb(p, k.amount / 2);", "2.0.0")});
        app.answerConfirmation(true);
        app.click("plugins.update");
        PK_CONTAINS(app.questions().last(), "Replace version 1.0.0");
        QCOMPARE(shownColor(app), QColor(15, 25, 50));

        app.answerConfirmation(true);
        app.click("plugins.remove");
        QCOMPARE(app.text("plugins.list"), QString());
        QVERIFY(!QFile::exists(installed));
        QCOMPARE(app.parameter("amount"), 0.5);
        app.click("plugins.builtIn");
        PK_CONTAINS(app.text("plugins.list"), "Invert\t");
    }

    void aBundleAKernelAndASavedEditOpenFromTheCommandLine()
    {
        testkit::Driver &app = *m_app;
        app.answerConfirmation(true);
        app.start({makeBundle("return p;", "1.0.0")});
        PK_CONTAINS(app.waitForMessage("install"), "is installed");

        app.start({m_photo, writeFile(app.path("boost.cl"), kernelSource("p.x *= 2 * gain;"))});
        app.waitUntil([&] { return app.stepNames() == QStringList{"boost"}; });
        QCOMPARE(shownColor(app), QColor(120, 100, 200));

        const QString other = writePhoto(app.path("other.png"));
        app.start({writeFile(other + ".pixkiln.json", R"({"format": 1, "steps": [{"filter": "invert"}]})")});
        QCOMPARE(shownColor(app), invertedColor);
    }

    void aDamagedBundleIsRefusedBeforeAnyQuestion()
    {
        m_app->drop({writeFile(m_app->path("broken.pkf"), "not an archive")});
        PK_CONTAINS(m_app->message("install"), "broken.pkf");
        QCOMPARE(m_app->questions(), QStringList());
    }

    void aSlowStepShowsItsProgressAndCanBeStopped()
    {
        testkit::Driver &app = *m_app;
        writeFile(app.path("slow/plugin.json"),
                  R"({"format": 1, "id": "test.slow", "version": "1", "name": "Slow", "passes": [
            {"kind": "kernel", "source": "slow.cl", "function": "slow", "repeat": 2000,
             "arguments": [{"pixels": "output", "type": "float4"}]}]})");
        writeFile(app.path("slow/slow.cl"), "kernel void slow(global float4 *out) { volatile float sum = 0;\n"
                                            "for (int i = 0; i < 100; ++i) sum += i;\n"
                                            "out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = sum; }");
        app.addFilter("invert");
        app.drop({app.path("slow")});
        app.waitUntil([&] {
            return app.isShown("canvas.progress") && app.widget("canvas.progress")->accessibleName().contains(u'%');
        });
        app.click("canvas.progress");
        PK_CONTAINS(app.waitForProblem(), "step 1 (Slow): it was stopped");
        QCOMPARE(app.colorAt({0.5, 0.5}), invertedColor);
        QVERIFY(!app.isShown("canvas.progress"));
    }

    void anEndlessKernelIsStoppedAndTheEditGoesOn()
    {
        testkit::Driver &app = *m_app;
        if (!app.text("status.device").startsWith("CPU"))
            QSKIP("an endless kernel may take a GPU's display with it");
        app.drop({sourcePath("tests/canvas/plugins/stuck")});
        app.addFilter("invert");
        QCOMPARE(shownColor(app), invertedColor);
        app.selectStep(0);
        app.setParameter("forever", true);
        app.waitUntil([&] { return app.isShown("canvas.progress"); });
        app.click("canvas.progress");
        PK_CONTAINS(app.waitForProblem(), "step 0 (Stuck)");

        app.undo();
        app.setStepEnabled(1, false);
        QCOMPARE(shownColor(app), photoColor);
        QCOMPARE(app.stepNames(), QStringList({"Stuck", "Invert"}));
    }
};

QTEST_MAIN(PluginsTest)
#include "tst_plugins.moc"
