#include "ui/panels/openingpreview.h"

#include "editor/preview/previewer.h"
#include "editor/workspace.h"

#include <QEvent>
#include <QPainter>

namespace pixkiln {

OpeningPreview::OpeningPreview(Workspace *workspace, Previewer *previewer, QWidget *parent) : QWidget(parent)
{
    setObjectName("canvas.openingPreview");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    parent->installEventFilter(this);
    connect(workspace, &Workspace::previewRead, this, [this, workspace](const QImage &preview) {
        m_path = workspace->wantedPath();
        showPicture(preview);
    });
    // The file has failed to open, or another is wanted. Otherwise the canvas may just have come to the front.
    connect(workspace, &Workspace::openingChanged, this,
            [this, workspace] { showPicture(workspace->wantedPath() == m_path ? m_picture : QImage()); });
    connect(previewer, &Previewer::frameArrived, this, [this, workspace](PreviewSlot slot) {
        if (slot == PreviewSlot::After && !workspace->isOpening())
            showPicture({});
    });
}

void OpeningPreview::showPicture(const QImage &picture)
{
    m_picture = picture;
    setGeometry(parentWidget()->rect());
    setVisible(!m_picture.isNull());
    raise();
    update();
}

bool OpeningPreview::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    return false;
}

void OpeningPreview::paintEvent(QPaintEvent *)
{
    constexpr QSize margins(28, 28); // As on the canvas.
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    QRect place({}, m_picture.size().scaled(size() - margins, Qt::KeepAspectRatio));
    place.moveCenter(rect().center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(place, m_picture);
}

} // namespace pixkiln
