#include "ui/panels/versionbar.h"

#include "editor/document/document.h"
#include "ui/commands/versioncommands.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace pixkiln {

VersionBar::VersionBar(Document *document, VersionCommands *commands, QWidget *parent)
    : QWidget(parent), m_document(document), m_choice(named(new QComboBox, "versions.choice", tr("Version")))
{
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QToolButton *more = iconButton("more", "versions.more", tr("More for this version"));
    QBoxLayout *layout = row(this, {10, 0, 4, 6}, 6);
    layout->addWidget(plainLabel(tr("Version")));
    layout->addWidget(m_choice, 1);
    layout->addWidget(more);

    connect(more, &QToolButton::clicked, this,
            [more, commands] { commands->menu()->popup(more->mapToGlobal(more->rect().bottomLeft())); });
    connect(m_choice, &QComboBox::activated, this,
            [this, commands](int row) { commands->use(QString(m_names.at(row))); });
    connect(document, &Document::historyChanged, this, &VersionBar::follow);
    follow();
}

void VersionBar::follow()
{
    const History &history = m_document->history();
    if (const QStringList names = history.versionNames(); names != m_names) {
        m_names = names;
        m_choice->clear();
        for (const QString &name : names)
            m_choice->addItem(Version{name}.title());
        setHidden(names == QStringList(QString()));
    }
    m_choice->setCurrentIndex(int(m_names.indexOf(history.versionName())));
}

} // namespace pixkiln
