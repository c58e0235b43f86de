#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace pixkiln {

class Document;

/// The changes that led to the present edit, and those that can be redone. Below them are the branches that were left
/// by undoing and then doing something else. A click on any row goes there.
class HistoryPanel : public QWidget
{
    Q_OBJECT

public:
    explicit HistoryPanel(Document *document, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *) override { follow(); }

private:
    void follow();

    Document *m_document;
    QListWidget *m_line;
    QLabel *m_heading;
    QListWidget *m_abandoned;
};

} // namespace pixkiln
