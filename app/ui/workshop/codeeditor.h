#pragma once

#include "editor/workshop/diagnostic.h"
#include "ui/workshop/highlighter.h"

#include <QPlainTextEdit>

namespace pixkiln {

/// A source editor with syntax highlighting, line numbers, and diagnostics at their lines. Enter keeps the indentation,
/// Tab and Shift+Tab change it, Ctrl+/ toggles comments, and Ctrl+Tab moves the focus out of the editor.
class CodeEditor : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit CodeEditor(Language language);

    /// Unlike toPlainText(), this keeps non-breaking spaces.
    QString code() const;
    /// Keeps the cursor's place and the scroll position, and can be undone.
    void setCode(const QString &text);
    /// Each diagnostic moves with its line while the text is edited.
    void setDiagnostics(const QList<Diagnostic> &diagnostics);
    /// Both count from 1.
    void goTo(int line, int column);

Q_SIGNALS:
    /// Ctrl+F.
    void findRequested();

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Mark {
        QTextCursor place;
        Diagnostic diagnostic;
    };

    const Mark *markOf(const QTextBlock &block) const;
    QColor colorOf(const Mark &mark) const;
    void layOutGutter();
    void paintGutter();
    void tintLines();
    void changeLines(const std::function<QString(QString)> &change);

    Highlighter *m_highlighter;
    QWidget *m_gutter;
    int m_indent;
    QList<Mark> m_marks;
};

} // namespace pixkiln
