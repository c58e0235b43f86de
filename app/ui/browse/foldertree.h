#pragma once

#include "editor/base/taskqueue.h"

#include <QTreeWidget>

namespace pixkiln {

class Workspace;

/// The folders of the computer. A click, or Enter, shows a folder's photos. QFileSystemModel would keep an entry for
/// each file too, and sort those on the UI thread.
class FolderTree : public QTreeWidget
{
    Q_OBJECT

public:
    explicit FolderTree(Workspace *workspace, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    /// It is made if it is not there.
    QTreeWidgetItem *itemFor(const QString &folder);
    void listFolders(const QString &folder);
    void follow();

    Workspace *m_workspace;
    QHash<QString, QTreeWidgetItem *> m_items;
    TaskQueue m_tasks;
};

} // namespace pixkiln
