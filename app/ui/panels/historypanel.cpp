#include "ui/panels/historypanel.h"

#include "editor/document/document.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QShortcut>

namespace pixkiln {

namespace {

QListWidget *makeList(const QString &objectName, const QString &title)
{
    auto *list = named(new QListWidget, objectName, title);
    list->setFrameShape(QFrame::NoFrame);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setUniformItemSizes(true);
    list->viewport()->setBackgroundRole(QPalette::Window);
    return list;
}

/// Gives `list` a row for each of `ids`. Existing rows are reused, which preserves the scroll position.
void fill(QListWidget *list, const QList<History::EntryId> &ids, const History &history)
{
    while (list->count() > ids.size())
        delete list->takeItem(list->count() - 1);
    for (int row = 0; row < ids.size(); ++row) {
        QListWidgetItem *item = row < list->count() ? list->item(row) : new QListWidgetItem(list);
        item->setText(history.entry(ids.at(row)).label);
        item->setData(Qt::UserRole, ids.at(row));
    }
}

} // namespace

HistoryPanel::HistoryPanel(Document *document, QWidget *parent)
    : QWidget(parent), m_document(document), m_line(makeList("history", tr("History"))),
      m_heading(quietLabel(tr("Undone edits"))), m_abandoned(makeList("history.abandoned", tr("Undone edits")))
{
    m_heading->setContentsMargins(4, 8, 0, 4);
    m_abandoned->setSelectionMode(QListView::NoSelection);
    m_abandoned->setToolTip(tr("Click one to go back to it. Your present edit then waits here in its place."));
    QBoxLayout *layout = column(this, {7, 0, 7, 0});
    layout->addWidget(m_line, 3);
    layout->addWidget(m_heading);
    layout->addWidget(m_abandoned, 1);

    const auto goTo = [document](const QListWidgetItem *item) {
        if (item)
            document->goTo(item->data(Qt::UserRole).toInt());
    };
    connect(m_line, &QListWidget::currentItemChanged, this, goTo);
    connect(m_abandoned, &QListWidget::itemClicked, this, goTo);
    // Use a shortcut instead of itemActivated(). A click can emit that too, which would jump twice and end where it
    // began.
    auto *choose = new QShortcut(m_abandoned);
    choose->setKeys({Qt::Key_Return, Qt::Key_Enter});
    choose->setContext(Qt::WidgetShortcut);
    connect(choose, &QShortcut::activated, this, [this, goTo] { goTo(m_abandoned->currentItem()); });
    connect(document, &Document::historyChanged, this, &HistoryPanel::follow);
}

void HistoryPanel::follow()
{
    if (!isVisible())
        return;
    const History &history = m_document->history();
    const QList<History::EntryId> line = history.line(), abandoned = history.abandoned();
    const QSignalBlocker blocker(m_line);
    fill(m_line, line, history);
    const int present = int(line.indexOf(history.position()));
    for (int row = 0; row < line.size(); ++row)
        m_line->item(row)->setData(Qt::ForegroundRole, row > present ? palette().placeholderText() : QVariant());
    m_line->setCurrentRow(present);

    fill(m_abandoned, abandoned, history);
    m_heading->setVisible(!abandoned.isEmpty());
    m_abandoned->setVisible(!abandoned.isEmpty());
}

} // namespace pixkiln
