#include "ui/workshop/newplugindialog.h"

#include "bundles/templates.h"
#include "editor/workshop/newplugins.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

namespace pixkiln {

NewPluginDialog::NewPluginDialog(Prompts *prompts, QWidget *parent)
    : Dialog("newPlugin", tr("New plugin"), parent),
      m_name(named(new QLineEdit(tr("My filter")), "newPlugin.name", tr("Name"))),
      m_kinds(named(new QListWidget, "newPlugin.kind", tr("Kind"))),
      m_folder(named(new QLineEdit(QDir::toNativeSeparators(workshopFolder())), "newPlugin.folder", tr("Folder")))
{
    const QHash<QString, QString> purposes{
        {"point", tr("Point: each pixel from that pixel alone")},
        {"generate", tr("Generate: each pixel from its place")},
        {"area", tr("Area: each pixel from its neighbors")},
        {"warp", tr("Warp: where each pixel comes from")},
        {"transform", tr("Transform: move the picture by a matrix")},
        {"block", tr("Block: a ready blur or statistic, then your function")},
        {"kernel", tr("Kernel: a whole OpenCL kernel, written by hand")},
    };
    constexpr int rowHeight = 26;
    for (const QString &kind : templateKinds())
        (new QListWidgetItem(purposes.value(kind, kind), m_kinds))->setSizeHint({0, rowHeight});
    m_kinds->setCurrentRow(0);
    m_kinds->setFixedHeight(m_kinds->count() * rowHeight + 2 * m_kinds->frameWidth() + 2);
    m_name->selectAll();

    QToolButton *browse = iconButton("folder", "newPlugin.browse", tr("Choose a folder"));
    QBoxLayout *place = row(nullptr, {}, 4);
    place->addWidget(m_folder);
    place->addWidget(browse);
    QFormLayout *form = addForm();
    form->addRow(tr("Name"), m_name);
    form->addRow(tr("Kind"), m_kinds);
    form->addRow(tr("In folder"), place);
    addButtons(tr("Create"));
    setMinimumWidth(500);

    connect(browse, &QToolButton::clicked, this, [this, prompts] {
        if (const QString chosen = prompts->folder(this, tr("Folder for the plugin"), QDir::homePath());
            !chosen.isEmpty())
            m_folder->setText(QDir::toNativeSeparators(chosen));
    });
    for (const QLineEdit *field : {m_name, m_folder}) {
        connect(field, &QLineEdit::textChanged, this, [this] {
            acceptButton()->setEnabled(!m_name->text().trimmed().isEmpty() && QDir::isAbsolutePath(m_folder->text()));
        });
    }
    connect(m_kinds, &QListWidget::doubleClicked, acceptButton(), &QPushButton::click);
}

Result<QString> NewPluginDialog::createPlugin() const
{
    return pluginFromTemplate(QDir::fromNativeSeparators(m_folder->text()), m_name->text().trimmed(),
                              templateKinds().at(m_kinds->currentRow()));
}

} // namespace pixkiln
