#include "ui/commands/ratingcommands.h"

#include "editor/workspace.h"
#include "ui/browse/phototext.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QMenu>
#include <QPainter>

namespace pixkiln {
namespace {

using Flag = Annotations::Flag;
using Label = Annotations::Label;

QIcon swatch(Label label)
{
    QPixmap dot(32, 32);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    drawRounded(&painter, dot.rect().adjusted(4, 4, -4, -4), colorOf(label), {}, 12);
    return dot;
}

} // namespace

RatingCommands::RatingCommands(const CommandContext &context) : Commands(context)
{
    for (int count = 0; count <= 5; ++count) {
        const QString text = count == 0 ? tr("No stars") : ratingText({count});
        stars << make(qPrintable("stars" + QString::number(count)), text, QString::number(count), "star");
        on(stars.last(), [=, this] { rate({count}, text); });
    }
    for (int index = 1; index < labelNames().size(); ++index) {
        const auto label = Label(index);
        labels << make(qPrintable("label." + labelNames()[index]), nameOf(label),
                       index < 5 ? QString::number(5 + index) : QString());
        labels.last()->setIcon(swatch(label));
        on(labels.last(), [=, this] { rate({.label = shown().label == label ? Label::None : label}, tr("Label")); });
    }
    on(pick, [this] { rate({.flag = Flag::Pick}, tr("Pick")); });
    on(pickAndAdvance, [this] { rate({.flag = Flag::Pick}, tr("Pick"), true); });
    on(toggleFlag, [this] { rate({.flag = shown().flag == Flag::Pick ? Flag::None : Flag::Pick}, tr("Flag")); });
    on(reject, [this] { rate({.flag = Flag::Reject}, tr("Reject")); });
    on(unflag, [this] { rate({.flag = Flag::None}, tr("Unflag")); });
    for (QAction *action : labels + QList{toggleFlag, reject, autoAdvance})
        action->setCheckable(true);
    autoAdvance->setChecked(workspace->settings()->value(Settings::Key::AutoAdvance).toBool());
    on(autoAdvance, [this](bool advances) { workspace->settings()->setValue(Settings::Key::AutoAdvance, advances); });

    const auto addMenu = [this](const char *name, const QString &title, const QList<QAction *> &actions) {
        QMenu *menu = named(new QMenu(title, window), name, QString(title).remove(u'&'));
        menu->addActions(actions);
        m_menus << menu->menuAction();
    };
    addMenu("starsMenu", tr("&Stars"), stars);
    addMenu("flagMenu", tr("&Flag"), {pick, reject, unflag, toggleFlag, pickAndAdvance});
    addMenu("labelMenu", tr("Color la&bel"), labels);

    connect(workspace->folder(), &FolderModel::selectionChanged, this, &RatingCommands::follow);
    connect(workspace->folder()->photos(), &PhotoIndex::changed, this, &RatingCommands::follow);
    connect(workspace, &Workspace::openingChanged, this, &RatingCommands::follow);
    connect(workspace, &Workspace::browsingChanged, this, &RatingCommands::follow);
    follow();
}

Annotations RatingCommands::shown() const
{
    const PhotoDetails *photo = workspace->folder()->photos()->details(workspace->currentPhoto());
    return photo ? photo->annotations : Annotations();
}

void RatingCommands::rate(const Annotations &change, const QString &label, bool advances)
{
    const QStringList photos = workspace->chosenPhotos();
    workspace->annotator()->annotate(
        workspace->folder()->withCompanions(photos), [change](const Annotations &) { return change; },
        photos.size() == 1 ? tr("%1: %2").arg(photos.first().section(u'/', -1), label)
                           : tr("%1 photos: %2").arg(photos.size()).arg(label));
    if (photos.size() == 1 && (advances || autoAdvance->isChecked()))
        workspace->showNeighbor(1);
}

void RatingCommands::follow()
{
    const Annotations now = shown();
    for (QAction *action : stars + labels + QList{pick, pickAndAdvance, toggleFlag, reject, unflag})
        action->setEnabled(!workspace->currentPhoto().isEmpty());
    for (int count = 1; count < stars.size(); ++count)
        stars[count]->setIcon(lineIcon(count <= now.starCount() ? "star-filled" : "star"));
    for (int index = 0; index < labels.size(); ++index)
        labels[index]->setChecked(int(now.labelOrNone()) == index + 1);
    toggleFlag->setChecked(now.flag == Flag::Pick);
    reject->setChecked(now.flag == Flag::Reject);
}

} // namespace pixkiln
