#pragma once

#include <QListView>

namespace pixkiln {

class Document;
class StepModel;

/// The stack, first step on top. It is as tall as its rows, up to a limit.
///
/// Drag a row to reorder, double-click it to rename, and click its box or press Space to switch it.
class StepList : public QListView
{
    Q_OBJECT

public:
    StepList(Document *document, StepModel *model, QWidget *parent = nullptr);

    /// Where the on/off box of a row is, in the viewport.
    QRect switchRect(int row) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    void followDocument();
    int rowHeight() const;

    Document *m_document;
    QPoint m_pressPlace;
    int m_pressedRow = -1;
    int m_gap = -1; ///< During a drag, the row before which the step would land.
};

} // namespace pixkiln
