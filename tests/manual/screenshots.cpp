// pixkiln-screenshots PHOTOS OUT [NAME...]: does the jobs of the manual in the real window, and saves its pictures in
// OUT, which is usually docs/images. PHOTOS is scikit-image's folder of sample pictures.

#include <pixkiln/testkit.h>

#include <QAbstractItemView>
#include <QApplication>
#include <QDir>
#include <QTest>

#include <cstdio>

using pixkiln::testkit::Driver;

namespace {

struct Scene {
    QString name;
    QString photo;
    std::function<void(Driver &)> work;
    QString part = "window"; ///< The control or dialog that the picture shows.
};

const QStringList photos{"astronaut.png", "brick.png", "camera.png", "chelsea.png",
                         "coffee.png",    "grass.png", "gravel.png", "hubble_deep_field.jpg",
                         "rocket.jpg"};

const QList<Scene> scenes{
    {"editor", "coffee.png",
     [](Driver &app) {
         app.setParameter("shadows", 0.4);
         app.setParameter("clarity", 0.3);
         app.addFilter("Teal and orange");
         app.addFilter("vignette");
         app.selectStep(0);
         app.trigger("viewSplit");
     }},
    {"adjust", "rocket.jpg",
     [](Driver &app) {
         app.setParameter("exposure", 0.8);
         app.setParameter("shadows", 0.6);
         app.setParameter("highlights", -0.4);
         app.setParameter("vibrance", 0.3);
         app.trigger("viewSplit");
     }},
    {"crop", "rocket.jpg",
     [](Driver &app) {
         app.trigger("crop");
         app.dragHandle("topLeft", {0.17, 0.12});
         app.dragHandle("right", {0.84, 0.56});
     }},
    {"remove", "rocket.jpg",
     [](Driver &app) {
         app.trigger("removeObject");
         app.enter("toolOptions.size.value", "9");
         app.dragOnPicture({{0.315, 0.3}, {0.305, 0.55}, {0.29, 0.8}});
         app.click("toolOptions.done");
         app.trigger("viewSideBySide");
     }},
    {"background", "coffee.png",
     [](Driver &app) {
         app.trigger("mask.object");
         app.dragOnPicture({{0.11, 0.02}, {0.82, 0.99}});
         app.trigger("blurBackground");
     }},
    {"steps", "rocket.jpg",
     [](Driver &app) {
         app.addFilter("exposure");
         app.setParameter("stops", 1.2);
         app.addMask("gradient");
         app.dragOnPicture({{0.5, 0.95}, {0.5, 0.5}});
     }},
    {"group", "chelsea.png",
     [](Driver &app) {
         app.addFilter("Noir");
         app.setGroupOpen(0, true);
         app.trigger("viewSplit");
     }},
    {"text", "rocket.jpg",
     [](Driver &app) {
         app.trigger("addText");
         app.type("Cape Canaveral");
         app.press("Esc");
         app.setParameter("layer.size", 0.09);
         app.dragOnPicture({{0.5, 0.88}, {0.5, 0.14}});
     }},
    {"browse", "astronaut.png",
     [](Driver &app) {
         app.trigger("browse");
         for (const auto &[photo, stars] :
              {std::pair("chelsea.png", "stars5"), {"rocket.jpg", "stars4"}, {"coffee.png", "stars3"}}) {
             app.clickPhoto(photo);
             app.trigger(stars);
             app.trigger("pick");
         }
         app.clickPhoto("gravel.png");
         app.trigger("reject");
         app.clickPhoto("chelsea.png");
         // It would show the folders of whoever runs this.
         if (QWidget *folders = app.widget("browse.folders"))
             folders->hide();
     }},
    {"export", "coffee.png",
     [](Driver &app) {
         app.trigger("lightTheme");
         app.trigger("export");
         app.choose("export.preset", "Web");
         app.enter("export.folder", "/Pictures/Holiday/Web");
     },
     "export"},
    {"profile", "coffee.png",
     [](Driver &app) {
         app.trigger("devicePanel");
         app.addFilter("unsharp-mask");
         app.addFilter("vignette");
         app.selectStep(0);
         for (const double amount : {0.9, 1.0, 1.1, 1.2})
             app.setParameter("amount", amount);
     },
     "deviceDock"},
    {"workshop", "coffee.png", [](Driver &app) {
         app.trigger("newPlugin");
         app.enter("newPlugin.name", "Warm tint");
         app.click("newPlugin.accept");
     }}};

/// Waits until the first tiles of the filter list, if that shows, have their thumbnails.
void waitForThumbnails(Driver &app)
{
    if (!app.isShown("library.list"))
        return;
    const auto *list = qobject_cast<QAbstractItemView *>(app.widget("library.list"));
    const auto isReady = [&](int row) {
        const QModelIndex index = list->model()->index(row, 0);
        return !index.flags().testFlag(Qt::ItemIsEnabled) || !list->visualRect(index).intersects(list->rect())
               || !index.data(Qt::DecorationRole).value<QImage>().isNull();
    };
    for (int row = 0; row < list->model()->rowCount(); ++row)
        app.waitUntil([&] { return isReady(row); });
}

bool shoot(const Scene &scene, const QDir &originals, const QDir &out)
{
    Driver app;
    QString folder;
    for (const QString &photo : photos)
        folder = QFileInfo(app.copyIn(originals.filePath(photo))).path();
    app.setThumbnails(true);
    app.setAutoWait(true);
    app.start({folder + '/' + scene.photo});
    scene.work(app);
    waitForThumbnails(app);
    // The thumbnails follow an edit after a pause.
    QTest::qWait(4000);
    QWidget *part = app.widget(scene.part);
    return part
           && part->grab().save(out.filePath(scene.name + (scene.part == "window" ? ".jpg" : ".png")), nullptr,
                                scene.part == "window" ? 88 : -1);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): ending the program is the right answer to one
int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() < 3)
        qFatal("usage: pixkiln-screenshots PHOTOS OUT [NAME...]");
    int failures = 0;
    for (const Scene &scene : scenes) {
        if ((arguments.size() == 3 || arguments.mid(3).contains(scene.name))
            && !shoot(scene, arguments[1], arguments[2])) {
            std::fprintf(stderr, "%s was not saved\n", qPrintable(scene.name));
            ++failures;
        }
    }
    return failures > 0;
}
