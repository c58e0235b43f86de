#include "ui/panels/filmstrip.h"

#include "editor/workspace.h"
#include "ui/theme/widgets.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace pixkiln {

Filmstrip::Filmstrip(Workspace *workspace, QWidget *parent)
    : PhotoList(workspace->folder(), parent), m_workspace(workspace)
{
    named(this, "filmstrip", tr("Pictures in the folder"));
    setTileSize({94, 66});
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(gridSize().height() + horizontalScrollBar()->sizeHint().height());
    setViewportMargins(6, 0, 6, 0);
}

void Filmstrip::openCurrent()
{
    const QStringList selected = m_workspace->folder()->selectedPaths();
    if (selected.size() == 1 && selected.first() != m_workspace->currentPhoto())
        m_workspace->show(selected.first());
}

void Filmstrip::mouseReleaseEvent(QMouseEvent *event)
{
    PhotoList::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier)
        openCurrent();
}

void Filmstrip::keyPressEvent(QKeyEvent *event)
{
    PhotoList::keyPressEvent(event);
    if (!(event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier)))
        openCurrent();
}

void Filmstrip::wheelEvent(QWheelEvent *event)
{
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - event->angleDelta().x() - event->angleDelta().y());
}

void Filmstrip::resizeEvent(QResizeEvent *event)
{
    PhotoList::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        scrollTo(currentIndex(), PositionAtCenter);
}

} // namespace pixkiln
