#pragma once

#include <QListView>

namespace pixkiln {

class Workspace;

/// The pictures of the folder. A click opens one; Ctrl and Shift select more without opening them.
class Filmstrip : public QListView
{
    Q_OBJECT

public:
    explicit Filmstrip(Workspace *workspace, QWidget *parent = nullptr);

    /// In the folder's order.
    QStringList selectedPaths() const;
    /// Such as "3 of 31".
    QString summary() const;

Q_SIGNALS:
    /// selectedPaths() or summary() changed.
    void selectedPathsChanged();

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void followWorkspace();
    void openCurrent();

    Workspace *m_workspace;
    QString m_followedPath;
};

} // namespace pixkiln
