#include "ui/prompts/prompts.h"

#include "core/base/text.h"
#include "formats/picturefiles.h"
#include "ui/prompts/dialog.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QFileDialog>
#include <QInputDialog>
#include <QPushButton>

namespace pixkiln {

namespace {

constexpr const char *promptsProperty = "pixkiln.prompts";

} // namespace

void Prompts::serve(QWidget &window)
{
    window.setProperty(promptsProperty, QVariant::fromValue(this));
}

Prompts &Prompts::of(const QWidget &widget)
{
    for (const QWidget *part = &widget; part; part = part->parentWidget()) {
        if (auto *prompts = part->property(promptsProperty).value<Prompts *>())
            return *prompts;
    }
    static Prompts usual;
    return usual;
}

QStringList Prompts::openFiles(QWidget *parent, const QString &title, const QString &folder, const QString &filter)
{
    return QFileDialog::getOpenFileNames(parent, title, folder, filter, nullptr, QFileDialog::HideNameFilterDetails);
}

QString Prompts::openFile(QWidget *parent, const QString &title, const QString &folder, const QString &filter)
{
    return QFileDialog::getOpenFileName(parent, title, folder, filter, nullptr, QFileDialog::HideNameFilterDetails);
}

QString Prompts::saveFile(QWidget *parent, const QString &title, const QString &suggestion, const QString &filter)
{
    return QFileDialog::getSaveFileName(parent, title, suggestion, filter);
}

QString Prompts::folder(QWidget *parent, const QString &title, const QString &start)
{
    return QFileDialog::getExistingDirectory(parent, title, start);
}

QString Prompts::text(QWidget *parent, const QString &title, const QString &label, const QString &suggestion)
{
    return QInputDialog::getText(parent, title, label, QLineEdit::Normal, suggestion).simplified();
}

std::optional<QColor> Prompts::color(QWidget *parent, const QString &title, const QColor &start)
{
    const QColor chosen = QColorDialog::getColor(start, parent, title);
    return chosen.isValid() ? std::optional(chosen) : std::nullopt;
}

bool Prompts::confirm(QWidget *parent, const QString &question, const QString &explanation, const QString &verb)
{
    Dialog dialog("confirm", verb, parent);
    dialog.setAttribute(Qt::WA_DeleteOnClose, false);
    dialog.setMinimumWidth(400);
    QLabel *heading = plainLabel(question);
    heading->setFont(scaledFont(heading->font(), 1.1, QFont::DemiBold));
    for (QLabel *label : {heading, plainLabel(explanation)}) {
        label->setWordWrap(true);
        dialog.body()->addWidget(label);
    }
    dialog.addButtons(verb);
    dialog.cancelButton()->setDefault(true);
    dialog.cancelButton()->setFocus();
    return dialog.exec() == QDialog::Accepted;
}

bool Prompts::confirmQuitUnsaved(QWidget *parent, const QStringList &names)
{
    const QString pictures = names.size() > 3 ? Text::tr("%1 pictures").arg(names.size()) : names.join(", ");
    return confirm(parent, Text::tr("Quit without saving?"),
                   Text::tr("The latest changes to %1 could not be saved. Pixkiln tries once more as it quits, and if "
                            "that fails they may be lost.")
                       .arg(pictures),
                   Text::tr("Quit"));
}

QString pictureFilter()
{
    QStringList patterns;
    for (const QString &suffix : readableSuffixes())
        patterns << "*." + suffix << "*." + suffix.toUpper();
    return Text::tr("Pictures (%1);;All files (*)").arg(patterns.join(u' '));
}

} // namespace pixkiln
