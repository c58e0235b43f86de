#pragma once

#include "core/recipe/steptree.h"

#include <QTreeView>

namespace pixkiln {

class Document;
class StepModel;

/// The tree of steps, with the first step on top.
///
/// Drag a row between two others to move it, or onto a group to move it into the group. Double-click a row to rename
/// it, click its box or press Space to switch it on or off, and click a group's arrow or press Left or Right to close
/// or open it. Ctrl and Shift select several rows.
class StepList : public QTreeView
{
    Q_OBJECT

public:
    StepList(Document *document, StepModel *model, QWidget *parent = nullptr);

    QModelIndex indexOf(const StepId &id) const;
    /// Where the on/off box of a row is in the viewport, and where the arrow of a group is.
    QRect switchRect(const QModelIndex &index) const;
    QRect arrowRect(const QModelIndex &index) const;

    int rowHeight() const;
    /// The height at which all rows are visible without scrolling.
    int fullHeight() const;

Q_SIGNALS:
    void fullHeightChanged();
    void stepsSelected(const QList<pixkiln::StepId> &steps);

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    /// Where dragged steps would land, and the line or the row that shows it.
    struct Drop {
        StepPlace place;
        QRect mark;
    };

    void restoreAfterReset();
    void followCurrentStep();
    QList<StepId> selectedSteps() const;
    /// Handles a click on a row's check box or arrow. Returns false if the click hit neither.
    bool clickButton(const QMouseEvent &event);
    Drop dropAt(int y) const;

    Document *m_document;
    StepModel *m_model;
    QSet<StepId> m_open; ///< The expanded groups.
    Recipe m_listed;     ///< The recipe when the rows last changed.
    QPoint m_pressPlace;
    QList<StepId> m_dragged;
    bool m_isDragging = false;
    std::optional<Drop> m_drop;
};

} // namespace pixkiln
