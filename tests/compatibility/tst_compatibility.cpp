// Files that people have saved must go on opening, and look the same. Nothing in format1/ may change: its pictures are
// what the first version made. A new format gets a folder of its own.

#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QApplication>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QString presetPath = "data/pixkiln/presets/old-print.json";
const QString settingsPath = "config/pixkiln/pixkiln.ini";
const QString sidecarPath = "photo.png.pixkiln.json";

QString fixture(const QString &name)
{
    return sourcePath("tests/compatibility/format1/" + name);
}

QImage expected(const QString &name)
{
    return QImage(fixture("expected/" + name + ".png"));
}

QByteArray newer(const QString &name)
{
    return readFile(fixture(name)).replace("\"format\": 1,", "\"format\": 3, \"novel\": true,");
}

} // namespace

class CompatibilityTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

    QString place(const QString &name, const QString &target = {}) const
    {
        return writeFile(m_app->path(target.isEmpty() ? name : target), readFile(fixture(name)));
    }
    void start() const { m_app->start({m_app->path("photo.png")}); }
    /// What it says on standard error, if it fails.
    QString refusal(const QStringList &arguments) const { return test::runPixkiln(arguments, m_app->path()); }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        for (const char *name : {"photo.png", "stamp.png", "warm.cube"})
            place(name);
    }

    void cleanup() { m_app.reset(); }

    void recipeRendersAlikeOnTheCommandLineAndInTheEditor()
    {
        QCOMPARE(refusal({"apply", "photo.png", "-o", "out.png", "--recipe", fixture("recipe.json")}), "");
        QVERIFY(m_app->compare(QImage(m_app->path("out.png")), expected("recipe")));
        start();
        m_app->drop({place("recipe.json")});
        QVERIFY(m_app->compare(m_app->result(), expected("recipe")));
    }

    void sidecarOpensWithItsPicture()
    {
        place(sidecarPath);
        start();
        QVERIFY(m_app->compare(m_app->result(), expected("sidecar")));
        QCOMPARE(m_app->stepNames().size(), 4);
    }

    void presetIsAmongTheFilters()
    {
        place("preset.json", presetPath);
        start();
        m_app->addFilter("Old print");
        QVERIFY(m_app->compare(m_app->result(), expected("preset")));
    }

    void settingsGiveTheThemeAndTheExport()
    {
        place("settings.ini", settingsPath);
        start();
        QCOMPARE_GT(QApplication::palette().window().color().lightness(), 128);
        m_app->exportPicture(m_app->path("out.png"));
        QVERIFY(m_app->compare(QImage(m_app->path("out.png")), expected("settings")));
        m_app->click("toolBar.export");
        QVERIFY(m_app->choose("export.preset", "Tiny"));
        m_app->click("export.cancel");
    }

    void bundleInstallsAndRendersAlike()
    {
        start();
        m_app->installBundle(fixture("ripple.pkf"));
        m_app->addFilter("fixture.ripple");
        QVERIFY(m_app->compare(m_app->result(), expected("bundle")));
    }

    void newerRecipeIsRefusedAndNotSavedOver()
    {
        const QString path = writeFile(m_app->path("recipe.json"), newer("recipe.json"));
        QVERIFY(refusal({"apply", "photo.png", "-o", "out.png", "--recipe", path})
                    .contains("recipe.json:2: format 3 is newer"));
        start();
        m_app->addFilter("invert");
        m_app->answerFiles({path});
        m_app->trigger("saveRecipe");
        QVERIFY(m_app->waitUntil([&] {
            return m_app->messages().join(' ').contains("format 3 is newer") || readFile(path) != newer("recipe.json");
        }));
        QCOMPARE(readFile(path), newer("recipe.json"));
    }

    void newerSidecarAndPresetAreRefusedAndOutlastAnEdit()
    {
        writeFile(m_app->path(sidecarPath), newer(sidecarPath));
        writeFile(m_app->path(presetPath), newer("preset.json"));
        start();
        QVERIFY(m_app->waitForMessage("open").contains("format 3 is newer"));
        QVERIFY(m_app->waitForMessage("presets").contains("format 3 is newer"));
        m_app->trigger("sidecars");
        m_app->addFilter("invert");
        m_app->answerText("Old print");
        m_app->trigger("savePreset");
        QVERIFY(m_app->waitUntilSaved() && m_app->quit());
        QCOMPARE(readFile(m_app->path(sidecarPath)), newer(sidecarPath));
        QCOMPARE(readFile(m_app->path(presetPath)), newer("preset.json"));
    }

    void newerSettingsAreRefusedAndNotSavedOver()
    {
        const QByteArray content = "[General]\nformat=2\n\n" + readFile(fixture("settings.ini"));
        writeFile(m_app->path(settingsPath), content);
        start();
        QVERIFY(m_app->waitForMessage("settings").contains("format 2 is newer"));
        m_app->trigger("lightTheme");
        QVERIFY(m_app->quit());
        QCOMPARE(readFile(m_app->path(settingsPath)), content);
    }

    void settingsThatAreNotKnownAreKept()
    {
        writeFile(m_app->path(settingsPath), readFile(fixture("settings.ini")) + "\n[novel]\nanswer=42\n");
        start();
        m_app->trigger("lightTheme");
        QVERIFY(m_app->quit());
        const QByteArray saved = readFile(m_app->path(settingsPath));
        QVERIFY2(saved.contains("theme=dark") && saved.contains("answer=42"), saved);
    }

    void newerBundleIsRefusedAndTheInstalledOneStays()
    {
        QCOMPARE(refusal({"plugin", "install", fixture("ripple.pkf")}), "");
        const QString said = refusal({"plugin", "install", sourcePath("tests/compatibility/newer.pkf")});
        QVERIFY2(said.contains("format 2 is newer"), qPrintable(said));
        QCOMPARE(refusal({"apply", "photo.png", "-o", "out.png", "-f", "fixture.ripple"}), "");
        QVERIFY(m_app->compare(QImage(m_app->path("out.png")), expected("bundle")));
    }
};

QTEST_MAIN(CompatibilityTest)
#include "tst_compatibility.moc"
