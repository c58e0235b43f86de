// What the window shows and holds, and comparing pictures.

#include "testkit/driver_p.h"

#include "color/qimagebridge.h"
#include "core/recipe/recipejson.h"
#include "ui/panels/messagebar.h"

#include <QAbstractItemView>
#include <QJsonDocument>
#include <QPainter>
#include <QTest>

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

struct Difference {
    int most = 0;
    QPoint where;
    qint64 beyond = 0; ///< The number of pixels that differ by more than the tolerance.
    /// Those pixels in red, brighter for larger differences, over a dim gray copy of the expected picture.
    QImage picture;
};

Difference differenceOf(const QImage &actual, const QImage &expected, int tolerance)
{
    const QImage one = actual.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QImage other = expected.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    Difference found{.picture = QImage(one.size().expandedTo(other.size()), QImage::Format_RGB32)};
    found.picture.fill(Qt::red);
    const QSize shared = one.size().boundedTo(other.size());
    for (int y = 0; y < shared.height(); ++y) {
        const auto *a = reinterpret_cast<const QRgb *>(one.scanLine(y));
        const auto *b = reinterpret_cast<const QRgb *>(other.scanLine(y));
        auto *shown = reinterpret_cast<QRgb *>(found.picture.scanLine(y));
        for (int x = 0; x < shared.width(); ++x) {
            int levels = 0;
            for (const int shift : {0, 8, 16, 24})
                levels = std::max(levels, std::abs(int(a[x] >> shift & 255) - int(b[x] >> shift & 255)));
            if (levels > found.most) {
                found.most = levels;
                found.where = {x, y};
            }
            found.beyond += levels > tolerance;
            const int dim = qGray(b[x]) / 4;
            shown[x] = levels > tolerance ? qRgb(std::min(160 + levels, 255), 0, 0) : qRgb(dim, dim, dim);
        }
    }
    return found;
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

QImage Driver::result()
{
    Private &d = *m_private;
    return d.attempt("result", {}, [&] {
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

QImage Driver::canvas()
{
    return m_private->attempt("canvas", {}, [&] { return m_private->find("canvas").grab().toImage(); });
}

QColor Driver::colorAt(QPointF place)
{
    return m_private->attempt("colorAt", {}, [&] {
        QWidget &shown = m_private->find("canvas");
        const QPoint point = m_private->onCanvas(place);
        require(shown.rect().contains(point), "that place is out of view");
        return shown.grab({point, QSize(1, 1)}).toImage().pixelColor(0, 0);
    });
}

QImage Driver::screenshot()
{
    return m_private->attempt("screenshot", {}, [&] {
        settle();
        return m_private->screenshot();
    });
}

QList<Timing> Driver::timings()
{
    return m_private->attempt("timings", {}, [&] {
        QList<Timing> listed;
        for (const pixkiln::Timing &timing : summarized(m_private->editor().timings))
            listed.append({categoryName(timing.category), timing.name, double(timing.durationNs) / 1e6,
                           stepIndexes(m_private->document().recipe(), timing.steps)});
        return listed;
    });
}

QStringList Driver::messages()
{
    return m_private->attempt("messages", {}, [&] {
        QStringList texts;
        for (const Message &shown : m_private->editor().window.messages()->messages())
            texts.append(shown.text);
        return texts;
    });
}

QString Driver::message(const QString &topic)
{
    return m_private->attempt("message", topic, [&] { return m_private->message(topic).value_or(Message()).text; });
}

QString Driver::openFile()
{
    return m_private->attempt("openFile", {}, [&] { return m_private->editor().workspace.path(); });
}

QJsonObject Driver::recipe()
{
    return m_private->attempt(
        "recipe", {}, [&] { return QJsonDocument::fromJson(recipeText(m_private->document().recipe())).object(); });
}

QStringList Driver::stepNames()
{
    return m_private->attempt("stepNames", {}, [&] {
        QStringList names;
        for (const Step *step : allSteps(m_private->document().recipe()))
            names.append(m_private->document().stepName(step->id));
        return names;
    });
}

QStringList Driver::stepIds()
{
    return m_private->attempt("stepIds", {}, [&] {
        QStringList ids;
        for (const Step *step : allSteps(m_private->document().recipe()))
            ids.append(step->id.text());
        return ids;
    });
}

int Driver::currentStep()
{
    int step = -1;
    m_private->attempt("currentStep", {},
                       [&] { step = stepIndex(m_private->document().recipe(), m_private->document().currentStep()); });
    return step;
}

QStringList Driver::devices()
{
    return m_private->attempt("devices", {}, [&] {
        QStringList names;
        for (const DeviceInfo &device : m_private->awaitDevices()) {
            if (device.rejection.isEmpty())
                names.append(device.name);
        }
        return names;
    });
}

int Driver::findRow(const QString &name, const QString &text)
{
    int row = -1;
    m_private->attempt("findRow", name, [&] {
        const QAbstractItemModel &model = *m_private->find<QAbstractItemView>(name).model();
        const QModelIndexList found = model.match(model.index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly);
        row = name == u"steps.list" ? int(stepNames().indexOf(text)) : found.value(0).row();
        require(row >= 0, "it has no row " + text);
    });
    return row;
}

QString Driver::text(const QString &name)
{
    return m_private->attempt("text", name, [&] {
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

bool Driver::isShown(const QString &name)
{
    return m_private->attempt("isShown", name, [&] { return m_private->findShown(name) != nullptr; });
}

bool Driver::isEnabled(const QString &name)
{
    return m_private->attempt("isEnabled", name,
                              [&] { return m_private->findControlOrAction(name).property("enabled").toBool(); });
}

bool Driver::isChecked(const QString &name)
{
    return m_private->attempt("isChecked", name, [&] {
        const QObject &found = m_private->findControlOrAction(name);
        require(found.property("checkable").toBool(), "it cannot be checked");
        return found.property("checked").toBool();
    });
}

QWidget *Driver::widget(const QString &name)
{
    return m_private->attempt("widget", name, [&] { return &m_private->find(name); });
}

bool Driver::compare(const QImage &actual, const QImage &expected, int tolerance)
{
    Private &d = *m_private;
    const bool alike = d.attempt("compare", {}, [&] {
        require(!actual.isNull(), "the actual picture is null");
        const Difference found = differenceOf(actual, expected, tolerance);
        if (actual.size() == expected.size() && found.beyond == 0)
            return;

        const auto sizeOf = [](const QImage &picture) {
            return QStringLiteral("%1 x %2").arg(picture.width()).arg(picture.height());
        };
        QStringList lines;
        if (expected.isNull()) {
            lines << "the expected picture is null; was its file found?";
        } else if (actual.size() != expected.size()) {
            lines << "the size is " + sizeOf(actual) + ", not " + sizeOf(expected);
        } else {
            lines << QStringLiteral("%1 pixels differ by more than %2; the most is %3, at %4, %5")
                         .arg(found.beyond)
                         .arg(tolerance)
                         .arg(found.most)
                         .arg(found.where.x())
                         .arg(found.where.y());
        }
        lines << d.keep(actual, "actual");
        if (!expected.isNull())
            lines << d.keep(expected, "expected") << d.keep(found.picture, "difference");
        throw Failure{lines.join("\n   ")};
    });
    // Report a success to Qt Test too, so that QEXPECT_FAIL works.
    return alike && (!QTest::currentTestFunction() || QTest::qVerify(true, "compare()", "", nullptr, 0));
}

} // namespace pixkiln::testkit
