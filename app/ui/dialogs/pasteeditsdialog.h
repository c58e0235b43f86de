#pragma once

#include "editor/storage/pastededits.h"
#include "ui/prompts/dialog.h"

class QListWidget;
class QRadioButton;

namespace pixkiln {

/// Asks which of the copied steps to paste, and how.
class PasteEditsDialog : public Dialog
{
    Q_OBJECT

public:
    PasteEditsDialog(QList<Step> steps, const Filters &filters, int pictures, QWidget *parent);

    QList<Step> chosenSteps() const;
    PasteMode mode() const;

private:
    QList<Step> m_steps;
    QListWidget *m_list;
    QRadioButton *m_replace;
};

} // namespace pixkiln
