#include "ui/workshop/codehelpers.h"

#include "editor/workshop/completion.h"
#include "ui/theme/widgets.h"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace pixkiln {

CompletionList::CompletionList(QPlainTextEdit *editor, std::function<FilterPtr()> filter)
    : QListWidget(editor), m_editor(editor), m_filter(std::move(filter))
{
    named(this, "workshop.completions", tr("Completions"));
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::Window);
    hide();
    editor->installEventFilter(this);
    editor->viewport()->installEventFilter(this);
    connect(this, &QListWidget::itemClicked, this, &CompletionList::take);
    connect(editor->verticalScrollBar(), &QScrollBar::valueChanged, this, &QWidget::hide);
}

bool CompletionList::eventFilter(QObject *watched, QEvent *event)
{
    // The type is tested first, since other events still come while the editor is being destroyed.
    if ((event->type() == QEvent::FocusOut && watched == m_editor)
        || (event->type() == QEvent::MouseButtonPress && watched == m_editor->viewport()))
        hide();
    if (watched != m_editor || event->type() != QEvent::KeyPress)
        return QListWidget::eventFilter(watched, event);
    const auto &key = *static_cast<QKeyEvent *>(event);
    if (key.key() == Qt::Key_Space && key.modifiers() == Qt::ControlModifier) {
        offer();
        return true;
    }
    if (isVisible()) {
        switch (key.key()) {
        case Qt::Key_Up: setCurrentRow((currentRow() + count() - 1) % count()); return true;
        case Qt::Key_Down: setCurrentRow((currentRow() + 1) % count()); return true;
        case Qt::Key_Return:
        case Qt::Key_Tab: take(currentItem()); return true;
        case Qt::Key_Escape: hide(); return true;
        default: break;
        }
    }
    const QString text = key.text();
    const bool goesOn =
        text.size() == 1 && (text[0].isLetterOrNumber() || text == u"_" || key.key() == Qt::Key_Backspace);
    if (text == u"." || (isVisible() && goesOn))
        QMetaObject::invokeMethod(this, &CompletionList::offer, Qt::QueuedConnection);
    else if (key.key() != Qt::Key_Shift)
        hide();
    return false;
}

void CompletionList::offer()
{
    constexpr int mostRows = 7;
    const QTextCursor cursor = m_editor->textCursor();
    const Completions found = completionsFor(cursor.block().text().left(cursor.positionInBlock()), m_filter());
    m_typed = int(found.typed);
    clear();
    addItems(found.entries);
    setCurrentRow(0);
    if (count() == 0)
        return hide();

    const QSize frame(2 * frameWidth() + 24, 2 * frameWidth());
    resize((QSize(sizeHintForColumn(0), std::min(count(), mostRows) * sizeHintForRow(0)) + frame)
               .boundedTo(m_editor->size()));
    const QRect caret = m_editor->cursorRect().translated(m_editor->viewport()->pos());
    const bool fitsBelow = caret.bottom() + height() < m_editor->height();
    move(std::min(caret.left(), m_editor->width() - width()),
         fitsBelow ? caret.bottom() + 2 : std::max(caret.top() - height(), 0));
    show();
    raise();
}

void CompletionList::take(const QListWidgetItem *item)
{
    const QString entry = item->text();
    hide();
    m_editor->insertPlainText((entry.contains(u'(') ? entry.left(entry.indexOf(u'(') + 1) : entry).mid(m_typed));
}

FindField::FindField()
{
    named(this, "workshop.find", tr("Find"));
    setPlaceholderText(tr("Find"));
    hide();
    connect(this, &QLineEdit::textEdited, this, [this] {
        // Search from the start of the current match, which may still match the longer text.
        QTextCursor cursor = m_editor->textCursor();
        cursor.setPosition(cursor.selectionStart());
        m_editor->setTextCursor(cursor);
        find(false);
    });
}

void FindField::start(QPlainTextEdit *editor)
{
    m_editor = editor;
    connect(editor, &QObject::destroyed, this, &QWidget::hide, Qt::UniqueConnection);
    if (editor->textCursor().hasSelection())
        setText(editor->textCursor().selectedText().left(100));
    show();
    setFocus();
    selectAll();
}

void FindField::find(bool backward)
{
    const QTextDocument::FindFlags flags = backward ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    if (m_editor->find(text(), flags))
        return;
    QTextCursor end(m_editor->document());
    end.movePosition(backward ? QTextCursor::End : QTextCursor::Start);
    if (const QTextCursor around = m_editor->document()->find(text(), end, flags); !around.isNull())
        m_editor->setTextCursor(around);
}

void FindField::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        m_editor->setFocus();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        find(event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QLineEdit::keyPressEvent(event);
}

void FindField::focusOutEvent(QFocusEvent *event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::ActiveWindowFocusReason && event->reason() != Qt::PopupFocusReason)
        hide();
}

} // namespace pixkiln
