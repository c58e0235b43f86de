// Works the plugin in Pixkiln's real window. Run ci.sh. pixkiln/testkit.h describes each call of the driver.

#include <pixkiln/testkit.h>

#include <QTest>

using pixkiln::testkit::Driver;

namespace {

const char *const plugin = "@ID@";

/// Colors that run from side to side, under a checkerboard.
QImage photo()
{
    QImage picture(320, 240, QImage::Format_RGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            picture.setPixel(x, y, qRgb(40 + x / 2, 40 + y / 2, (x / 20 + y / 20) % 2 ? 200 : 60));
    return picture;
}

/// Opens the photo, and adds the plugin as its only step.
bool start(Driver &app)
{
    app.addPluginFolder(PLUGIN_FOLDER);
    return photo().save(app.path("photo.png")) && app.start({app.path("photo.png")}) && app.addFilter(plugin);
}

} // namespace

class PluginTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void changesThePictureUntilUndone()
    {
        Driver app;
        QVERIFY(start(app));
        const QImage filtered = app.result();
        app.undo();
        app.compare(app.result(), photo(), 0);
        QVERIFY(filtered != app.result());
    }

    void followsItsControl()
    {
        Driver app;
        QVERIFY(start(app));
        const QImage before = app.result();
        app.setParameter("@PARAMETER@", LEAST_VALUE);
        QVERIFY(app.result() != before);
    }

    void exportsWhatItShows()
    {
        Driver app;
        QVERIFY(start(app));
        app.exportPicture(app.path("out.png"));
        app.compare(QImage(app.path("out.png")), app.result());
    }
};

QTEST_MAIN(PluginTest)
#include "tst_plugin.moc"
