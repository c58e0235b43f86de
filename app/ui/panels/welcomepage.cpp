#include "ui/panels/welcomepage.h"

#include "editor/workspace.h"
#include "ui/commands/filecommands.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace pixkiln {

WelcomePage::WelcomePage(Workspace *workspace, FileCommands *commands, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_offer(new QWidget), m_recent(column(nullptr))
{
    named(this, "welcome", tr("Start"));
    auto *logo = new QLabel;
    logo->setPixmap(lineIcon("pixkiln").pixmap(QSize(72, 72), devicePixelRatioF()));
    QLabel *title = plainLabel(tr("Drop a photo or a folder here"));
    title->setFont(scaledFont(font(), 1.6));

    QBoxLayout *buttons = row(nullptr, {}, 8);
    for (QAction *action : {commands->open, commands->openFolder, commands->openSample}) {
        auto *button =
            named(new QPushButton(action->text().remove(u'&')), "welcome." + action->objectName(), action->iconText());
        button->setDefault(action == commands->open);
        button->setMinimumHeight(32);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }

    QBoxLayout *offer = column(m_offer, {}, 10);
    offer->addWidget(logo, 0, Qt::AlignHCenter);
    offer->addSpacing(6);
    offer->addWidget(title, 0, Qt::AlignHCenter);
    offer->addWidget(quietLabel(tr("Your originals never change, and edits save themselves.")), 0, Qt::AlignHCenter);
    offer->addSpacing(10);
    offer->addLayout(buttons);
    offer->addSpacing(10);
    offer->addLayout(m_recent);
    column(this)->addWidget(m_offer, 0, Qt::AlignCenter);

    const auto follow = [this] {
        m_offer->setVisible(!m_workspace->isOpening());
        update();
    };
    connect(workspace, &Workspace::openingChanged, this, follow);
    connect(workspace->settings(), &Settings::recentFilesChanged, this, &WelcomePage::listRecentFiles);
    follow();
    listRecentFiles();
}

void WelcomePage::listRecentFiles()
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)})
        delete item->widget();
    const QStringList paths = m_workspace->settings()->recentFiles().mid(0, 5);
    if (!paths.isEmpty()) {
        QLabel *heading = quietLabel(tr("Recent"));
        heading->setContentsMargins(4, 0, 0, 4);
        m_recent->addWidget(heading);
    }
    for (const QString &path : paths) {
        const QString name = QFileInfo(path).fileName();
        QToolButton *button = iconButton(QFileInfo(path).suffix().isEmpty() ? "folder" : "picture",
                                         QStringLiteral("welcome.recent%1").arg(m_recent->count() - 1), name);
        button->setText(plainMenuText(fontMetrics().elidedText(name, Qt::ElideMiddle, 320)));
        button->setToolTip(plainToolTip(path));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this, [this, path] { m_workspace->open({path}); });
        m_recent->addWidget(button);
    }
}

void WelcomePage::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    if (m_workspace->isOpening()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect(), Qt::AlignCenter, tr("Opening…"));
    }
}

} // namespace pixkiln
