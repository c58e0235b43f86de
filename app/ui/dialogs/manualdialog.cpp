#include "ui/dialogs/manualdialog.h"

#include "platform/files.h"
#include "ui/dialogs/markdownview.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QDir>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QToolButton>

namespace pixkiln {

namespace {

/// The heading that a page starts with.
QString titleOf(const QString &path)
{
    QFile file(path);
    const QString line = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readLine()).trimmed() : QString();
    return line.startsWith(u"# ") ? line.mid(2) : QFileInfo(path).baseName();
}

} // namespace

QString manualPath(const QString &name)
{
    return dataPath("../doc/pixkiln/docs/" + name);
}

ManualDialog::ManualDialog(const QString &page, QWidget *parent)
    : Dialog("manual", tr("Pixkiln Manual"), parent), m_pages(named(new QListWidget, "manual.pages", tr("Pages"))),
      m_view(named(new MarkdownView, "manual.page", tr("The open page"))),
      m_search(named(new QLineEdit, "manual.search", tr("Find on this page")))
{
    m_pages->setFixedWidth(210);
    m_pages->setSpacing(2);
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->addAction(lineIcon("search"), QLineEdit::LeadingPosition);
    QToolButton *back = iconButton("previous", "manual.back", tr("Back"));
    QToolButton *forward = iconButton("next", "manual.forward", tr("Forward"));
    back->setShortcut(QKeySequence::Back);
    forward->setShortcut(QKeySequence::Forward);
    back->setEnabled(false);
    forward->setEnabled(false);

    QBoxLayout *columns = row(nullptr, {}, 10);
    columns->addWidget(m_pages);
    columns->addWidget(m_view, 1);
    body()->addLayout(columns, 1);
    auto *tools = new QWidget;
    QBoxLayout *line = row(tools, {}, 4);
    line->addWidget(back);
    line->addWidget(forward);
    line->addWidget(m_search);
    line->addStretch(1);
    addButtons({}, tools);

    listPages();
    connect(back, &QToolButton::clicked, m_view, &QTextBrowser::backward);
    connect(forward, &QToolButton::clicked, m_view, &QTextBrowser::forward);
    connect(m_view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(m_view, &QTextBrowser::forwardAvailable, forward, &QWidget::setEnabled);
    connect(m_view, &QTextBrowser::sourceChanged, this, &ManualDialog::markPage);
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem *item) {
        if (item)
            m_view->setSource(item->data(Qt::UserRole).toUrl());
    });
    connect(m_search, &QLineEdit::textEdited, this, [this] {
        // A longer text may still match where the shorter one did.
        QTextCursor cursor = m_view->textCursor();
        cursor.setPosition(cursor.selectionStart());
        m_view->setTextCursor(cursor);
        findNext();
    });
    m_view->setSource(QUrl::fromLocalFile(page));
    m_view->setFocus();
    resize(QSize(1080, 860).boundedTo(parent->size() - QSize(40, 40)));
}

/// The README ends with a table of the pages, which has related ones together. The list follows its order.
void ManualDialog::listPages()
{
    QFile readme(manualPath("../README.md"));
    const QString contents = readme.open(QIODevice::ReadOnly) ? QString::fromUtf8(readme.readAll()) : QString();
    const auto placeOf = [&](const QFileInfo &file) {
        const qsizetype link = contents.lastIndexOf("docs/" + file.fileName());
        return link < 0 ? contents.size() : link;
    };
    QMultiMap<qsizetype, QString> paths;
    for (const QFileInfo &file : QDir(manualPath({})).entryInfoList({"*.md"}, QDir::Files))
        paths.insert(placeOf(file), file.filePath());
    for (const QString &path : std::as_const(paths))
        (new QListWidgetItem(titleOf(path), m_pages))->setData(Qt::UserRole, QUrl::fromLocalFile(path));
}

void ManualDialog::markPage(const QUrl &url)
{
    const QSignalBlocker blocker(m_pages);
    m_pages->setCurrentItem(nullptr);
    for (int i = 0; i < m_pages->count(); ++i) {
        if (m_pages->item(i)->data(Qt::UserRole).toUrl().matches(url, QUrl::RemoveFragment))
            m_pages->setCurrentRow(i);
    }
}

/// At the end of the page, the search goes on from its start.
void ManualDialog::findNext()
{
    if (m_view->find(m_search->text()))
        return;
    if (const QTextCursor first = m_view->document()->find(m_search->text()); !first.isNull())
        m_view->setTextCursor(first);
}

void ManualDialog::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Find)) {
        m_search->setFocus();
        m_search->selectAll();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        findNext();
    } else {
        Dialog::keyPressEvent(event);
    }
}

} // namespace pixkiln
