#include "ui/workshop/codeeditor.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace pixkiln {

namespace {

qsizetype indentOf(const QString &line)
{
    return std::ranges::find_if_not(line, [](QChar character) { return character.isSpace(); }) - line.begin();
}

} // namespace

CodeEditor::CodeEditor(Language language)
    : m_highlighter(new Highlighter(document(), language)), m_gutter(new QWidget(this)),
      m_indent(language == Language::Json ? 2 : 4)
{
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPixelSize(std::max(QFontInfo(font()).pixelSize(), 12));
    setFont(fixed);
    setFrameShape(QFrame::NoFrame);
    // Let a dropped file go to the main window.
    setAcceptDrops(false);
    setLineWrapMode(NoWrap);
    setTabStopDistance(m_indent * fontMetrics().horizontalAdvance(u' '));
    m_highlighter->setPalette(palette());
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::layOutGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEditor::tintLines);
    layOutGutter();
}

QString CodeEditor::code() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

void CodeEditor::setCode(const QString &text)
{
    if (text == code())
        return;
    if (document()->isEmpty() || isReadOnly())
        return setPlainText(text);
    const int scrolled = verticalScrollBar()->value(), place = textCursor().position();
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.insertText(text);
    all.setPosition(std::min(place, document()->characterCount() - 1));
    setTextCursor(all);
    verticalScrollBar()->setValue(scrolled);
    m_marks.clear();
}

void CodeEditor::setDiagnostics(const QList<Diagnostic> &diagnostics)
{
    if (std::ranges::equal(m_marks, diagnostics, {}, &Mark::diagnostic))
        return;
    m_marks.clear();
    for (const Diagnostic &diagnostic : diagnostics)
        m_marks.append(
            {QTextCursor(document()->findBlockByNumber(std::clamp(diagnostic.line, 1, blockCount()) - 1)), diagnostic});
    tintLines();
    viewport()->update();
}

void CodeEditor::goTo(int line, int column)
{
    QTextCursor cursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
    cursor.setPosition(cursor.position() + std::clamp(column, 1, cursor.block().length()) - 1);
    setTextCursor(cursor);
    centerCursor();
    setFocus();
}

const CodeEditor::Mark *CodeEditor::markOf(const QTextBlock &block) const
{
    const auto found = std::ranges::find(m_marks, block, [](const Mark &mark) { return mark.place.block(); });
    return found == m_marks.end() ? nullptr : &*found;
}

QColor CodeEditor::colorOf(const Mark &mark) const
{
    return mark.diagnostic.isError ? errorColor(palette()) : warningColor(palette());
}

void CodeEditor::tintLines()
{
    QList<QTextEdit::ExtraSelection> tints;
    const auto tint = [&](const QTextBlock &block, const QColor &color, double amount) {
        QTextEdit::ExtraSelection line{QTextCursor(block), {}};
        line.format.setBackground(mixed(palette().base().color(), color, amount));
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
        // A wrapped line needs a selection for each of its rows.
        for (int row = 0; row < std::max(block.layout()->lineCount(), 1); ++row) {
            line.cursor.setPosition(block.position() + (row > 0 ? block.layout()->lineAt(row).textStart() : 0));
            tints.append(line);
        }
    };
    if (!isReadOnly())
        tint(textCursor().block(), palette().text().color(), 0.05);
    for (const Mark &mark : std::as_const(m_marks))
        tint(mark.place.block(), colorOf(mark), 0.14);
    setExtraSelections(tints);
}

void CodeEditor::layOutGutter()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + 18;
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, height());
}

void CodeEditor::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), palette().base());
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > height())
            break;
        const Mark *mark = markOf(block);
        if (mark)
            painter.fillRect(QRectF(0, line.top(), 3, fontMetrics().height()), colorOf(*mark));
        painter.setPen(mark ? colorOf(*mark) : palette().color(QPalette::Disabled, QPalette::Text));
        painter.drawText(QRectF(0, line.top(), m_gutter->width() - 8, line.height()), Qt::AlignRight | Qt::AlignTop,
                         QString::number(block.blockNumber() + 1));
    }
}

