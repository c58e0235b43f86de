#include "recorder/mouserecorder.h"

#include "editor/document/stepmodel.h"
#include "testkit/copying.h"
#include "ui/browse/loupe.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/panels/steplist.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QMouseEvent>
#include <QScrollBar>
#include <QStyle>
#include <QTabBar>

namespace pixkiln::testkit {

namespace {

/// Whether the way that a drag takes matters to the tool in use, rather than only its two ends.
bool drawsFreehand(const Canvas &canvas)
{
    const CanvasTools &tools = *canvas.tools();
    if (tools.mode() == CanvasTools::Mode::Annotate)
        return tools.shape().kind == ShapeSource::Kind::Pen;
    if (tools.mode() != CanvasTools::Mode::Mask)
        return tools.mode() == CanvasTools::Mode::Spots;
    const Document &document = *canvas.document();
    const MaskShape shape = document.step(document.currentStep()).mask.shapes.value(tools.maskShape());
    if (const auto *object = std::get_if<ObjectMask>(&shape.form))
        return !object->box.isEmpty();
    return std::holds_alternative<BrushMask>(shape.form) || std::holds_alternative<PolygonMask>(shape.form);
}

/// The id of the handle that a press at `point` takes; empty for none.
QString handleAt(const Canvas &canvas, QPointF point)
{
    QString found;
    double nearest = 12;
    const QMap<QString, QPointF> handles = canvas.handles();
    for (const auto &[id, at] : handles.asKeyValueRange()) {
        if (const double distance = QLineF(at, point).length(); distance < nearest) {
            nearest = distance;
            found = id;
        }
    }
    return found;
}

Line buttonCall(const QString &name)
{
    return name == u"toolBar.undo" ? PK_CALL(undo) : name == u"toolBar.redo" ? PK_CALL(redo) : PK_CALL(click, name);
}

/// Whether a drag on `widget` moves a panel or the line between two.
bool arrangesPanels(const QWidget &widget)
{
    for (const QWidget *part = &widget; part; part = part->parentWidget()) {
        if (const auto *dock = qobject_cast<QDockWidget *>(part->parentWidget()))
            return dock->titleBarWidget() == part;
    }
    return widget.inherits("QMainWindow") || widget.inherits("QSplitterHandle");
}

QString nameAround(const QWidget *widget)
{
    while (widget->parentWidget() && (widget->objectName().isEmpty() || widget->objectName().startsWith("qt_")))
        widget = widget->parentWidget();
    return widget->objectName();
}

} // namespace

QString photoName(const QString &path, Driver::Private &driver)
{
    const QString name = nameOfFile(path);
    const auto sharesName = [&](const QString &other) { return other != path && other.endsWith(u'/' + name); };
    return std::ranges::any_of(driver.editor().workspace.folder()->allPaths(), sharesName)
               ? QDir(driver.home.path()).relativeFilePath(path)
               : name;
}

QWidget *MouseRecorder::pictureViewOf(QWidget &target)
{
    // A label over the picture passes its clicks on.
    QWidget *view = qobject_cast<QLabel *>(&target) ? target.parentWidget() : &target;
    return qobject_cast<Canvas *>(view) || qobject_cast<Loupe *>(view) ? view : nullptr;
}

void MouseRecorder::press(QWidget &target, const QMouseEvent &event, bool isPanKeyDown)
{
    m_widget = pictureViewOf(target) ? pictureViewOf(target) : &target;
    m_origin = m_widget->mapToGlobal(QPoint());
    m_trail = {{event.globalPosition() - m_origin, m_pressure.value_or(1)}};
    m_modifiers = event.modifiers();
    m_hasPen = m_pressure.has_value();
    m_isDoubleClick = false;
    m_finish = nullptr;
    m_menuOpener.reset();

    const QString name = target.objectName();
    const bool isLeft = event.button() == Qt::LeftButton;
    auto *list = qobject_cast<QAbstractItemView *>(target.parentWidget());
    if (!target.isEnabled() || qobject_cast<QScrollBar *>(&target)) {
        // The driver scrolls by itself.
    } else if (QWidget *view = pictureViewOf(target)) {
        m_finish = pressPicture(*view, isLeft && isPanKeyDown ? Qt::MiddleButton : event.button());
    } else if (list && list->viewport() == &target && !list->objectName().isEmpty()) {
        m_finish = pressRow(*list);
    } else if (const auto *tabs = qobject_cast<QTabBar *>(&target); tabs && !name.isEmpty()) {
        if (const int tab = tabs->tabAt(m_trail.first().at.toPoint()); tab >= 0 && isLeft)
            m_script.add(PK_CALL(choose, name, tabs->tabText(tab)));
    } else if (qobject_cast<QAbstractButton *>(&target) && !name.isEmpty() && !name.startsWith("qt_")) {
        if (!isLeft)
            return;
        m_menuOpener = buttonCall(name);
        m_finish = [this, name] {
            // A button that the pointer has left is no longer down, and is not clicked.
            if (m_widget && m_widget->property("down").toBool())
                m_script.add(buttonCall(name));
        };
    } else if (qobject_cast<QAbstractButton *>(&target) || target.focusPolicy() == Qt::StrongFocus) {
        m_finish = [this, place = nameAround(&target)] { m_script.addGap("the use of a control in " + place); };
    } else if (arrangesPanels(target)) {
        m_finish = [this] {
            if (hasMoved())
                m_script.addGap("moving or resizing a panel");
        };
    }
}

void MouseRecorder::move(const QMouseEvent &event)
{
    if (!m_finish || event.globalPosition() - m_origin == m_trail.last().at)
        return;
    m_trail.append({event.globalPosition() - m_origin, m_pressure.value_or(1)});
    m_modifiers |= event.modifiers();
}

void MouseRecorder::release()
{
    m_menuOpener.reset();
    if (const Finish finish = std::exchange(m_finish, nullptr))
        finish();
}

std::optional<Line> MouseRecorder::takeMenuOpener()
{
    m_finish = nullptr;
    return std::exchange(m_menuOpener, std::nullopt);
}

void MouseRecorder::flush()
{
    if (const Finish finish = std::exchange(m_afterRelease, nullptr))
        finish();
    if (const int notches = qRound(std::exchange(m_wheelAngle, 0) / double(QWheelEvent::DefaultDeltasPerStep)))
        m_script.add(PK_CALL(turnWheel, m_wheelPlace, notches));
}

void MouseRecorder::turnWheel(QWidget &target, const QWheelEvent &event)
{
    if (m_wheelAngle == 0)
        m_wheelPlace = placeOf(pictureViewOf(target)->mapFromGlobal(event.globalPosition()), m_driver.pictureRect());
    m_wheelAngle += event.angleDelta().y();
}

bool MouseRecorder::hasMoved() const
{
    return std::ranges::any_of(m_trail, [this](const Touch &touch) {
        return (touch.at - m_trail.first().at).manhattanLength() >= QApplication::startDragDistance();
    });
}

void MouseRecorder::addDoubleClick(const Line &line)
{
    if (m_script.last().source == m_lastClick)
        m_script.takeLast();
    m_script.add(line);
}

QPointF MouseRecorder::placeOf(QPointF point, const QRectF &picture) const
{
    // Enough digits for a small part of a pixel, on the screen and in the photo.
    const QSize photo = m_driver.document().source().size();
    const double side = std::max({picture.width(), picture.height(), double(photo.width()), double(photo.height())});
    QPointF place((point.x() - picture.x()) / picture.width(), (point.y() - picture.y()) / picture.height());
    if (m_driver.canvas().tools()->mode() == CanvasTools::Mode::Crop) {
        // A crop has whole pixels. A place halfway between two could be rounded either way when the test runs.
        const Document &document = m_driver.document();
        const QSizeF input = document.geometry().steps.value(document.currentStep()).inputSize.expandedTo({1, 1});
        place = {std::round(place.x() * input.width()) / input.width(),
                 std::round(place.y() * input.height()) / input.height()};
    }
    return roundedTo(place, side > 2000 ? 5 : 4);
}

MouseRecorder::Finish MouseRecorder::pressPicture(QWidget &view, Qt::MouseButton button)
{
    const QPointF start = m_trail.first().at;
    if (const auto *loupe = qobject_cast<Loupe *>(&view)) {
        const qsizetype pane = loupe->paneUnder(start.toPoint());
        const QString photo = loupe->shownPaths().value(pane);
        if (photo != m_driver.editor().workspace.folder()->currentPath())
            m_script.add(PK_CALL(clickPhoto, photoName(photo, m_driver)));
        return [this, picture = loupe->placeOf(pane)] {
            if (m_isDoubleClick || hasMoved())
                recordStroke(picture, false);
        };
    }

    const Canvas &canvas = m_driver.canvas();
    const QRectF picture = canvas.pictureRect();
    if (button == Qt::MiddleButton) {
        return [this, picture] {
            m_script.add(PK_CALL(focus, QString("canvas")));
            m_script.add(PK_CALL(hold, QString("Space")));
            recordStroke(picture, false);
            m_script.add(PK_CALL(release, QString("Space")));
        };
    }
    if (button != Qt::LeftButton)
        return nullptr;
    const QString handle = handleAt(canvas, start);
    return [this, picture, handle, at = canvas.handles().value(handle), isFreehand = drawsFreehand(canvas)] {
        if (handle.isEmpty() || m_modifiers || m_trail.size() == 1)
            recordStroke(picture, isFreehand && handle.isEmpty());
        else
            m_script.add(PK_CALL(dragHandle, handle, placeOf(at + m_trail.last().at - m_trail.first().at, picture)));
    };
}

void MouseRecorder::recordStroke(const QRectF &picture, bool isFreehand)
{
    if (m_isDoubleClick && !hasMoved())
        return addDoubleClick(PK_CALL(doubleClickPicture, placeOf(m_trail.first().at, picture)));

    QList<QPointF> places;
    QList<double> pressures;
    const bool needsOnlyEnds = !isFreehand && m_trail.size() > 2;
    for (const Touch &touch : needsOnlyEnds ? QList{m_trail.first(), m_trail.last()} : simplified(m_trail)) {
        places << placeOf(touch.at, picture);
        pressures << roundedTo(touch.pressure, 2);
    }
    m_script.add(m_hasPen && isFreehand ? PK_CALL(drawWithPen, places, pressures, m_modifiers)
                                        : PK_CALL(dragOnPicture, places, m_modifiers));
    m_lastClick = hasMoved() ? QString() : m_script.last().source;
}

MouseRecorder::Finish MouseRecorder::pressRow(QAbstractItemView &list)
{
    const QString name = list.objectName();
    const QPoint point = m_trail.first().at.toPoint();
    const QModelIndex index = list.indexAt(point);
    auto *steps = qobject_cast<StepList *>(&list);
    if (!index.isValid() || (index.parent().isValid() && !steps))
        return [this, name] { m_script.addGap("a click in " + name + " that was not on one of its rows"); };
    const Recipe &recipe = m_driver.document().recipe();
    const StepId step = steps ? static_cast<const StepModel *>(index.model())->stepAt(index) : StepId();
    if (const Finish special = steps ? pressStep(*steps, step, point) : nullptr)
        return special;

    const int row = steps ? stepIndex(recipe, step) : index.row();
    const bool isPhoto = list.model() == m_driver.editor().workspace.folder();
    Line click =
        isPhoto ? PK_CALL(clickPhoto, photoName(index.data(FolderModel::PathRole).toString(), m_driver), m_modifiers)
        : steps && !m_modifiers ? PK_CALL(selectStep, row)
                                : PK_CALL(clickRow, name, row, m_modifiers);
    Line doubleClick = PK_CALL(doubleClickRow, name, row);
    m_menuOpener = PK_CALL(rightClickRow, name, row);
    m_menuOpener->comment = doubleClick.comment = index.data().toString();
    if (!isPhoto)
        click.comment = doubleClick.comment;

    const int boxWidth = 2 * list.style()->pixelMetric(QStyle::PM_IndicatorWidth);
    const bool mayTick =
        !steps && index.data(Qt::CheckStateRole).isValid() && point.x() < list.visualRect(index).x() + boxWidth;
    const Finish dragged = [this, name, step, before = recipe] {
        step ? recordMove(before, step) : m_script.addGap("a drag in " + name);
    };
    return [=, this, ticked = QPersistentModelIndex(index), state = index.data(Qt::CheckStateRole)] {
        if (m_isDoubleClick && !mayTick)
            return addDoubleClick(doubleClick);
        m_script.add(click);
        m_lastClick = click.source;
        m_afterRelease = hasMoved() ? dragged : [=, this] {
            if (mayTick && ticked.data(Qt::CheckStateRole) != state)
                m_script.add(PK_CALL(press, QString("Space")));
        };
    };
}

/// For a press on a step's switch or on a group's arrow; null for any other.
MouseRecorder::Finish MouseRecorder::pressStep(StepList &list, const StepId &step, QPoint point)
{
    const Document &document = m_driver.document();
    const QModelIndex index = list.indexOf(step);
    const int row = stepIndex(document.recipe(), step);
    Line line;
    if (list.switchRect(index).contains(point))
        line = PK_CALL(setStepEnabled, row, !document.isOn(step));
    else if (list.arrowRect(index).contains(point))
        line = PK_CALL(setGroupOpen, row, !list.isExpanded(index));
    else
        return nullptr;
    line.comment = index.data().toString();
    return [this, line] { m_script.add(line); };
}

void MouseRecorder::recordMove(const Recipe &before, const StepId &step)
{
    const Recipe &after = m_driver.document().recipe();
    if (!findStep(after, step) || pixkiln::placeOf(after, step) == pixkiln::placeOf(before, step))
        return;
    const StepPlace place = pixkiln::placeOf(after, step);
    const QList<Step> &siblings = stepsIn(after, place.group);
    const int from = stepIndex(before, step);
    const int previous = stepIndex(before, siblings.value(place.index - 1).id);
    const int next = stepIndex(before, siblings.value(place.index + 1).id);
    Line line;
    if (next >= 0 && next < from)
        line = PK_CALL(moveStep, from, next);
    else if (previous > from)
        line = PK_CALL(moveStep, from, previous);
    else if (place.group && next < 0)
        line = PK_CALL(moveStepInto, from, stepIndex(before, place.group));
    else
        return m_script.addGap("a drag of a step to a place that moveStep() cannot reach; use the Step menu");
    line.comment = m_driver.document().stepName(step);
    if (m_script.last().call == u"selectStep")
        m_script.takeLast();
    m_script.add(line);
}

} // namespace pixkiln::testkit
