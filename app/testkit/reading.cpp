// What the window shows and holds.

#include "testkit/driver_p.h"

#include "color/qimagebridge.h"
#include "core/recipe/recipejson.h"
#include "ui/panels/messagebar.h"

#include <QAbstractItemView>
#include <QJsonDocument>
#include <QPainter>

namespace pixkiln::testkit {

namespace {

void appendRows(const QAbstractItemModel &model, const QModelIndex &parent, int columns, QStringList &lines)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        QStringList cells;
        for (int column = 0; column < columns; ++column)
            cells.append(model.index(row, column, parent).data().toString());
        lines.append(cells.join(u'\t'));
        appendRows(model, model.index(row, 0, parent), columns, lines);
    }
}

} // namespace

QImage Driver::Private::screenshot() const
{
    MainWindow &window = editor().window;
    QImage picture = window.grab().toImage();
    QWidgetList over = window.findChildren<QWidget *>();
    over.removeIf([](const QWidget *widget) { return !widget->isWindow() || !widget->isVisible(); });
    std::stable_partition(over.begin(), over.end(),
                          [](const QWidget *widget) { return widget->windowType() != Qt::Popup; });
    QPainter painter(&picture);
    for (QWidget *widget : std::as_const(over))
        painter.drawPixmap(window.mapFromGlobal(widget->mapToGlobal(QPoint())), widget->grab());
    painter.end();
    return picture;
}

QImage Driver::result(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "result", {}, [&] {
        const QString problem = d.awaitPicture();
        require(problem.isEmpty() || (problem == d.expectedProblem && !d.document().isEmpty()), problem);
        std::optional<Renderer> &slot = d.editor().renderer;
        Renderer &renderer = slot ? *slot : slot.emplace();
        renderer.setDevice(d.editor().workspace.device());
        const Result<Rendering> rendering = renderer.render(d.document().request());
        if (!rendering)
            throw Failure{rendering.error().message};
        return toQImage(rendering->image).copy();
    });
}

QImage Driver::screenshot(Caller caller)
{
    return m_private->attempt(caller, "screenshot", {}, [&] {
        settle();
        return m_private->screenshot();
    });
}

QList<Timing> Driver::timings(Caller caller)
{
    return m_private->attempt(caller, "timings", {}, [&] {
        QList<Timing> listed;
        for (const pixkiln::Timing &timing : summarized(m_private->editor().timings))
            listed.append({categoryName(timing.category), timing.name, double(timing.durationNs) / 1e6,
                           stepIndexes(m_private->document().recipe(), timing.steps)});
        return listed;
    });
}

QStringList Driver::messages(Caller caller)
{
    return m_private->attempt(caller, "messages", {}, [&] {
        QStringList texts;
        for (const Message &shown : m_private->editor().window.messages()->messages())
            texts.append(shown.text);
        return texts;
    });
}

QString Driver::message(const QString &topic, Caller caller)
{
    return m_private->attempt(caller, "message", topic,
                              [&] { return m_private->message(topic).value_or(Message()).text; });
}

QString Driver::openFile(Caller caller)
{
    return m_private->attempt(caller, "openFile", {}, [&] { return m_private->editor().workspace.path(); });
}

QJsonObject Driver::recipe(Caller caller)
{
    return m_private->attempt(caller, "recipe", {}, [&] {
        return QJsonDocument::fromJson(recipeText(m_private->document().recipe())).object();
    });
}

QStringList Driver::stepNames(Caller caller)
{
    return m_private->attempt(caller, "stepNames", {}, [&] {
        QStringList names;
        for (const Step *step : allSteps(m_private->document().recipe()))
            names.append(m_private->document().stepName(step->id));
        return names;
    });
}

QStringList Driver::stepIds(Caller caller)
{
    return m_private->attempt(caller, "stepIds", {}, [&] {
        QStringList ids;
        for (const Step *step : allSteps(m_private->document().recipe()))
            ids.append(step->id.text());
        return ids;
    });
}

int Driver::currentStep(Caller caller)
{
    int step = -1;
    m_private->attempt(caller, "currentStep", {},
                       [&] { step = stepIndex(m_private->document().recipe(), m_private->document().currentStep()); });
    return step;
}

QStringList Driver::devices(Caller caller)
{
    return m_private->attempt(caller, "devices", {}, [&] {
        QStringList names;
        for (const DeviceInfo &device : m_private->awaitDevices()) {
            if (device.rejection.isEmpty())
                names.append(device.name);
        }
        return names;
    });
}

int Driver::findRow(const QString &name, const QString &text, Caller caller)
{
    int row = -1;
    m_private->attempt(caller, "findRow", name, [&] {
        const QAbstractItemModel &model = *m_private->find<QAbstractItemView>(name).model();
        const QModelIndexList found = model.match(model.index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly);
        row = name == u"steps.list" ? int(stepNames().indexOf(text)) : found.value(0).row();
        require(row >= 0, "it has no row " + text);
    });
    return row;
}

QString Driver::text(const QString &name, Caller caller)
{
    return m_private->attempt(caller, "text", name, [&] {
        const QWidget &control = m_private->find(name);
        if (const auto *list = qobject_cast<const QAbstractItemView *>(&control)) {
            QStringList lines;
            appendRows(*list->model(), {}, list->model()->columnCount(), lines);
            return lines.join(u'\n');
        }
        for (const char *property : {"text", "currentText", "plainText"}) {
            if (const QVariant shown = control.property(property); shown.isValid())
                return shown.toString();
        }
        return control.accessibleName();
    });
}

bool Driver::isShown(const QString &name, Caller caller)
{
    return m_private->attempt(caller, "isShown", name, [&] { return m_private->findShown(name) != nullptr; });
}

bool Driver::isEnabled(const QString &name, Caller caller)
{
    return m_private->attempt(caller, "isEnabled", name,
                              [&] { return m_private->findControlOrAction(name).property("enabled").toBool(); });
}

bool Driver::isChecked(const QString &name, Caller caller)
{
    return m_private->attempt(caller, "isChecked", name, [&] {
        const QObject &found = m_private->findControlOrAction(name);
        require(found.property("checkable").toBool(), "it cannot be checked");
        return found.property("checked").toBool();
    });
}

QWidget *Driver::widget(const QString &name, Caller caller)
{
    return m_private->attempt(caller, "widget", name, [&] { return &m_private->find(name); });
}

} // namespace pixkiln::testkit
