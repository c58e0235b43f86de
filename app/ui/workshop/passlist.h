#pragma once

#include "editor/workshop/passstudy.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace pixkiln {

class Canvas;

/// Lists each pass of a step, with its picture, its time, and its value under the pointer. The canvas shows the
/// selected pass. The passes are rendered only while the list is visible.
class PassList : public QWidget
{
    Q_OBJECT

public:
    PassList(Workspace *workspace, Canvas *canvas);

    void setStep(const StepId &step);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void list();
    void showSelected();

    Canvas *m_canvas;
    PassStudy m_study;
    QTreeWidget *m_table;
    QLabel *m_note;
    StepId m_step;
};

} // namespace pixkiln
