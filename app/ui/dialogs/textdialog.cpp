#include "ui/dialogs/textdialog.h"

#include "ui/prompts/dialog.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace pixkiln {

void showText(QWidget *parent, const QString &title, const QString &text)
{
    auto *dialog = new Dialog("textDialog", title, parent->window());
    auto *view = named(new QPlainTextEdit(text), "textDialog.text", title);
    view->setReadOnly(true);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    dialog->body()->addWidget(view);
    dialog->addButtons();
    dialog->resize(720, 380);
    dialog->show();
}

} // namespace pixkiln
