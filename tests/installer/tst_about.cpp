#include "about/dependencies.h"
#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QTest>

using namespace pixkiln;

class AboutTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aboutGivesTheVersionAndEachLibraryWithItsLicense()
    {
        testkit::Driver app;
        app.start();
        app.trigger("about");
        QCOMPARE(app.text("about.version"), "Pixkiln " PIXKILN_VERSION);
        const QStringList rows = app.text("about.libraries").split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), dependencies().size());
        QCOMPARE(rows.first(), QString("Qt\t%1\tLGPL-3.0-only").arg(qVersion()));
        for (const QString &row : rows)
            QVERIFY2(row.contains(QRegularExpression(R"(^.+\t\d{1,2}(\.\d{1,2})+\t.+$)")), qPrintable(row));
    }

    void diagnosticsDescribeTheSetupAndNameNoFile()
    {
        testkit::Driver app;
        app.addPluginFolder(test::sourcePath("resources/templates/point"));
        QImage picture(64, 48, QImage::Format_RGB32);
        picture.fill(Qt::gray);
        QVERIFY(picture.save(app.path("private.png")));
        app.start({app.path("private.png")});
        app.addFilter("invert");
        app.waitForPicture();
        app.trigger("copyDiagnostics");

        const QString report = QGuiApplication::clipboard()->text();
        QCOMPARE(app.text("textDialog.text"), report);
        for (const char *part :
             {PIXKILN_VERSION, "in use", "template.point 1.0.0", "64 x 48, 8 bits", "invert 1.0.0", "libvips"})
            QVERIFY2(report.contains(part), qPrintable(part + (" is not in\n" + report)));
        for (const QString &secret : {QString("private"), app.path(), test::sourcePath("resources")})
            QVERIFY2(!report.contains(secret), qPrintable(report));
    }
};

QTEST_MAIN(AboutTest)
#include "tst_about.moc"
