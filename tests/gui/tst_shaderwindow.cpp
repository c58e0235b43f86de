#include "gui/fixtures.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QJsonArray>
#include <QLabel>

using namespace pixkiln;
using namespace pixkiln::test;

class ShaderWindowTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_app->start({writePhoto(m_app->path("photo.png"))});
        QVERIFY(m_app->waitForPicture());
    }

    void cleanup() { m_app.reset(); }

    void pastedShaderRunsAndItsMistakesHaveLines()
    {
        testkit::Driver &app = *m_app;
        QGuiApplication::clipboard()->setText("void mainImage(out vec4 c, vec2 p) { c = vec4(iTime / 5., 0, 1, 1); }");
        app.trigger("pasteKernel");
        QCOMPARE(workshopState(*m_app), "Running");
        app.setParameter("time", 2);
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.result().pixel(5, 5), qRgb(102, 0, 255));

        app.click("workshop.code");
        app.press("Ctrl+A");
        app.paste("void mainImage(out vec4 c, vec2 p)\n{\n    c = nothing;\n}");
        app.press("Ctrl+S");
        QVERIFY(workshopState(*m_app) != "Running");
        QVERIFY2(app.text("workshop.problems").contains("shader.glsl:3"), qPrintable(app.text("workshop.problems")));
    }

    void droppedShaderBecomesAStep()
    {
        m_app->drop({writeFile(m_app->path("Red.frag"),
                               "uniform float red; void main() { gl_FragColor = vec4(red, 0, 0, 1); }")});
        m_app->setParameter("red", 0.2);
        QVERIFY(m_app->waitForPicture());
        QCOMPARE(m_app->stepNames(), QStringList("Red"));
        QCOMPARE(m_app->result().pixel(5, 5), qRgb(51, 0, 0));
    }

    void settingsAddRenameAndRemoveParameters()
    {
        testkit::Driver &app = *m_app;
        app.answerFiles({writePlugin(app.path("mine"), "return scale_rgb(p, k.amount);") + "/plugin.json"});
        app.trigger("openPlugin");
        QCOMPARE(workshopState(*m_app), "Running");
        app.choose("workshop.files", "Settings");
        for (const QString type : {"range", "text", "vector"}) {
            app.choose("workshop.newType", type);
            app.click("workshop.addParameter");
            QVERIFY(app.waitUntil([&] { return app.isShown("workshop.slider." + type + "1.id"); }));
            QCOMPARE(workshopState(*m_app), "Running");
        }
        app.setParameter("range1", QJsonArray{0.25, 0.5});
        app.setParameter("text1", "words");
        app.setParameter("vector1", QJsonArray{1, 2, 3});
        app.enter("workshop.slider.range1.id", "levels");
        QCOMPARE(workshopState(*m_app), "Running");
        QCOMPARE(app.parameter("levels"), QJsonValue(QJsonArray{0.25, 0.5}));
        QCOMPARE(app.parameter("text1"), "words");
        app.click("workshop.slider.text1.remove");
        QVERIFY(app.waitUntil([&] { return !app.isShown("workshop.slider.text1.id"); }));
        QCOMPARE(workshopState(*m_app), "Running");
    }

    void publishedPluginIsInstalledAndTheEditorSeesIt()
    {
        testkit::Driver &app = *m_app;
        QVERIFY(QDir().mkpath(app.path("site")));
        QCOMPARE(runPixkiln({"plugin", "new", app.path("ann.tint")}), "");
        QCOMPARE(runPixkiln({"plugin", "pack", app.path("ann.tint"), "-o", app.path("site/tint.pkf")}), "");
        QCOMPARE(runPixkiln({"plugin", "index", app.path("site")}), "");

        app.trigger("listPlugins");
        app.click("plugins.get");
        app.enter("sources.address", app.path("site"));
        app.click("sources.add");
        QVERIFY(app.waitUntil([&] { return app.text("sources.list").contains("Tint"); }));
        QVERIFY(
            app.waitUntil([&] { return !qobject_cast<QLabel *>(app.widget("sources.preview"))->pixmap().isNull(); }));
        app.click("sources.install");
        QVERIFY(app.waitUntil([&] { return app.text("sources.list").contains("Installed"); }));
        app.click("sources.cancel");
        QVERIFY(app.waitUntil([&] { return app.text("plugins.list").contains("Tint"); }));

        QCOMPARE(runPixkiln({"plugin", "remove", "ann.tint"}), "");
        QVERIFY(app.waitUntil([&] { return !app.text("plugins.list").contains("Tint"); }));
    }
};

QTEST_MAIN(ShaderWindowTest)
#include "tst_shaderwindow.moc"
