#pragma once

#include <QDialog>

class QBoxLayout;
class QFormLayout;

namespace pixkiln {

/// The frame that all dialogs share. It deletes itself when it closes.
///
/// Its buttons are named `name`.accept and `name`.cancel.
class Dialog : public QDialog
{
    Q_OBJECT

public:
    Dialog(const QString &name, const QString &title, QWidget *parent);

    QBoxLayout *body() const { return m_body; }
    /// Adds a form to the body.
    QFormLayout *addForm();
    /// Adds `verb` and Cancel below the body; without a verb, just Close. `aside` goes at their left.
    void addButtons(const QString &verb = {}, QWidget *aside = nullptr);
    QPushButton *acceptButton() const { return m_accept; }
    QPushButton *cancelButton() const { return m_cancel; }

private:
    QBoxLayout *m_body;
    QPushButton *m_accept = nullptr;
    QPushButton *m_cancel = nullptr;
};

} // namespace pixkiln
