#pragma once

#include "ui/prompts/dialog.h"

class QLineEdit;
class QListWidget;

namespace pixkiln {

class MarkdownView;

/// The path of a file of the manual, which is installed beside the program's data.
QString manualPath(const QString &name);

/// Shows the manual: a list of its pages, the open page, and a field to search that.
class ManualDialog : public Dialog
{
    Q_OBJECT

public:
    ManualDialog(const QString &page, QWidget *parent);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void listPages();
    void markPage(const QUrl &url);
    void findNext();

    QListWidget *m_pages;
    MarkdownView *m_view;
    QLineEdit *m_search;
};

} // namespace pixkiln
