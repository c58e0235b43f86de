// The driver's editing actions, each performed with the clicks and keys that a user would use.

#include "testkit/driver_p.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/panels/steplist.h"

#include <QApplication>
#include <QComboBox>

namespace pixkiln::testkit {

QString Driver::Private::ofStep(const QString &id) const
{
    if (!document().currentStep()) {
        require(findShown("newStep." + id.section(u'.', 0, 0)), "no step is current");
        return "newStep." + id;
    }
    return QStringLiteral("step%1.%2").arg(stepIndex(document().recipe(), document().currentStep())).arg(id);
}

StepId Driver::Private::stepAt(int index) const
{
    const StepId id = pixkiln::stepAt(document().recipe(), index);
    require(bool(id), QStringLiteral("steps.list has no row %1").arg(index));
    return id;
}

bool Driver::open(const QString &path, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "open", path, [&] {
        const QFileInfo file(path);
        d.answers.waiting.prepend({QStringList(file.absoluteFilePath()), caller});
        trigger(file.isDir() ? "openFolder" : "open");
        d.waitUntil("the picture to be read", [&] { return !d.editor().workspace.isChanging(); });
        const QFileInfo opened(d.editor().workspace.path());
        require(QDir::cleanPath(file.absoluteFilePath()) == (file.isDir() ? opened.path() : opened.filePath()),
                d.message("open").value_or(Message{.text = "it did not open"}).text);
    });
}

bool Driver::addFilter(const QString &idOrName, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "addFilter", idOrName, [&] {
        d.waitUntil("the picture to be read", [&] { return !d.editor().workspace.isChanging(); });
        if (d.document().isEmpty())
            throw Failure{d.awaitPicture()};
        press("Ctrl+K");
        require(d.find("library.search").hasFocus(), "the search field does not take the focus");
        type(idOrName);

        const QAbstractItemModel &results = *d.find<QAbstractItemView>("library.list").model();
        const auto search = [&](int role, const QString &text) {
            QModelIndexList found = results.match(results.index(0, 0), role, text, -1, Qt::MatchFixedString);
            found.removeIf([&](const QModelIndex &index) {
                return index.data(FilterListModel::KeyRole).toString().startsWith("command/");
            });
            return found;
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

bool Driver::selectStep(int step, Caller caller)
{
    return m_private->attempt(caller, "selectStep", QString::number(step), [&] { clickRow("steps.list", step); });
}

bool Driver::setStepEnabled(int step, bool enabled, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "setStepEnabled", QString::number(step), [&] {
        auto &list = d.find<StepList>("steps.list");
        d.showRow(list, step);
        if (const StepId id = d.stepAt(step); enabled != d.document().isOn(id))
            d.click(*list.viewport(), list.switchRect(list.indexOf(id)).center());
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
    reach(*list.viewport(), start);
    pointer.press(*list.viewport(), start);
    pointer.moveTo(start + QPoint(2 * QApplication::startDragDistance(), 0));
    settle();
    list.scrollTo(to);
    const QRect row = list.visualRect(to);
    pointer.moveTo(QPoint(start.x(), row.top() + qRound(down * row.height())));
    pointer.release();
    settle();
    require(document().currentStep() == id, "the step did not move");
}

bool Driver::moveStep(int from, int to, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "moveStep", QStringLiteral("%1, %2").arg(from).arg(to), [&] {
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

bool Driver::moveStepInto(int step, int group, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "moveStepInto", QStringLiteral("%1, %2").arg(step).arg(group), [&] {
        const StepId id = d.stepAt(step), target = d.stepAt(group);
        require(d.document().step(target).isGroup(), "that step is not a group");
        d.dragStep(step, group, 0.5);
        require(placeOf(d.document().recipe(), id).group == target, "the step did not move");
    });
}

bool Driver::groupSteps(const QList<int> &steps, Caller caller)
{
    return m_private->attempt(caller, "groupSteps", {}, [&] {
        require(!steps.isEmpty(), "there are no steps to group");
        for (const int step : steps)
            clickRow("steps.list", step, step == steps.first() ? Qt::NoModifier : Qt::ControlModifier);
        click("steps.groupSteps");
    });
}

bool Driver::setGroupOpen(int group, bool open, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "setGroupOpen", QString::number(group), [&] {
        auto &list = d.find<StepList>("steps.list");
        require(d.document().step(d.stepAt(group)).isGroup(), "that step is not a group");
        d.showRow(list, group);
        if (const QModelIndex index = list.indexOf(d.stepAt(group)); list.isExpanded(index) != open)
            d.click(*list.viewport(), list.arrowRect(index).center());
    });
}

bool Driver::pickColor(const QString &id, QPointF place, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "pickColor", id, [&] {
        click(d.ofStep(id + ".eyedropper"));
        dragOnPicture({place});
        d.waitUntil("the color", [&] { return d.canvas().tools()->mode() != CanvasTools::Mode::Eyedropper; });
    });
}

bool Driver::addMask(const QString &shape, Caller caller)
{
    return m_private->attempt(caller, "addMask", shape, [&] {
        click(m_private->ofStep("mask.add"));
        trigger(m_private->ofStep("mask.add." + shape));
    });
}

bool Driver::undo(Caller caller)
{
    return m_private->attempt(caller, "undo", {}, [&] { click("toolBar.undo"); });
}

bool Driver::redo(Caller caller)
{
    return m_private->attempt(caller, "redo", {}, [&] { click("toolBar.redo"); });
}

bool Driver::chooseDevice(const QString &device, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "chooseDevice", device, [&] {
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

bool Driver::installBundle(const QString &path, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "installBundle", path, [&] {
        const auto others = std::exchange(d.answers.waiting, {{QStringList(path), caller}, {true, caller}});
        trigger("installPlugin");
        d.answers.waiting = others;
        const std::optional<Message> news = d.message("install");
        require(news && news->level != Message::Level::Error, news ? news->text : "it was not installed");
    });
}

bool Driver::exportPicture(const QString &path, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "exportPicture", path, [&] {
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
