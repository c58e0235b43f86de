#pragma once

#include <QStyledItemDelegate>

namespace pixkiln {

/// Draws one row of a StepModel in a QTreeView that has no indentation of its own.
///
///     [✓] ▾ Noir         60%  ◐      a group: its box, arrow, name, amount and mask
///         [✓] Curves     0.4 ms      a step in it: its box, name and time
class StepDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    static int rowHeight(const QFontMetrics &metrics) { return metrics.height() + 11; }
    /// The parts of a row. The arrow is empty unless the row is a group's.
    static QRect switchRect(const QRect &row, const QModelIndex &index);
    static QRect arrowRect(const QRect &row, const QModelIndex &index);
    /// How far to the right the rows in `parent` start.
    static int indentIn(const QModelIndex &parent);

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void setEditorData(QWidget *editor, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override;
};

} // namespace pixkiln
