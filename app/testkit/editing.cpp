// What a user does to a picture, each as the clicks and keys that it takes.

#include "testkit/driver_p.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/canvas/canvastools.h"
#include "ui/panels/steplist.h"

#include <QComboBox>

namespace pixkiln::testkit {

QString Driver::Private::ofStep(const QString &id) const
{
    require(document().currentStep() >= 0, "no step is current");
    return QStringLiteral("step%1.%2").arg(document().currentStep()).arg(id);
}

QPoint Driver::Private::onCanvas(QPointF place) const
{
    require(!document().isEmpty(), "no picture is open");
    const QRectF picture = canvas().pictureRect();
    return (picture.topLeft() + QPointF(place.x() * picture.width(), place.y() * picture.height())).toPoint();
}

bool Driver::open(const QString &path)
{
    Private &d = *m_private;
    return d.attempt("open", path, [&] {
        const QFileInfo file(path);
        d.answers.waiting.prepend(QStringList(file.absoluteFilePath()));
        trigger(file.isDir() ? "openFolder" : "open");
        d.waitUntil("the picture to be read", [&] { return !d.editor().workspace.isChanging(); });
        const QFileInfo opened(d.editor().workspace.path());
        require(QDir::cleanPath(file.absoluteFilePath()) == (file.isDir() ? opened.path() : opened.filePath()),
                d.message("open").value_or(Message{.text = "it did not open"}).text);
    });
}

bool Driver::addFilter(const QString &idOrName)
{
    Private &d = *m_private;
    return d.attempt("addFilter", idOrName, [&] {
        d.waitUntil("the picture to be read", [&] { return !d.editor().workspace.isChanging(); });
        if (d.document().isEmpty())
            throw Failure{d.awaitPicture()};
        press("Ctrl+K");
        require(d.find("library.search").hasFocus(), "the search field does not take the focus");
        type(idOrName);

        const QAbstractItemModel &results = *d.find<QAbstractItemView>("library.list").model();
        const auto search = [&](int role, const QString &text) {
            return results.match(results.index(0, 0), role, text, 1, Qt::MatchFixedString);
        };
        const QModelIndexList found =
            search(FilterListModel::KeyRole, "filter/" + idOrName) + search(Qt::DisplayRole, idOrName);
        if (found.isEmpty()) {
            press("Esc");
            QStringList reasons{"no filter, look or preset has that id or name"};
            for (const Error &problem : d.editor().workspace.plugins()->problems())
                reasons.append("not loaded: " + problem.message);
            throw Failure{reasons.join(u'\n')};
        }
        for (int row = found.first().row(); row > 0; --row)
            press("Down");
        const int before = d.document().stepCount();
        press("Return");
        require(d.document().stepCount() > before, "no step was added. " + messages().join(u' '));
    });
}

bool Driver::selectStep(int step)
{
    return m_private->attempt("selectStep", QString::number(step), [&] { clickRow("steps.list", step); });
}

bool Driver::setStepEnabled(int step, bool enabled)
{
    Private &d = *m_private;
    return d.attempt("setStepEnabled", QString::number(step), [&] {
        auto &list = d.find<StepList>("steps.list");
        showRow(list, step);
        if (enabled != (d.document().step(step).enabled && !d.document().problem(step)))
            d.drag(*list.viewport(), {list.switchRect(step).center()});
    });
}

bool Driver::moveStep(int from, int to)
{
    Private &d = *m_private;
    return d.attempt("moveStep", QStringLiteral("%1, %2").arg(from).arg(to), [&] {
        auto &list = d.find<StepList>("steps.list");
        showRow(list, to);
        // One row at a time if the two are not in view together, since a drag beyond the list's end scrolls it.
        for (int at = from, next = 0; at != to; at = next) {
            const QRect start = showRow(list, at);
            const auto rectOf = [&](int row) { return list.visualRect(list.model()->index(row, 0)); };
            const int direction = to > at ? 1 : -1;
            next = list.viewport()->rect().contains(rectOf(to)) ? to : at + direction;
            showRow(list, next);
            d.drag(*list.viewport(),
                   {rectOf(at).center(), rectOf(next).center() + QPoint(0, direction * start.height() / 3)});
            require(d.document().currentStep() == next, "the step did not move");
        }
    });
}

bool Driver::pickColor(const QString &id, QPointF place)
{
    Private &d = *m_private;
    return d.attempt("pickColor", id, [&] {
        click(d.ofStep(id + ".eyedropper"));
        dragOnPicture({place});
        d.waitUntil("the color", [&] { return d.canvas().tools()->mode() != CanvasTools::Mode::Eyedropper; });
    });
}

bool Driver::addMask(const QString &shape)
{
    return m_private->attempt("addMask", shape, [&] {
        click(m_private->ofStep("mask.add"));
        trigger(m_private->ofStep("mask.add." + shape));
    });
}

bool Driver::dragOnPicture(const QList<QPointF> &places, Qt::KeyboardModifiers modifiers)
{
    Private &d = *m_private;
    return d.attempt("dragOnPicture", {}, [&] {
        d.awaitPicture();
        QList<QPoint> points;
        for (const QPointF &place : places)
            points.append(d.onCanvas(place));
        d.drag(d.canvas(), points, modifiers);
    });
}

bool Driver::dragHandle(const QString &id, QPointF place)
{
    Private &d = *m_private;
    return d.attempt("dragHandle", id, [&] {
        d.awaitPicture();
        const QMap<QString, QPointF> handles = d.canvas().handles();
        require(handles.contains(id), "no such handle shows; these do: " + handles.keys().join(", "));
        d.drag(d.canvas(), {handles.value(id).toPoint(), d.onCanvas(place)});
    });
}

bool Driver::dragSplit(double fraction)
{
    return m_private->attempt("dragSplit", {}, [&] { dragHandle("canvas.split", {fraction, fraction}); });
}

bool Driver::undo()
{
    return m_private->attempt("undo", {}, [&] { click("toolBar.undo"); });
}

bool Driver::redo()
{
    return m_private->attempt("redo", {}, [&] { click("toolBar.redo"); });
}

bool Driver::chooseDevice(const QString &device)
{
    Private &d = *m_private;
    return d.attempt("chooseDevice", device, [&] {
        const Previewer &previewer = d.editor().previewer;
        const Result<DeviceInfo> chosen = pixkiln::chooseDevice(d.awaitDevices(), device);
        if (!chosen)
            throw Failure{chosen.error().message};
        if (!isShown("device.choice"))
            click("status.device");

        bool opened = false;
        const QObject listener;
        QObject::connect(&previewer, &Previewer::devicesChanged, &listener, [&] { opened = true; });
        const QString before = d.editor().workspace.device();
        auto &box = d.find<QComboBox>("device.choice");
        d.chooseIndex(box,
                      device.isEmpty() ? 0 : box.findText(QString::number(chosen->index) + u':', Qt::MatchStartsWith));
        d.waitUntil("the device to open", [&] { return opened || d.editor().workspace.device() == before; });
    });
}

bool Driver::installBundle(const QString &path)
{
    Private &d = *m_private;
    return d.attempt("installBundle", path, [&] {
        const QVariantList others = std::exchange(d.answers.waiting, {QStringList(path), true});
        trigger("installPlugin");
        d.answers.waiting = others;
        const std::optional<Message> news = d.message("install");
        require(news && news->level != Message::Level::Error, news ? news->text : "it was not installed");
    });
}

bool Driver::exportPicture(const QString &path)
{
    Private &d = *m_private;
    return d.attempt("exportPicture", path, [&] {
        const QFileInfo file(path);
        const Result<FileFormat> format = formatForSuffix(file.suffix());
        if (!format)
            throw Failure{format.error().message};
        d.editor().exported.reset();
        click("toolBar.export");
        d.chooseIndex(d.find<QComboBox>("export.scope"), 0);
        enter("export.folder", file.absolutePath());
        enter("export.name", file.fileName());
        click("export.accept");
        if (isShown("export"))
            click("export.cancel");
        const QString written = waitForExport().value(0);
        require(QFileInfo(written) == QFileInfo(path), "the file was named " + written);
    });
}

} // namespace pixkiln::testkit
