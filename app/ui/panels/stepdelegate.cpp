#include "ui/panels/stepdelegate.h"

#include "core/base/text.h"
#include "editor/document/stepmodel.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QPainter>
#include <QTreeView>

namespace pixkiln {

namespace {

constexpr int switchWidth = 28;
constexpr int arrowWidth = 18;

/// What is left of a row for its name and badges.
QRect textRect(const QRect &row, const QModelIndex &index)
{
    return {QPoint(StepDelegate::arrowRect(row, index).right() + 1, row.top()), row.bottomRight()};
}

} // namespace

int StepDelegate::indentIn(const QModelIndex &parent)
{
    // The indent is capped, so that deeply nested names still have room.
    return parent.isValid() ? std::min(indentIn(parent.parent()) + arrowWidth + 4, 110) : 0;
}

QRect StepDelegate::switchRect(const QRect &row, const QModelIndex &index)
{
    return {row.left() + indentIn(index.parent()), row.top(), switchWidth, row.height()};
}

QRect StepDelegate::arrowRect(const QRect &row, const QModelIndex &index)
{
    return {switchRect(row, index).right() + 1, row.top(), index.data(StepModel::GroupRole).toBool() ? arrowWidth : 0,
            row.height()};
}

QSize StepDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const
{
    return {100, rowHeight(option.fontMetrics)};
}

void StepDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QPalette &palette = option.palette;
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
    box.rect = switchRect(option.rect, index);
    box.state = QStyle::State_Enabled
                | (index.data(Qt::CheckStateRole).toInt() == Qt::Checked ? QStyle::State_On : QStyle::State_Off);
    option.widget->style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &box, painter);

    painter->save();
    const QColor quiet = palette.placeholderText().color();
    const bool isGroup = index.data(StepModel::GroupRole).toBool();
    if (isGroup) {
        lineIcon(option.state.testFlag(QStyle::State_Open) ? "down" : "next", palette.text().color())
            .paint(painter, arrowRect(option.rect, index).adjusted(-1, 0, -3, 0));
    }

    QRect room = textRect(option.rect, index).adjusted(0, 0, -8, 0);
    const auto badge = [&](const char *icon, const QColor &color) {
        lineIcon(icon, color).paint(painter, {room.right() - 14, room.top(), 15, room.height()});
        room.setRight(room.right() - 20);
    };
    const auto figure = [&](const QString &text, const QString &widest) {
        painter->setFont(scaledFont(option.font, 0.9));
        painter->setPen(quiet);
        painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, text);
        room.setRight(room.right() - painter->fontMetrics().horizontalAdvance(widest) - 6);
    };
    if (const QVariant time = index.data(StepModel::TimeRole); time.isValid()) {
        figure(millisecondsText(time.toDouble()), millisecondsText(0));
        if (index.data(StepModel::FusedRole).toBool())
            badge("link", quiet);
    }
    if (const double amount = index.data(StepModel::OpacityRole).toDouble(); isGroup && amount < 1)
        figure(Text::tr("%1%").arg(qRound(100 * amount)), Text::tr("%1%").arg(100));
    if (!index.data(StepModel::ProblemRole).toString().isEmpty())
        badge("warning", errorColor(palette));
    if (index.data(StepModel::MaskedRole).toBool())
        badge("mask", quiet);

    painter->setFont(isGroup ? scaledFont(option.font, 1, QFont::DemiBold) : option.font);
    painter->setPen(index.data(StepModel::RunsRole).toBool() ? palette.text().color() : quiet);
    painter->drawText(room, Qt::AlignVCenter,
                      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, room.width()));
    painter->restore();
}

QWidget *StepDelegate::createEditor(QWidget *parent, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    QWidget *editor = QStyledItemDelegate::createEditor(parent, option, index);
    editor->setProperty("frame", true);
    return named(editor, "steps.name", Text::tr("Name of the step"));
}

/// Fill the editor only when it opens. Each frame's timings update the row, and must not overwrite what has been typed.
void StepDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    if (!editor->isVisible())
        QStyledItemDelegate::setEditorData(editor, index);
}

void StepDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                                        const QModelIndex &index) const
{
    editor->setGeometry(textRect(option.rect, index).adjusted(-4, 1, 0, -1));
}

/// Only key presses go to the base class, since StepList handles clicks on the check box.
bool StepDelegate::editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                               const QModelIndex &index)
{
    return event->type() == QEvent::KeyPress && QStyledItemDelegate::editorEvent(event, model, option, index);
}

} // namespace pixkiln
