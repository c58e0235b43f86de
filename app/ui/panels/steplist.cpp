#include "ui/panels/steplist.h"

#include "editor/document/document.h"
#include "editor/document/stepmodel.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace pixkiln {

namespace {

constexpr int mostRows = 6;
constexpr int switchWidth = 28;

int heightFor(const QFontMetrics &metrics)
{
    return metrics.height() + 11;
}

class StepDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {100, heightFor(option.fontMetrics)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QPalette &palette = option.palette;
        const bool on = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool focused = option.state.testFlag(QStyle::State_HasFocus)
                             && option.widget->window()->testAttribute(Qt::WA_KeyboardFocusChange);
        if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
            drawRounded(painter, option.rect.adjusted(0, 1, 0, -1),
                        selected ? selectionColor(palette) : hoverColor(palette),
                        focused ? palette.link().color() : QColor());
        }

        QStyleOption box;
        box.palette = palette;
        box.rect = {option.rect.topLeft(), QSize(switchWidth, option.rect.height())};
        box.state = QStyle::State_Enabled | (on ? QStyle::State_On : QStyle::State_Off);
        option.widget->style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &box, painter);

        painter->save();
        QRect room = option.rect.adjusted(switchWidth, 0, -8, 0);
        const QColor quiet = palette.placeholderText().color();
        const auto badge = [&](const char *icon, const QColor &color) {
            lineIcon(icon, color).paint(painter, {room.right() - 14, room.top(), 15, room.height()});
            room.setRight(room.right() - 20);
        };
        if (const QVariant time = index.data(StepModel::TimeRole); time.isValid()) {
            painter->setFont(scaledFont(option.font, 0.9));
            painter->setPen(quiet);
            painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, millisecondsText(time.toDouble()));
            room.setRight(room.right() - painter->fontMetrics().horizontalAdvance(millisecondsText(0)) - 6);
            if (index.data(StepModel::FusedRole).toBool())
                badge("link", quiet);
        }
        if (!index.data(StepModel::ProblemRole).toString().isEmpty())
            badge("warning", errorColor(palette));
        if (index.data(StepModel::MaskedRole).toBool())
            badge("mask", quiet);

        painter->setFont(option.font);
        painter->setPen(on ? palette.text().color() : quiet);
        painter->drawText(room, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, room.width()));
        painter->restore();
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QWidget *editor = QStyledItemDelegate::createEditor(parent, option, index);
        editor->setProperty("frame", true);
        return named(editor, "steps.name", StepList::tr("Name of the step"));
    }

    /// Only at the start: each frame's times change the row, and must not undo what has been typed.
    void setEditorData(QWidget *editor, const QModelIndex &index) const override
    {
        if (!editor->isVisible())
            QStyledItemDelegate::setEditorData(editor, index);
    }

    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        editor->setGeometry(option.rect.adjusted(switchWidth - 4, 1, 0, -1));
    }

    /// The list handles clicks on the box itself.
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override
    {
        return event->type() == QEvent::KeyPress && QStyledItemDelegate::editorEvent(event, model, option, index);
    }
};

} // namespace

StepList::StepList(Document *document, StepModel *model, QWidget *parent) : QListView(parent), m_document(document)
{
    named(this, "steps.list", tr("Steps"));
    setModel(model);
    setItemDelegate(new StepDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setEditTriggers(DoubleClicked);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);

    connect(model, &StepModel::modelReset, this, &StepList::followDocument);
    connect(document, &Document::currentStepChanged, this, &StepList::followDocument);
}

void StepList::followDocument()
{
    updateGeometry();
    setCurrentIndex(model()->index(m_document->currentStep(), 0));
    // Once the list has its new height.
    QMetaObject::invokeMethod(
        this, [this] { scrollTo(currentIndex()); }, Qt::QueuedConnection);
}

void StepList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QListView::currentChanged(current, previous);
    if (current.isValid())
        m_document->setCurrentStep(current.row());
}

int StepList::rowHeight() const
{
    return heightFor(fontMetrics());
}

QRect StepList::switchRect(int row) const
{
    return {visualRect(model()->index(row, 0)).topLeft(), QSize(switchWidth, rowHeight())};
}

QSize StepList::sizeHint() const
{
    return {260, std::min(model()->rowCount(), mostRows) * rowHeight()};
}

void StepList::mousePressEvent(QMouseEvent *event)
{
    const int row = event->button() == Qt::LeftButton ? indexAt(event->pos()).row() : -1;
    m_pressedRow = -1;
    if (row >= 0 && switchRect(row).contains(event->pos()))
        return m_document->setStepEnabled(row, !m_document->step(row).enabled || m_document->problem(row));
    m_pressedRow = row;
    m_pressPlace = event->pos();
    QListView::mousePressEvent(event);
}

void StepList::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->pos().x() < switchWidth)
        mousePressEvent(event);
    else
        QListView::mouseDoubleClickEvent(event);
}

void StepList::mouseMoveEvent(QMouseEvent *event)
{
    const bool farEnough = (event->pos() - m_pressPlace).manhattanLength() >= QApplication::startDragDistance();
    if (m_pressedRow < 0 || !event->buttons().testFlag(Qt::LeftButton) || (m_gap < 0 && !farEnough))
        return;
    const int count = model()->rowCount();
    const int y = event->pos().y() - visualRect(model()->index(0, 0)).top();
    m_gap = std::clamp((y + rowHeight() / 2) / rowHeight(), 0, count);
    scrollTo(model()->index(std::clamp(y / rowHeight(), 0, count - 1), 0));
    viewport()->setCursor(Qt::ClosedHandCursor);
    viewport()->update();
}

void StepList::mouseReleaseEvent(QMouseEvent *event)
{
    const int from = std::exchange(m_pressedRow, -1);
    const int gap = std::exchange(m_gap, -1);
    viewport()->unsetCursor();
    viewport()->update();
    QListView::mouseReleaseEvent(event);
    if (from >= 0 && from < m_document->stepCount() && gap >= 0 && gap <= m_document->stepCount())
        m_document->moveStep(from, gap > from ? gap - 1 : gap);
}

void StepList::paintEvent(QPaintEvent *event)
{
    QListView::paintEvent(event);
    if (m_gap < 0)
        return;
    const int y = visualRect(model()->index(0, 0)).top() + m_gap * rowHeight() - 1;
    QPainter(viewport())
        .fillRect(0, std::clamp(y, 0, viewport()->height() - 2), viewport()->width(), 2, palette().highlight());
}

} // namespace pixkiln
