#include "ui/dialogs/pasteeditsdialog.h"

#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>
#include <QRadioButton>

namespace pixkiln {

PasteEditsDialog::PasteEditsDialog(QList<Step> steps, const Filters &filters, int pictures, QWidget *parent)
    : Dialog("pasteEdits", tr("Paste edits"), parent), m_steps(std::move(steps)),
      m_list(named(new QListWidget, "pasteEdits.steps", tr("Steps to paste"))),
      m_replace(named(new QRadioButton(tr("&Replace the existing steps")), "pasteEdits.replace", tr("Replace")))
{
    for (const Step &step : std::as_const(m_steps)) {
        const FilterPtr filter = filters.value(step.filter);
        const QString name = nameOf(step, filters);
        const bool suits = suitsOtherPictures(step, filters);
        const QString label = suits                                 ? name
                              : !filter && !step.isGroup()          ? tr("%1 (plugin missing)").arg(name)
                              : !step.enabled                       ? tr("%1 (switched off)").arg(name)
                              : filter && filter->changesGeometry() ? tr("%1 (geometry)").arg(name)
                              : filter && filter->spots()           ? tr("%1 (spots)").arg(name)
                              : !step.mask.isEmpty()                ? tr("%1 (masked)").arg(name)
                                                     : tr("%1 (has steps made for that picture)").arg(name);
        auto *item = new QListWidgetItem(label, m_list);
        item->setCheckState(suits ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setSelectionMode(QListView::NoSelection);
    auto *append = named(new QRadioButton(tr("&Add after the existing steps")), "pasteEdits.append", tr("Append"));
    append->setChecked(true);

    body()->addWidget(plainLabel(pictures == 1 ? tr("Paste these steps onto one picture:")
                                               : tr("Paste these steps onto %1 pictures:").arg(pictures)));
    body()->addWidget(m_list);
    body()->addWidget(append);
    body()->addWidget(m_replace);
    addButtons(tr("Paste"));
    setMinimumWidth(380);

    const auto check = [this] { acceptButton()->setEnabled(!chosenSteps().isEmpty()); };
    connect(m_list, &QListWidget::itemChanged, this, check);
    check();
}

QList<Step> PasteEditsDialog::chosenSteps() const
{
    QList<Step> chosen;
    for (int i = 0; i < m_list->count(); ++i) {
        if (m_list->item(i)->checkState() == Qt::Checked)
            chosen.append(m_steps.at(i));
    }
    return chosen;
}

PasteMode PasteEditsDialog::mode() const
{
    return m_replace->isChecked() ? PasteMode::Replace : PasteMode::Append;
}

} // namespace pixkiln
