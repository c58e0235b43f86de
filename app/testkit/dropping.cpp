// Dropping files on the window.

#include "testkit/driver_p.h"

#include <QDropEvent>
#include <QMimeData>
#include <QWindow>

namespace pixkiln::testkit {

namespace {

/// Drags files into `window`, and lets them go at the place that `where` then gives.
void dropFiles(const QWidget &window, const QStringList &paths, const std::function<QPoint()> &where)
{
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls.append(QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()));
    QMimeData data;
    data.setUrls(urls);
    // Drag events take whole coordinates until Qt 6.12, which deprecates those.
    using Place = std::conditional_t<(QT_VERSION < QT_VERSION_CHECK(6, 12, 0)), QPoint, QPointF>;
    QDragEnterEvent enter(Place(window.rect().center()), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    require(enter.isAccepted(), "the window does not take it");
    QDropEvent release(where(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &release);
    settle();
}

} // namespace

bool Driver::drop(const QStringList &paths, Caller caller)
{
    return m_private->attempt(caller, "drop", paths.join(", "), [&] {
        const MainWindow &window = m_private->editor().window;
        dropFiles(window, paths, [&] { return window.centralWidget()->geometry().center(); });
    });
}

bool Driver::dropAsLayer(const QString &path, Caller caller)
{
    return m_private->attempt(caller, "dropAsLayer", path, [&] {
        const MainWindow &window = m_private->editor().window;
        dropFiles(window, {path}, [&] {
            const auto &target = m_private->find<QWidget>("canvas.layerTarget");
            return target.mapTo(&window, target.rect().center());
        });
        m_private->awaitPicture();
    });
}

} // namespace pixkiln::testkit
