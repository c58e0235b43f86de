#include "ui/prompts/dialog.h"

#include "ui/theme/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace pixkiln {

Dialog::Dialog(const QString &name, const QString &title, QWidget *parent)
    : QDialog(parent), m_body(column(this, {18, 16, 18, 14}, 10))
{
    named(this, name, title);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
}

QFormLayout *Dialog::addForm()
{
    auto *form = new QFormLayout;
    form->setHorizontalSpacing(14);
    form->setVerticalSpacing(8);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_body->addLayout(form);
    return form;
}

void Dialog::addButtons(const QString &verb, QWidget *aside)
{
    auto *buttons = new QDialogButtonBox;
    QBoxLayout *line = row(nullptr, {0, 8, 0, 0}, 12);
    if (aside)
        line->addWidget(aside, 1);
    line->addWidget(buttons);
    m_body->addLayout(line);

    const QString dismissal = verb.isEmpty() ? tr("Close") : tr("Cancel");
    m_cancel = named(buttons->addButton(dismissal, QDialogButtonBox::RejectRole), objectName() + ".cancel", dismissal);
    if (!verb.isEmpty()) {
        m_accept = named(buttons->addButton(verb, QDialogButtonBox::AcceptRole), objectName() + ".accept", verb);
        m_accept->setDefault(true);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace pixkiln