void CodeEditor::paintEvent(QPaintEvent *event)
{
    QPlainTextEdit::paintEvent(event);
    // Draw each problem's text after the end of its line, as far as it fits.
    QPainter painter(viewport());
    painter.setFont(parentWidget()->font());
    for (const Mark &mark : std::as_const(m_marks)) {
        QTextCursor end = mark.place;
        end.movePosition(QTextCursor::EndOfBlock);
        QRect room = cursorRect(end);
        room.setLeft(room.left() + 20);
        room.setRight(viewport()->width() - 4);
        if (markOf(end.block()) != &mark || room.width() < 60)
            continue;
        painter.setPen(colorOf(mark));
        painter.drawText(
            room, Qt::AlignVCenter,
            painter.fontMetrics().elidedText(mark.diagnostic.text.simplified(), Qt::ElideRight, room.width()));
    }
}

void CodeEditor::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    layOutGutter();
    tintLines();
}

bool CodeEditor::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != m_gutter || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

bool CodeEditor::event(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->setPalette(palette());
        tintLines();
    }
    if (event->type() == QEvent::ToolTip) {
        const QPoint place = static_cast<QHelpEvent *>(event)->globalPos();
        const Mark *mark = markOf(cursorForPosition(viewport()->mapFromGlobal(place)).block());
        QToolTip::showText(place, mark ? plainToolTip(mark->diagnostic.text) : QString(), this);
        return true;
    }
    return QPlainTextEdit::event(event);
}

/// Replaces each line that the selection touches, as one change.
void CodeEditor::changeLines(const std::function<QString(QString)> &change)
{
    const QTextCursor selection = textCursor();
    const int first = document()->findBlock(selection.selectionStart()).blockNumber();
    const int last = document()->findBlock(selection.selectionEnd() - int(selection.hasSelection())).blockNumber();
    QTextCursor line(document());
    line.beginEditBlock();
    for (int number = first; number <= last; ++number) {
        const QTextBlock block = document()->findBlockByNumber(number);
        line.setPosition(block.position());
        line.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        line.insertText(change(block.text()));
    }
    line.endEditBlock();
    if (selection.hasSelection() || first < last) {
        line.setPosition(document()->findBlockByNumber(first).position(), QTextCursor::KeepAnchor);
        setTextCursor(line);
    }
}

void CodeEditor::keyPressEvent(QKeyEvent *event)
{
    const QString unit(m_indent, u' ');
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const bool withControl = event->modifiers().testFlag(Qt::ControlModifier);
    const auto outdented = [this](const QString &line) {
        return line.mid(std::min<qsizetype>(indentOf(line), m_indent));
    };

    if (event->matches(QKeySequence::Find)) {
        Q_EMIT findRequested();
    } else if (isReadOnly()) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const bool opens = before.trimmed().endsWith(u'{') || before.trimmed().endsWith(u'[');
        insertPlainText(u'\n' + before.left(indentOf(before)) + (opens ? unit : QString()));
        ensureCursorVisible();
    } else if (event->key() == Qt::Key_Tab && textCursor().hasSelection()) {
        changeLines([&](const QString &line) { return line.isEmpty() ? line : unit + line; });
    } else if (event->key() == Qt::Key_Tab) {
        insertPlainText(unit.mid(before.size() % m_indent));
    } else if (event->key() == Qt::Key_Backtab) {
        changeLines(outdented);
    } else if (event->key() == Qt::Key_Slash && withControl) {
        changeLines([](QString line) {
            const qsizetype at = indentOf(line);
            return line.mid(at).startsWith("//") ? line.remove(at, line.mid(at + 2, 1) == u" " ? 3 : 2)
                                                 : line.insert(at, "// ");
        });
    } else {
        if (event->text() == u"}" && textCursor().block().text().trimmed().isEmpty())
            changeLines(outdented);
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace pixkiln
