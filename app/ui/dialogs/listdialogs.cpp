#include "ui/dialogs/listdialogs.h"

#include "core/base/text.h"
#include "ui/prompts/dialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QTreeWidget>

namespace pixkiln {

namespace {

QTreeWidget *showTable(QWidget *parent, const QString &name, const QString &title, const QStringList &columns,
                       QSize size)
{
    auto *dialog = new Dialog(name, title, parent);
    auto *table = named(new QTreeWidget, name + ".list", title);
    table->setHeaderLabels(columns);
    table->setRootIsDecorated(false);
    table->setItemsExpandable(false);
    table->setIndentation(10);
    table->setSelectionMode(QTreeWidget::NoSelection);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    dialog->body()->addWidget(table);
    dialog->addButtons();
    dialog->cancelButton()->setFocus();
    dialog->resize(size);
    dialog->show();
    return table;
}

QTreeWidgetItem *addGroup(QTreeWidget *table, const QString &title)
{
    auto *group = new QTreeWidgetItem(table, {title});
    group->setFont(0, scaledFont(table->font(), 1, QFont::DemiBold));
    group->setSizeHint(0, {0, 30});
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    return group;
}

void addShortcuts(QTreeWidgetItem *group, const QMenu &menu)
{
    for (const QAction *action : menu.actions()) {
        if (action->menu())
            addShortcuts(group, *action->menu());
        else if (!action->shortcut().isEmpty())
            new QTreeWidgetItem(group, {action->iconText(), action->shortcut().toString(QKeySequence::NativeText)});
    }
}

} // namespace

void showShortcuts(QWidget *parent, const QMenuBar &menus)
{
    QTreeWidget *table = showTable(parent, "shortcuts", Text::tr("Keyboard shortcuts"),
                                   {Text::tr("Action"), Text::tr("Keys")}, {560, 600});
    const auto addKeys = [table](const QString &title, const QList<QStringList> &rows) {
        QTreeWidgetItem *group = addGroup(table, title);
        for (const QStringList &texts : rows)
            new QTreeWidgetItem(group, texts);
    };
    addKeys(Text::tr("On the picture"), {{Text::tr("See the original"), Text::tr("Hold B or \\")},
                                         {Text::tr("Pan"), Text::tr("Arrows, or hold Space and drag")},
                                         {Text::tr("Move the split"), Text::tr(", and .")},
                                         {Text::tr("Pick a handle for the arrows"), Text::tr("H, Shift+H")},
                                         {Text::tr("Finish or cancel a tool"), Text::tr("Enter, Esc")},
                                         {Text::tr("Turn the crop frame"), Text::tr("X")},
                                         {Text::tr("Brush size"), Text::tr("[ and ]")},
                                         {Text::tr("Eraser"), Text::tr("E, or hold Alt")},
                                         {Text::tr("Mask overlay"), Text::tr("O")}});
    addKeys(Text::tr("In controls"), {{Text::tr("Reset a slider"), Text::tr("Backspace, or double-click")},
                                      {Text::tr("Drag finely"), Text::tr("Hold Shift")},
                                      {Text::tr("Pick a point of a curve"), Text::tr("Page Up, Page Down")},
                                      {Text::tr("Add or remove a point"), Text::tr("Insert, Delete")}});
    addKeys(Text::tr("In the workshop’s code"), {{Text::tr("Save and run"), Text::tr("Ctrl+S")},
                                                 {Text::tr("Indent, outdent"), Text::tr("Tab, Shift+Tab")},
                                                 {Text::tr("Comment in or out"), Text::tr("Ctrl+/")},
                                                 {Text::tr("Complete a name"), Text::tr("Ctrl+Space")},
                                                 {Text::tr("Find"), Text::tr("Ctrl+F")},
                                                 {Text::tr("Leave the code"), Text::tr("Ctrl+Tab")}});
    for (const QAction *entry : menus.actions()) {
        QTreeWidgetItem *group = addGroup(table, entry->text().remove(u'&'));
        addShortcuts(group, *entry->menu());
        if (group->childCount() == 0)
            delete group;
    }
}

} // namespace pixkiln
