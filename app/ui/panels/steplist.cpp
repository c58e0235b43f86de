#include "ui/panels/steplist.h"

#include "editor/document/stepedits.h"
#include "editor/document/stepmodel.h"
#include "ui/panels/stepdelegate.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace pixkiln {

StepList::StepList(Document *document, StepModel *model, QWidget *parent)
    : QTreeView(parent), m_document(document), m_model(model)
{
    named(this, "steps.list", tr("Steps"));
    setModel(model);
    setItemDelegate(new StepDelegate(this));
    setHeaderHidden(true);
    setIndentation(0);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);

    connect(this, &QTreeView::expanded, this, [this](const QModelIndex &group) {
        m_open.insert(m_model->stepAt(group));
        Q_EMIT fullHeightChanged();
    });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex &group) {
        const StepId id = m_model->stepAt(group);
        m_open.remove(id);
        // If collapsing hides the current step, select the group, or the hidden step's controls would look like the
        // group's.
        if (std::ranges::count(pathTo(m_document->recipe(), m_document->currentStep()), id, &Step::id) > 0)
            m_document->setCurrentStep(id);
        Q_EMIT fullHeightChanged();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { Q_EMIT stepsSelected(selectedSteps()); });
    connect(model, &StepModel::modelReset, this, &StepList::restoreAfterReset);
    connect(document, &Document::sourceChanged, this, [this] {
        m_open.clear();
        m_listed = m_document->recipe();
        collapseAll();
        Q_EMIT fullHeightChanged();
    });
    connect(document, &Document::currentStepChanged, this, &StepList::followCurrentStep);
    followCurrentStep();
}

QModelIndex StepList::indexOf(const StepId &id) const
{
    return m_model->indexOf(id);
}

void StepList::restoreAfterReset()
{
    m_dragged.clear();
    m_open.removeIf([&](const StepId &id) { return !m_document->hasStep(id); });
    // A new look starts collapsed. A new group of existing steps starts expanded, so that they do not seem to vanish.
    const Recipe earlier = std::exchange(m_listed, m_document->recipe());
    for (const Step *step : allSteps(m_listed)) {
        if (!step->steps.isEmpty() && !findStep(earlier, step->id) && findStep(earlier, step->steps.first().id))
            m_open.insert(step->id);
    }
    for (const StepId &id : m_open.values())
        expand(indexOf(id));
    followCurrentStep();
    Q_EMIT fullHeightChanged();
}

void StepList::followCurrentStep()
{
    const QModelIndex current = indexOf(m_document->currentStep());
    for (QModelIndex group = current.parent(); group.isValid(); group = group.parent())
        expand(group);
    if (current != currentIndex())
        selectionModel()->setCurrentIndex(current, QItemSelectionModel::ClearAndSelect);
    // Scroll later, once the list has its new height.
    QMetaObject::invokeMethod(
        this, [this] { scrollTo(currentIndex()); }, Qt::QueuedConnection);
}

void StepList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    if (current.isValid())
        m_document->setCurrentStep(m_model->stepAt(current));
}

QList<StepId> StepList::selectedSteps() const
{
    QList<StepId> steps;
    for (const QModelIndex &index : selectedIndexes())
        steps << m_model->stepAt(index);
    return steps;
}

int StepList::rowHeight() const
{
    return StepDelegate::rowHeight(fontMetrics());
}

int StepList::fullHeight() const
{
    int rows = 0;
    for (QModelIndex index = m_model->index(0, 0); index.isValid(); index = indexBelow(index))
        ++rows;
    return rows * rowHeight();
}

QRect StepList::switchRect(const QModelIndex &index) const
{
    return StepDelegate::switchRect(visualRect(index), index);
}

QRect StepList::arrowRect(const QModelIndex &index) const
{
    return StepDelegate::arrowRect(visualRect(index), index);
}

bool StepList::clickButton(const QMouseEvent &event)
{
    const QModelIndex index = event.button() == Qt::LeftButton ? indexAt(event.pos()) : QModelIndex();
    if (!index.isValid())
        return false;
    if (const StepId id = m_model->stepAt(index); switchRect(index).contains(event.pos()))
        m_document->setStepEnabled(id, !m_document->isOn(id));
    else if (arrowRect(index).contains(event.pos()))
        setExpanded(index, !isExpanded(index));
    else
        return false;
    return true;
}

