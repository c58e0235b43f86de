#pragma once

#include "core/plugin/filter.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPointer>

class QPlainTextEdit;

namespace pixkiln {

/// Offers names below an editor's cursor: after `k.` and `at.`, and on Ctrl+Space. Enter or Tab takes one.
class CompletionList : public QListWidget
{
    Q_OBJECT

public:
    CompletionList(QPlainTextEdit *editor, std::function<FilterPtr()> filter);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void offer();
    void take(const QListWidgetItem *item);

    QPlainTextEdit *m_editor;
    std::function<FilterPtr()> m_filter;
    int m_typed = 0;
};

/// Searches an editor as the user types. Enter goes to the next match, Shift+Enter to the previous one, and Esc back to
/// the editor.
class FindField : public QLineEdit
{
    Q_OBJECT

public:
    FindField();

    void start(QPlainTextEdit *editor);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    void find(bool backward);

    QPointer<QPlainTextEdit> m_editor;
};

} // namespace pixkiln
