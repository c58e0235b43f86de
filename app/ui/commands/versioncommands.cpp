#include "ui/commands/versioncommands.h"

#include "core/base/limits.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QMenu>

namespace pixkiln {

VersionCommands::VersionCommands(const CommandContext &context)
    : Commands(context), m_menu(named(new QMenu(tr("&Versions"), window), "versionMenu", tr("Versions")))
{
    Document *document = workspace->document();
    const auto change = [document](auto apply) {
        History history = document->history();
        apply(history);
        document->setHistory(history);
    };
    const auto title = [document] { return document->history().edit().shown.title(); };
    on(create, [=, this] {
        const QString suggestion = tr("Version %1").arg(document->history().heads().size() + 1);
        if (const QString name = askName(create, document->history().freeVersionName(suggestion)); !name.isEmpty())
            change([&](History &history) { history.addVersion(name); });
    });
    on(rename, [=, this] {
        if (const QString name = askName(rename, title(), title()); !name.isEmpty() && name != title())
            change([&](History &history) { history.renameVersion(name); });
    });
    on(remove, [=, this] {
        if (prompts->confirm(window, tr("Delete the version “%1”?").arg(title()),
                             tr("The other versions stay. This one can still be found in the History panel."),
                             tr("Delete")))
            change([](History &history) { history.removeVersion(); });
    });

    const auto follow = [this, document] {
        const qsizetype count = document->history().heads().size();
        create->setEnabled(!document->isEmpty() && count < limits::versions);
        rename->setEnabled(!document->isEmpty());
        remove->setEnabled(count > 1);
    };
    connect(document, &Document::historyChanged, this, follow);
    connect(m_menu, &QMenu::aboutToShow, this, &VersionCommands::listVersions);
    follow();
    listVersions();
}

void VersionCommands::use(const QString &name)
{
    canvas->tools()->finish();
    History history = workspace->document()->history();
    history.useVersion(name);
    workspace->document()->setHistory(history);
}

QString VersionCommands::askName(const QAction *action, QString suggestion, const QString &own)
{
    for (QString label = tr("Name of the version");;) {
        suggestion = prompts->text(window, action->iconText(), label, suggestion).simplified();
        if (suggestion.isEmpty() || suggestion.compare(own, Qt::CaseInsensitive) == 0
            || workspace->document()->history().freeVersionName(suggestion) == suggestion)
            return suggestion;
        label = tr("A version has that name already. Choose another.");
    }
}

void VersionCommands::listVersions()
{
    m_menu->clear();
    m_menu->addActions({create, rename, remove});
    const History &history = workspace->document()->history();
    if (history.heads().size() == 1)
        return;
    m_menu->addSeparator();
    for (const QString &name : history.versionNames()) {
        const QString title = Version{name}.title();
        QAction *item = m_menu->addAction(plainMenuText(title), this, [this, name] { use(name); });
        item->setObjectName("version." + title);
        item->setCheckable(true);
        item->setChecked(name == history.versionName());
    }
}

} // namespace pixkiln
