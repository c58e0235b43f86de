#include "ui/browse/foldertree.h"

#include "editor/workspace.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QDir>

namespace pixkiln {
namespace {

QString pathOf(const QTreeWidgetItem *item)
{
    return item->data(0, Qt::UserRole).toString();
}

} // namespace

FolderTree::FolderTree(Workspace *workspace, QWidget *parent) : QTreeWidget(parent), m_workspace(workspace)
{
    named(this, "browse.folders", tr("Folders"));
    setHeaderHidden(true);
    setFrameShape(NoFrame);
    setIndentation(12);
    setUniformRowHeights(true);
    viewport()->setBackgroundRole(QPalette::Window);
    const auto open = [this](const QTreeWidgetItem *item) { m_workspace->open({pathOf(item)}); };
    connect(this, &QTreeWidget::itemClicked, this, open);
    connect(this, &QTreeWidget::itemActivated, this, open);
    connect(this, &QTreeWidget::itemExpanded, this, [this](const QTreeWidgetItem *item) { listFolders(pathOf(item)); });
    connect(workspace->folder(), &FolderModel::listed, this, &FolderTree::follow);
}

QTreeWidgetItem *FolderTree::itemFor(const QString &folder)
{
    if (QTreeWidgetItem *known = m_items.value(folder))
        return known;
    const bool isHome = folder == QDir::homePath(), isRoot = folder == QFileInfo(folder).path();
    auto *item = new QTreeWidgetItem(isHome || isRoot ? invisibleRootItem() : itemFor(QFileInfo(folder).path()),
                                     {isRoot   ? tr("Computer")
                                      : isHome ? tr("Home")
                                               : QFileInfo(folder).fileName()});
    item->setData(0, Qt::UserRole, folder);
    item->setIcon(0, lineIcon("folder"));
    item->setToolTip(0, plainToolTip(folder));
    item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    return m_items[folder] = item;
}

void FolderTree::listFolders(const QString &folder)
{
    m_tasks.run([folder](auto &) { return QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::NoSort); },
                [this, folder](const QStringList &names) {
                    const QSet<QString> there(names.begin(), names.end());
                    QTreeWidgetItem *parent = itemFor(folder);
                    for (const QString &name : names)
                        itemFor(QDir(folder).filePath(name));
                    for (int index = 0; index < parent->childCount(); ++index) {
                        QTreeWidgetItem *child = parent->child(index);
                        child->setHidden(!there.contains(child->text(0)) && !child->text(0).startsWith(u'.'));
                    }
                    parent->setChildIndicatorPolicy(QTreeWidgetItem::DontShowIndicatorWhenChildless);
                    parent->sortChildren(0, Qt::AscendingOrder);
                    if (currentItem() && pathOf(currentItem()).startsWith(folder))
                        scrollToItem(currentItem());
                });
}

void FolderTree::showEvent(QShowEvent *event)
{
    QTreeWidget::showEvent(event);
    itemFor(QDir::homePath());
    itemFor(QDir::rootPath());
    follow();
}

void FolderTree::follow()
{
    if (!isVisible())
        return;
    const QFileInfo place(m_workspace->folder()->places().paths.value(0, QDir::homePath()));
    QTreeWidgetItem *item = itemFor(place.isDir() ? place.absoluteFilePath() : place.absolutePath());
    setCurrentItem(item);
    item->isExpanded() ? listFolders(pathOf(item)) : expandItem(item);
}

} // namespace pixkiln
