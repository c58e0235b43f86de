// pixkiln-bench-first-start PHOTO: what the editor's first start costs, with empty caches, until every filter tile on a
// screen of 1366 × 768 has its thumbnail. It counts the processor time of all processes, beside the first use of
// invert.

#include "editor/plugins/filterlistmodel.h"
#include "support/children.h"
#include "support/rig.h"

#include <pixkiln/testkit.h>

#include <QApplication>
#include <QListView>
#include <QTest>

#include <cstdio>

using namespace pixkiln;

namespace {

double firstUseOfInvert()
{
    const QTemporaryDir caches;
    qputenv("XDG_CACHE_HOME", QFile::encodeName(caches.path()));
    Renderer renderer({.selfTest = false});
    if (!renderer.render(test::Rig().request(test::testPicture({600, 400}), {"invert"})))
        qFatal("invert cannot be rendered");
    return test::processorSeconds(renderer.workerProcessId());
}

struct Tiles {
    int shown = 0, withThumbnail = 0;
};

Tiles countTiles(const QListView &list)
{
    Tiles tiles;
    for (int row = 0; row < list.model()->rowCount(); ++row) {
        const QModelIndex index = list.model()->index(row, 0);
        if (index.data(FilterListModel::HeadingRole).toBool()
            || !list.visualRect(index).intersects(list.viewport()->rect()))
            continue;
        ++tiles.shown;
        tiles.withThumbnail += !index.data(Qt::DecorationRole).value<QImage>().isNull();
    }
    return tiles;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): ending the benchmark is the right answer to one
int main(int argc, char **argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (QApplication::arguments().size() != 2)
        qFatal("usage: pixkiln-bench-first-start PHOTO");
    const double unit = firstUseOfInvert(), start = test::processorSeconds(QApplication::applicationPid());
    const auto report = [&](const QString &what) {
        const double seconds = test::processorSeconds(QApplication::applicationPid()) - start;
        std::printf("%s: %.1f processor seconds, %.1f × invert\n", qPrintable(what), seconds, seconds / unit);
    };

    testkit::Driver app;
    app.setKernelCache(app.path("empty"));
    app.setThumbnails(true);
    app.start({QApplication::arguments().at(1)});
    const auto *list = qobject_cast<QListView *>(app.widget("library.list"));
    if (!list)
        qFatal("the editor did not start");
    list->window()->resize(1366, 768);
    if (!app.waitForPicture())
        qFatal("the photo cannot be rendered");
    report("The self-test and the photo");

    Tiles tiles;
    for (int round = 0; round < 2000 && (tiles.shown == 0 || tiles.withThumbnail < tiles.shown); ++round) {
        QTest::qWait(100);
        tiles = countTiles(*list);
    }
    report(QStringLiteral("With %1 of %2 thumbnails (goal: 6 ×)").arg(tiles.withThumbnail).arg(tiles.shown));
}
