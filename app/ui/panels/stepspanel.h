#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;

namespace pixkiln {

class Canvas;
class Document;
class StepCommands;
class StepEditor;
class StepList;
class StepModel;
class VersionCommands;

/// The tree of steps, and below it the controls of the current step. The tree gets the height that the controls do not
/// need.
class StepsPanel : public QWidget
{
    Q_OBJECT

public:
    StepsPanel(Canvas *canvas, StepModel *model, StepCommands *commands, VersionCommands *versions,
               QWidget *parent = nullptr);

    void focusControls();
    QSize sizeHint() const override { return {308, 500}; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void follow();
    void shareHeight();

    Document *m_document;
    StepList *m_list;
    QLabel *m_hint;
    QWidget *m_header;
    QLabel *m_name;
    QLabel *m_note;
    QPushButton *m_retry;
    QPushButton *m_details;
    StepEditor *m_editor;
    QScrollArea *m_scroll;
};

} // namespace pixkiln
