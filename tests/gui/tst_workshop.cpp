#include "gui/fixtures.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QDir>
#include <QPlainTextEdit>
#include <QSaveFile>
#include <QTextBlock>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QByteArray dimming = "return scale_rgb(p, k.amount);";

} // namespace

class WorkshopTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;
    QString m_folder;

    QString openPlugin(const QString &folder)
    {
        m_app->answerFiles({folder + "/plugin.json"});
        m_app->trigger("openPlugin");
        return workshopState(*m_app);
    }
    void replaceCode(const QString &code)
    {
        m_app->click("workshop.code");
        m_app->press("Ctrl+A");
        m_app->paste(code);
    }
    QString saveCode(const QString &code)
    {
        replaceCode(code);
        m_app->press("Ctrl+S");
        return workshopState(*m_app);
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_folder = writePlugin(m_app->path("mine"), dimming);
        m_app->start({writePhoto(m_app->path("photo.png"))});
        QVERIFY(m_app->waitForPicture());
    }

    void cleanup() { m_app.reset(); }

    void quittingFromBrowseSavesTheCode()
    {
        openPlugin(m_folder);
        replaceCode(pointSource("return p;"));
        m_app->trigger("browse");
        m_app->quit();
        QCOMPARE(readFile(m_folder + "/filter.cl"), pointSource("return p;"));
    }

    void openingAnotherPluginPutsTheLastCodeToUse()
    {
        openPlugin(m_folder);
        replaceCode(pointSource("return rgba(0, 1, 0, 1);"));
        const QString other = writePlugin(m_app->path("other"), "return p;"), manifest = other + "/plugin.json";
        writeFile(manifest, readFile(manifest).replace("test.mine", "test.other"));
        openPlugin(other);
        QCOMPARE(shownColor(*m_app), QColor(Qt::green));
    }

    void oneEndOfASliderLeavesTheOtherEndsLimit()
    {
        const QString manifest = m_folder + "/plugin.json";
        writeFile(manifest, readFile(manifest).replace(R"("max": 1)", R"("max": 5, "softMax": 1)"));
        openPlugin(m_folder);
        m_app->choose("workshop.files", "Settings");
        m_app->enter("workshop.slider.amount.from", "0.25");
        m_app->quit();
        const QJsonValue amount = QJsonDocument::fromJson(readFile(manifest))["parameters"][0];
        QCOMPARE(amount["min"], 0.25);
        QCOMPARE(amount["max"], 5);
    }

    void eachTemplateRunsBesideThePicture()
    {
        testkit::Driver &app = *m_app;
        app.trigger("newPlugin");
        const qsizetype kinds = app.text("newPlugin.kind").split(u'\n').size();
        QCOMPARE(kinds, 7);
        app.click("newPlugin.cancel");
        for (int kind = 0; kind < kinds; ++kind) {
            app.trigger("newPlugin");
            app.enter("newPlugin.name", "Soft glow");
            app.clickRow("newPlugin.kind", kind);
            app.click("newPlugin.accept");
            QCOMPARE(workshopState(*m_app), "Running");
            QCOMPARE(app.waitForMistakes(), QStringList());
            QCOMPARE(app.stepNames().size(), 1);
            PK_CONTAINS(app.stepNames().first(), "Soft glow");
            QCOMPARE(app.widget("window")->size(), QSize(1366, 720));
            QVERIFY(app.widget("canvas")->width() >= 480);
            app.click("steps.deleteStep");
        }
        app.click("workshopDock.close");
        QVERIFY(app.widget("canvas")->width() >= 700);
    }

    void withoutAPictureTheSampleOpens()
    {
        m_app->trigger("close");
        QCOMPARE(openPlugin(m_folder), "Running");
        QCOMPARE(m_app->stepNames(), {"Mine"});
        QVERIFY(m_app->waitForPicture());
    }

    void anErrorIsShownAtItsLineAndTheLastGoodPictureStays()
    {
        testkit::Driver &app = *m_app;
        QCOMPARE(openPlugin(m_folder), "Running");
        QCOMPARE(shownColor(app), QColor(30, 50, 100));

        QCOMPARE(saveCode(pointSource("return undeclared;")), "Showing the last good version");
        PK_CONTAINS(app.text("workshop.problems"), "filter.cl:3: use of undeclared identifier");
        app.setParameter("amount", 0.25);
        PK_CONTAINS(app.waitForProblem(), "filter.cl:3: use of undeclared identifier");
        QCOMPARE(app.colorAt({0.5, 0.5}), QColor(15, 25, 50));

        app.choose("workshop.files", "plugin.json");
        app.clickRow("workshop.problems", 0);
        const auto *code = qobject_cast<QPlainTextEdit *>(app.widget("workshop.code"));
        QVERIFY(code);
        QCOMPARE(code->textCursor().block().text(), "return undeclared;");
        app.click("workshop.log");
        PK_CONTAINS(app.text("textDialog.text"), "error");
        app.click("textDialog.cancel");

        QCOMPARE(saveCode(pointSource("return scale_rgb(p, 1 - k.amount);")), "Running");
        QCOMPARE(app.text("workshop.problems"), QString());
        QCOMPARE(shownColor(app), QColor(45, 75, 150));
    }

    void aSettingThatIsStillBeingTypedIsSaved()
    {
        testkit::Driver &app = *m_app;
        openPlugin(m_folder);
        app.choose("workshop.files", "Settings");
        app.click("workshop.author");
        app.press("Ctrl+A");
        app.type("Ann");
        app.press("Ctrl+S");
        PK_CONTAINS(readFile(m_folder + "/plugin.json"), "\"Ann\"");
        QCOMPARE(app.message("save"), QString());
        app.click("workshop.license");
        app.press("Ctrl+A");
        app.type("CC0-1.0");
        app.click("workshopDock.close");
        PK_CONTAINS(readFile(m_folder + "/plugin.json"), "\"CC0-1.0\"");
    }

    void theFilmstripFollowsTheCode()
    {
        testkit::Driver &app = *m_app;
        writePhoto(app.path("second.png"));
        app.open(app.path("photo.png"));
        openPlugin(m_folder);
        const auto *strip = qobject_cast<QAbstractItemView *>(app.widget("filmstrip"));
        QVERIFY(strip);
        const auto shows = [&](const QColor &color) {
            return app.waitUntil([&] {
                const auto thumbnail = strip->model()->index(0, 0).data(Qt::DecorationRole).value<QImage>();
                return !thumbnail.isNull() && thumbnail.pixelColor(2, 2) == color;
            });
        };
        app.waitUntilSaved();
        QVERIFY(shows({30, 50, 100}));
        saveCode(pointSource("return rgba(0, 1, 0, 1);"));
        QVERIFY(shows(Qt::green));
    }

    void theDriversWaitCoversTheBuild()
    {
        openPlugin(m_folder);
        replaceCode(pointSource("return rgba(0, 1, 0, 1);"));
        m_app->trigger("runPlugin");
        QCOMPARE(m_app->result().pixelColor(0, 0), QColor(Qt::green));
    }

    void aManifestThatNeverLoadedCanBeRepaired()
    {
        testkit::Driver &app = *m_app;
        const QString good = readFile(m_folder + "/plugin.json");
        writeFile(m_folder + "/plugin.json", QString(good).replace("0.5", "7").toUtf8());
        app.drop({m_folder});
        QCOMPARE(workshopState(*m_app), "Not running");
        PK_CONTAINS(app.text("workshop.problems"), "plugin.json:3: parameter \"amount\"");
        app.clickRow("workshop.problems", 0);
        QCOMPARE(saveCode(good), "Running");
        QCOMPARE(shownColor(app), QColor(30, 50, 100));
    }

    void anOutsideEditorsSaveReloadsWithTheValuesKept()
    {
        testkit::Driver &app = *m_app;
        const auto replaceFile = [&](const QString &name, const QByteArray &content) {
            QSaveFile file(m_folder + u'/' + name);
            return file.open(QIODevice::WriteOnly) && file.write(content) > 0 && file.commit();
        };
        openPlugin(m_folder);
        app.setParameter("amount", 0.8);
        for (const int red : {255, 0}) {
            QVERIFY(replaceFile("filter.cl",
                                pointSource("return rgba(" + QByteArray::number(red / 255) + ", k.amount, 0, 1);")));
            app.waitUntil([&] { return app.colorAt({0.5, 0.5}) == QColor(red, 204, 0); });
            PK_CONTAINS(app.text("workshop.code"), QStringLiteral("rgba(%1,").arg(red / 255));
        }

        // The value gives way to a narrower range, and the step follows its plugin to a new id.
        QString manifest = readFile(m_folder + "/plugin.json");
        QVERIFY(replaceFile(
            "plugin.json", manifest.replace("\"max\": 1", "\"max\": 0.6").replace("test.mine", "test.other").toUtf8()));
        app.waitUntil([&] { return app.colorAt({0.5, 0.5}) == QColor(0, 153, 0); });
        QCOMPARE(app.recipe()["steps"][0]["filter"], "test.other");
        QCOMPARE(app.stepNames().size(), 1);
    }

    void typedCodeIsNeverLost()
    {
        testkit::Driver &app = *m_app;
        openPlugin(m_folder);
        const QByteArray typed = pointSource("return rgba(1, 0, 0, 1);");
        replaceCode(typed);
        writeFile(m_folder + "/filter.cl", pointSource("return p;"));
        PK_CONTAINS(app.waitForMessage("workshop"), "Another program changed filter.cl");
        QCOMPARE(app.text("workshop.code"), typed);

        app.start({app.path("photo.png")});
        QCOMPARE(readFile(m_folder + "/filter.cl"), typed);
        QCOMPARE(shownColor(app), QColor(Qt::red));
        QVERIFY(!app.isShown("workshopDock") && app.isShown("library.search"));
        QVERIFY(app.widget("libraryDock")->width() < 300);
    }

    void theCodeKeepsItsIndentationAndTheWindowsKeysAway()
    {
        testkit::Driver &app = *m_app;
        openPlugin(m_folder);
        replaceCode("if (a) {");
        app.press("Return");
        app.type("can(b, s);");
        app.press("Ctrl+/");
        app.press("Return");
        app.type("}");
        QCOMPARE(app.text("workshop.code"), "if (a) {\n    // can(b, s);\n}");
        QCOMPARE(app.stepNames(), {"Mine"});
    }

    void namesAreCompletedAndFound()
    {
        testkit::Driver &app = *m_app;
        openPlugin(m_folder);
        replaceCode("return scale_r");
        app.press("Ctrl+Space");
        QCOMPARE(app.text("workshop.completions"), "scale_rgb(Pixel p, float factor)");
        app.press("Return");
        app.type("p, k.");
        app.press("Tab");
        app.type(" * at.c");
        app.press("Return");
        app.type(" * 0.5f);");
        QCOMPARE(app.text("workshop.code"), "return scale_rgb(p, k.amount * at.column * 0.5f);");

        app.press("Ctrl+F");
        app.type("column");
        app.press("Esc");
        app.type("row");
        PK_CONTAINS(app.text("workshop.code"), "at.row * 0.5f");
    }

    void eachPassShowsItsPictureValueAndTime()
    {
        testkit::Driver &app = *m_app;
        writeFile(m_folder + "/plugin.json",
                  R"({"format": 1, "id": "test.two", "version": "1", "name": "Two", "passes": [
            {"kind": "point", "source": "filter.cl", "function": "twice", "output": "bright"},
            {"kind": "point", "source": "filter.cl", "function": "quarter"}]})");
        writeFile(m_folder + "/filter.cl",
                  "Pixel twice(Pixel p, Place at, Params k) { return scale_rgb(p, 2); }\n"
                  "Pixel quarter(Pixel p, Place at, Params k) { return scale_rgb(p, 0.25f); }\n");
        QCOMPARE(openPlugin(m_folder), "Running");
        app.choose("workshop.reports", "Passes");
        app.dragOnPicture({{0.5, 0.5}});
        app.waitUntil([&] { return app.text("workshop.passes").contains("1.000"); });
        const QStringList rows = app.text("workshop.passes").split(u'\n');
        QCOMPARE(rows.size(), 2);
        PK_CONTAINS(rows[0], "1. twice → bright\t");
        PK_CONTAINS(rows[0], " ms\t0.471  0.784  1.569  1.000");
        PK_CONTAINS(rows[1], " ms\t0.118  0.196  0.392  1.000");

        app.clickRow("workshop.passes", 0);
        QCOMPARE(shownColor(app), QColor(120, 200, 255));
        app.choose("workshop.reports", "Problems");
        QCOMPARE(shownColor(app), QColor(30, 50, 100));

        // The pass on show goes with its step, and with the workshop.
        for (const char *button : {"steps.deleteStep", "workshopDock.close"}) {
            app.choose("workshop.reports", "Passes");
            app.click("workshop.runPlugin");
            app.waitUntil([&] { return app.text("workshop.passes").contains("quarter"); });
            app.clickRow("workshop.passes", 0);
            QCOMPARE(shownColor(app), QColor(120, 200, 255));
            app.click(button);
            const QColor left = shownColor(app);
            QCOMPARE(left, app.stepNames().isEmpty() ? photoColor : QColor(30, 50, 100));
        }
    }

    void printedTextAndTheGeneratedKernelAreShown()
    {
        testkit::Driver &app = *m_app;
        openPlugin(m_folder);
        QCOMPARE(saveCode(pointSource(
                     "if (at.column == 0 && at.row == 0) printf(\"green %d\\n\", (int)(p.g * 255.1f)); return p;")),
                 "Running");
        app.choose("workshop.reports", "Output");
        app.waitUntil([&] { return app.text("workshop.output").contains("green 100"); });
        app.choose("workshop.files", "Generated");
        PK_CONTAINS(app.text("workshop.generated"), "kernel ");
        PK_CONTAINS(app.text("workshop.generated"), "255.1f");
    }

    void aPastedKernelIsGivenRangesCheckedAndShared()
    {
        testkit::Driver &app = *m_app;
        QGuiApplication::clipboard()->setText("a shopping list");
        app.trigger("pasteKernel");
        PK_CONTAINS(app.message("workshop"), "no OpenCL kernel");

        QGuiApplication::clipboard()->setText(
            QString(kernelSource("p.x *= gain;")).replace("p.x ", QStringLiteral("p.x\u00a0")));
        app.trigger("pasteKernel");
        QCOMPARE(workshopState(*m_app), "Running");
        app.waitUntil([&] { return app.text("workshop.problems").contains("kernel.cl:5: "); });
        QCOMPARE(app.message("mistakes"), QString());

        app.choose("workshop.files", "Settings");
        app.enter("workshop.name", "Redder");
        app.enter("workshop.author", "A \"tester\"");
        app.enter("workshop.license", "MIT");
        app.enter("workshop.slider.gain.to", "3");
        app.enter("workshop.slider.gain.default", "1,5");
        QCOMPARE(workshopState(*m_app), "Running");
        QCOMPARE(app.stepNames(), {"Redder"});
        app.enter("step0.gain.value", "9");
        QCOMPARE(shownColor(app), QColor(180, 100, 200));

        app.click("workshop.checkPlugin");
        app.waitUntil([&] { return !app.isShown("workshop.cancelCheck"); });
        QVERIFY2(app.text("workshop.verdict").startsWith("Passed"), qPrintable(app.text("workshop.checks")));
        PK_CONTAINS(app.text("workshop.checks"), "extremes");

        QTemporaryDir outside;
        app.answerFiles({outside.filePath("redder.pkf")});
        app.click("workshop.sharePlugin");
        PK_CONTAINS(app.message("workshop"), "Saved");

        // On someone else's computer.
        cleanup();
        init();
        m_app->installBundle(outside.filePath("redder.pkf"));
        m_app->addFilter("Redder");
        QCOMPARE(shownColor(*m_app), QColor(90, 100, 200));
        m_app->trigger("listPlugins");
        PK_CONTAINS(m_app->text("plugins.list"), "Redder\t0.1.0\tA \"tester\"\tMIT");
    }

    void aCheckNamesWhatFails()
    {
        testkit::Driver &app = *m_app;
        openPlugin(writePlugin(m_folder, "return scale_rgb(p, 0.25f / k.amount);"));
        app.click("workshop.checkPlugin");
        app.waitUntil([&] { return !app.isShown("workshop.cancelCheck"); });
        PK_CONTAINS(app.text("workshop.verdict"), "Failed 1 of");
        PK_CONTAINS(app.text("workshop.checks").section(u'\n', 0, 0), "extremes: ");
    }

    void aBareKernelBecomesAPluginAndKeepsItsStep()
    {
        testkit::Driver &app = *m_app;
        app.drop({writeFile(app.path("boost.cl"), kernelSource("p.x *= gain;"))});
        app.setParameter("gain", 2);
        app.press("F4");
        QCOMPARE(workshopState(*m_app), "Running");
        app.click("workshop.makePlugin");
        QCOMPARE(workshopState(*m_app), "Running");
        QCOMPARE(app.recipe()["steps"].toArray().size(), 1);
        QCOMPARE(app.recipe()["steps"][0]["filter"], "me.boost");
        QCOMPARE(shownColor(app), QColor(120, 100, 200));
    }

    void aBuiltInFilterIsCopiedBeforeItIsChanged()
    {
        testkit::Driver &app = *m_app;
        app.addFilter("invert");
        app.trigger("editPlugin");
        QCOMPARE(workshopState(*m_app), "Running");
        QCOMPARE(app.stepNames(), {"Invert copy"});
        QCOMPARE(shownColor(app), invertedColor);
        QVERIFY(QFile::exists(app.path("data/pixkiln/workshop/invert-copy/plugin.json")));
    }
};

QTEST_MAIN(WorkshopTest)
#include "tst_workshop.moc"
