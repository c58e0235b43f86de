// The driver's editing actions, each performed with the clicks and keys that a user would use.

#include "testkit/driver_p.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/canvas/canvastools.h"
#include "ui/panels/steplist.h"

#include <QApplication>
#include <QComboBox>
#include <QTest>

namespace pixkiln::testkit {

QString Driver::Private::ofStep(const QString &id) const
{
    require(bool(document().currentStep()), "no step is current");
    return QStringLiteral("step%1.%2").arg(stepIndex(document().recipe(), document().currentStep())).arg(id);
}

StepId Driver::Private::stepAt(int index) const
{
    const StepId id = pixkiln::stepAt(document().recipe(), index);
    require(bool(id), QStringLiteral("steps.list has no row %1").arg(index));
    return id;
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
        const qsizetype before = d.document().recipe().steps.size();
        press("Shift+Return");
        require(d.document().recipe().steps.size() > before, "no step was added. " + messages().join(u' '));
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
        d.showRow(list, step);
        if (const StepId id = d.stepAt(step); enabled != d.document().isOn(id))
            d.drag(*list.viewport(), {list.switchRect(list.indexOf(id)).center()});
    });
}

void Driver::Private::dragStep(int step, int target, double down)
{
    auto &list = find<StepList>("steps.list");
    const StepId id = stepAt(step);
    const QModelIndex to = list.indexOf(stepAt(target));
    showRow(list, target);
    const QPoint start = showRow(list, step).center();
    // Scroll the list while the button is held, as a user would with the wheel.
    QWindow *window = list.window()->windowHandle();
    const auto inWindow = [&](QPoint point) { return list.viewport()->mapTo(list.window(), point); };
    QTest::mousePress(window, Qt::LeftButton, {}, inWindow(start));
    QTest::mouseMove(window, inWindow(start + QPoint(2 * QApplication::startDragDistance(), 0)));
    settle();
    list.scrollTo(to);
    const QRect row = list.visualRect(to);
    const QPoint end(start.x(), row.top() + qRound(down * row.height()));
    QTest::mouseMove(window, inWindow(end));
    QTest::mouseRelease(window, Qt::LeftButton, {}, inWindow(end));
    settle();
    require(document().currentStep() == id, "the step did not move");
}

bool Driver::moveStep(int from, int to)
{
    Private &d = *m_private;
    return d.attempt("moveStep", QStringLiteral("%1, %2").arg(from).arg(to), [&] {
        const StepId id = d.stepAt(from), target = d.stepAt(to);
        if (from == to)
            return;
        require(std::ranges::count(pathTo(d.document().recipe(), target), id, &Step::id) == 0,
                "a group cannot move into itself");
        // Dropping just below an open group's row would move the step into the group, so close it first.
        if (to > from && d.document().step(target).isGroup())
            setGroupOpen(to, false);
        d.dragStep(from, to, to > from ? 0.85 : 0.15);
        const StepPlace moved = placeOf(d.document().recipe(), id), beside = placeOf(d.document().recipe(), target);
        require(moved == StepPlace{beside.group, beside.index + (to > from ? 1 : -1)}, "the step did not move");
    });
}

bool Driver::moveStepInto(int step, int group)
{
    Private &d = *m_private;
    return d.attempt("moveStepInto", QStringLiteral("%1, %2").arg(step).arg(group), [&] {
        const StepId id = d.stepAt(step), target = d.stepAt(group);
        require(d.document().step(target).isGroup(), "that step is not a group");
        d.dragStep(step, group, 0.5);
        require(placeOf(d.document().recipe(), id).group == target, "the step did not move");
    });
}

bool Driver::groupSteps(const QList<int> &steps)
{
    return m_private->attempt("groupSteps", {}, [&] {
        require(!steps.isEmpty(), "there are no steps to group");
        for (const int step : steps)
            clickRow("steps.list", step, step == steps.first() ? Qt::NoModifier : Qt::ControlModifier);
        click("steps.groupSteps");
    });
}

bool Driver::setGroupOpen(int group, bool open)
{
    Private &d = *m_private;
    return d.attempt("setGroupOpen", QString::number(group), [&] {
        auto &list = d.find<StepList>("steps.list");
        require(d.document().step(d.stepAt(group)).isGroup(), "that step is not a group");
        d.showRow(list, group);
        if (const QModelIndex index = list.indexOf(d.stepAt(group)); list.isExpanded(index) != open)
            d.drag(*list.viewport(), {list.arrowRect(index).center()});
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