void StepList::mousePressEvent(QMouseEvent *event)
{
    m_dragged.clear();
    if (clickButton(*event))
        return;
    const QModelIndex index = indexAt(event->pos());
    const bool wasSelected = selectionModel()->isSelected(index);
    const QList<StepId> selected = selectedSteps();
    QTreeView::mousePressEvent(event);
    if (event->button() == Qt::LeftButton && index.isValid() && event->modifiers() == Qt::NoModifier) {
        m_dragged = wasSelected ? selected : QList{m_model->stepAt(index)};
        m_pressPlace = event->pos();
    }
}

void StepList::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (!clickButton(*event))
        QTreeView::mouseDoubleClickEvent(event);
}

StepList::Drop StepList::dropAt(int y) const
{
    const auto line = [this](int at, const QModelIndex &parent) {
        const int left = StepDelegate::indentIn(parent);
        return QRect(left, std::clamp(at - 1, 0, viewport()->height() - 2), viewport()->width() - left, 2);
    };
    const QModelIndex index = indexAt({1, std::max(y, 0)});
    if (!index.isValid())
        return {{{}, m_model->rowCount()}, line(visualRect(m_model->index(0, 0)).top() + fullHeight(), {})};

    const QRect row = visualRect(index);
    const double down = double(y - row.top()) / row.height();
    const bool isGroup = index.data(StepModel::GroupRole).toBool();
    if (isGroup && down >= 0.25 && down < 0.75)
        return {{m_model->stepAt(index), m_model->rowCount(index)}, row};
    if (down < 0.5)
        return {{m_model->stepAt(index.parent()), index.row()}, line(row.top(), index.parent())};
    if (isExpanded(index) && m_model->hasChildren(index))
        return {{m_model->stepAt(index), 0}, line(row.bottom() + 1, index)};
    return {{m_model->stepAt(index.parent()), index.row() + 1}, line(row.bottom() + 1, index.parent())};
}

void StepList::mouseMoveEvent(QMouseEvent *event)
{
    const bool farEnough = (event->pos() - m_pressPlace).manhattanLength() >= QApplication::startDragDistance();
    if (m_dragged.isEmpty() || !event->buttons().testFlag(Qt::LeftButton) || (!m_isDragging && !farEnough))
        return;
    m_isDragging = true;
    // Dragging past either end of the list scrolls it by a row.
    const int y = std::clamp(event->pos().y(), -1, viewport()->height());
    if (const QModelIndex edge = indexAt({1, std::clamp(y, 0, viewport()->height() - 1)}); edge.isValid())
        scrollTo(y < 0 ? indexAbove(edge) : y == viewport()->height() ? indexBelow(edge) : edge);
    m_drop = dropAt(y);
    if (!canMoveSteps(m_document->recipe(), m_dragged, m_drop->place))
        m_drop.reset();
    viewport()->setCursor(m_drop ? Qt::ClosedHandCursor : Qt::ForbiddenCursor);
    viewport()->update();
}

void StepList::mouseReleaseEvent(QMouseEvent *event)
{
    const QList<StepId> dragged = std::exchange(m_dragged, {});
    const std::optional<Drop> drop = std::exchange(m_drop, std::nullopt);
    m_isDragging = false;
    viewport()->unsetCursor();
    viewport()->update();
    QTreeView::mouseReleaseEvent(event);
    if (drop && !dragged.isEmpty())
        moveSteps(*m_document, dragged, drop->place);
}

/// Calls the delegate directly, so that the style does not draw its own highlight behind it.
void StepList::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    QStyleOptionViewItem row = option;
    row.rect = visualRect(index);
    row.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
    row.state.setFlag(QStyle::State_Open, isExpanded(index));
    row.state.setFlag(QStyle::State_HasFocus, hasFocus() && index == currentIndex());
    row.state.setFlag(QStyle::State_MouseOver, !m_isDragging && viewport()->underMouse()
                                                   && row.rect.contains(viewport()->mapFromGlobal(QCursor::pos())));
    itemDelegate()->paint(painter, row, index);
}

void StepList::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (!m_drop)
        return;
    QPainter painter(viewport());
    if (m_drop->mark.height() < rowHeight())
        painter.fillRect(m_drop->mark, palette().highlight());
    else
        drawRounded(&painter, m_drop->mark, Qt::transparent, palette().highlight().color());
}

} // namespace pixkiln
