#pragma once

#include "editor/workshop/passstudy.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace pixkiln {

class Canvas;

/// Each pass of a step, with its picture, its time, and its value under the pointer. The canvas shows the one that is
/// selected. It works only while it is on show.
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
