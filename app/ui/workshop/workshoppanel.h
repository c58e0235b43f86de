#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QTabBar;

namespace pixkiln {

class Canvas;
class CheckList;
class PassList;
class ProblemList;
class SourceTabs;
class Workshop;
class WorkshopCommands;
class Workspace;

/// Shows the open plugin's files and, below them, its results: problems, passes, printed text and checks.
class WorkshopPanel : public QWidget
{
    Q_OBJECT

public:
    WorkshopPanel(Workspace *workspace, Canvas *canvas, WorkshopCommands *commands);

    QSize sizeHint() const override { return {540, 600}; }

private:
    enum Report { Problems, Passes, Output, Checks };

    void follow();
    void showOutput();

    Workshop *m_workshop;
    Canvas *m_canvas;
    SourceTabs *m_sources;
    QTabBar *m_reports;
    QLabel *m_status;
    ProblemList *m_problems;
    PassList *m_passes;
    QPlainTextEdit *m_output;
    CheckList *m_checks;
    bool m_hadErrors = false;
};

} // namespace pixkiln
