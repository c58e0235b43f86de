#include "ui/panels/shootingoverlay.h"

#include "editor/workspace.h"
#include "ui/browse/phototext.h"
#include "ui/theme/widgets.h"

#include <QAction>

namespace pixkiln {

QLabel *addShootingOverlay(Workspace *workspace, QAction *toggle, QWidget *canvas)
{
    QLabel *label = named(plainLabel(), "canvas.shootingData", toggle->iconText());
    label->setParent(canvas);
    label->move(10, 10);
    label->setAttribute(Qt::WA_TransparentForMouseEvents);
    label->setStyleSheet("color: white; background: rgba(0, 0, 0, 165); border-radius: 4px; padding: 6px");
    const auto follow = [=] {
        const PhotoDetails *photo =
            toggle->isChecked() ? workspace->folder()->photos()->details(workspace->path()) : nullptr;
        label->setText(photo ? shootingLines(*photo).join(u'\n') : QString());
        label->adjustSize();
        label->setVisible(photo);
    };
    QObject::connect(toggle, &QAction::toggled, label, follow);
    QObject::connect(workspace, &Workspace::opened, label, follow);
    QObject::connect(workspace->folder()->photos(), &PhotoIndex::changed, label, follow);
    follow();
    return label;
}

} // namespace pixkiln
