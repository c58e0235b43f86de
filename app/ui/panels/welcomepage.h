#pragma once

#include <QWidget>

class QBoxLayout;

namespace pixkiln {

class FileCommands;
class Workspace;

/// Shown instead of the canvas while no picture is open.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    WelcomePage(Workspace *workspace, FileCommands *commands, QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void listRecentFiles();

    Workspace *m_workspace;
    QWidget *m_offer;
    QBoxLayout *m_recent;
};

} // namespace pixkiln
