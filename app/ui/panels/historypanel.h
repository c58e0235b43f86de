#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace pixkiln {

class Document;

/// The changes that led to the present edit, and those that can be redone. Below them are the abandoned branches, which
/// result from undoing and then making another change. Clicking a row goes to that state.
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
