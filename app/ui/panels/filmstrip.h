#pragma once

#include "ui/browse/photolist.h"

namespace pixkiln {

class Workspace;

/// The pictures of the folder. A click opens one; Ctrl and Shift select more without opening them.
class Filmstrip : public PhotoList
{
    Q_OBJECT

public:
    explicit Filmstrip(Workspace *workspace, QWidget *parent = nullptr);

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void openCurrent();

    Workspace *m_workspace;
};

} // namespace pixkiln
