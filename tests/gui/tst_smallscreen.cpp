// A screen of 1600 × 1000 at scale 2 leaves the window 800 × 500 points, less its title bar. Every part of the editor
// must fit there, without labels cut short.

#include "gui/fixtures.h"

#include <QApplication>
#include <QDialog>
#include <QToolButton>

using namespace pixkiln;

namespace {

constexpr QSize room(792, 464);

/// Empty if `window` fits, and each of its buttons has the width that it wants.
QString complaintAbout(QWidget *window)
{
    const QSize least = window->minimumSizeHint().expandedTo(window->size());
    if (least.boundedTo(room) != least)
        return QString("%1 needs %2 × %3").arg(window->objectName()).arg(least.width()).arg(least.height());
    for (const QToolButton *button : window->findChildren<QToolButton *>()) {
        const bool hasLabel = button->toolButtonStyle() != Qt::ToolButtonIconOnly;
        if (button->isVisible() && hasLabel && button->width() < button->sizeHint().width())
            return QString("the label of %1 is cut short").arg(button->objectName());
    }
    return {};
}

} // namespace

class SmallScreenTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void windowFits_data()
    {
        QTest::addColumn<QString>("action");
        for (const char *action :
             {"zoomToFit", "crop", "straighten", "viewSideBySide", "devicePanel", "brush", "editPlugin"})
            QTest::newRow(action) << action;
    }

    void windowFits()
    {
        QFETCH(QString, action);
        testkit::Driver app;
        app.setWindowSize(room);
        test::writePhoto(app.path("other.png"));
        app.start({test::writePhoto(app.path("photo.png"))});
        app.addFilter("vignette");
        action == "brush" ? app.addMask(action) : app.trigger(action);
        app.waitForPicture();
        QTRY_COMPARE_WITH_TIMEOUT(complaintAbout(app.widget("window")), "", test::patienceMs);
        QVERIFY(app.isShown("toolBar.zoomToActualSize"));
        QVERIFY(app.isShown("toolOptions") || !QStringList({"crop", "straighten", "brush"}).contains(action));
        if (app.isShown("toolOptions"))
            QTRY_VERIFY_WITH_TIMEOUT(app.widget("toolOptions")->width()
                                         >= app.widget("toolOptions")->minimumSizeHint().width(),
                                     test::patienceMs);
    }

    void dialogFits_data()
    {
        QTest::addColumn<QString>("action");
        for (const char *action : {"export", "new", "listPlugins", "newPlugin", "shortcuts", "manual", "about"})
            QTest::newRow(action) << action;
    }

    void dialogFits()
    {
        QFETCH(QString, action);
        testkit::Driver app;
        app.setWindowSize(room);
        app.start({test::writePhoto(app.path("photo.png"))});
        app.trigger(action);
        const QList<QDialog *> dialogs = app.widget("window")->findChildren<QDialog *>();
        const auto shown = std::ranges::find_if(dialogs, &QDialog::isVisible);
        QVERIFY(shown != dialogs.end());
        (*shown)->resize(room);
        QTRY_COMPARE_WITH_TIMEOUT(complaintAbout(*shown), "", test::patienceMs);
    }

    void labelsReturnWithTheRoom()
    {
        testkit::Driver app;
        app.setWindowSize(room);
        app.start();
        const auto *button = qobject_cast<QToolButton *>(app.widget("toolBar.viewDifference"));
        QVERIFY(button);
        QTRY_COMPARE_WITH_TIMEOUT(button->toolButtonStyle(), Qt::ToolButtonIconOnly, test::patienceMs);
        app.widget("window")->resize(1400, 800);
        QTRY_COMPARE_WITH_TIMEOUT(button->toolButtonStyle(), Qt::ToolButtonTextBesideIcon, test::patienceMs);
    }
};

QTEST_MAIN(SmallScreenTest)
#include "tst_smallscreen.moc"
