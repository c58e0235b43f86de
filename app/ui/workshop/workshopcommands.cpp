#include "ui/workshop/workshopcommands.h"

#include "editor/workshop/newplugins.h"
#include "editor/workshop/workshop.h"
#include "editor/workspace.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/workshop/newplugindialog.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QGuiApplication>
#include <QUrl>

namespace pixkiln {

WorkshopCommands::WorkshopCommands(const CommandContext &context)
    : Commands(context), m_workshop(new Workshop(workspace, this))
{
    PluginFiles *files = m_workshop->files();
    run->setIconText(tr("Run"));
    on(create, [this] {
        auto *dialog = new NewPluginDialog(prompts, window);
        connect(dialog, &QDialog::accepted, this, [this, dialog] { openNew(dialog->createPlugin()); });
        dialog->open();
    });
    on(paste, [this] { openNew(pluginFromKernelText(QGuiApplication::clipboard()->text())); });
    on(open, [this] {
        const QString start = QFileInfo::exists(workshopFolder()) ? workshopFolder() : QDir::homePath();
        const QString path = prompts->openFile(
            window, open->iconText(), start,
            tr("Plugins, kernels and shaders (plugin.json *.cl *.glsl *.frag *.fs *.fsh *.isf *.dctl)"));
        const QString manifest = QFileInfo(path).dir().filePath(PluginFiles::manifest);
        if (!path.isEmpty())
            openPath(QFileInfo::exists(manifest) ? manifest : path);
    });
    on(editStep, [this] { editFilter(workspace->document()->step(workspace->document()->currentStep()).filter); });
    on(run, [this] { succeeded(m_workshop->run()); });
    on(makePlugin, [this, files] {
        if (saveFiles())
            openNew(pluginFromKernelFile(files->path()), files->path());
    });
    on(check, [this] {
        if (saveFiles())
            Q_EMIT checkWanted();
    });
    on(share, [this] { shareBundle(); });
    on(showFolder, [files] {
        QDesktopServices::openUrl(
            QUrl::fromLocalFile(files->isBare() ? QFileInfo(files->path()).path() : files->path()));
    });

    connect(files, &PluginFiles::conflicted, this, [this, files](const QString &name) {
        messages->post(
            {Message::Level::Warning,
             "workshop",
             tr("Another program changed %1, which you are editing. Saving will replace its change.").arg(name),
             {},
             {{"reload", tr("Take its version"), [files, name] { files->revert(name); }}}});
    });
    connect(files, &PluginFiles::changed, this, &WorkshopCommands::follow);
    connect(workspace->document(), &Document::currentStepChanged, this, &WorkshopCommands::follow);
    follow();
}

void WorkshopCommands::follow()
{
    const PluginFiles &files = *m_workshop->files();
    const bool isOpen = !files.path().isEmpty();
    for (QAction *action : {run, check, showFolder})
        action->setEnabled(isOpen);
    share->setEnabled(isOpen && !files.isBare());
    makePlugin->setEnabled(isOpen && files.isBare());
    editStep->setEnabled(workspace->document()->filterOf(workspace->document()->currentStep()) != nullptr);
}

bool WorkshopCommands::succeeded(const Result<> &result)
{
    if (!result)
        messages->post(Message::from("workshop", result.error()));
    return result.has_value();
}

void WorkshopCommands::openPath(const QString &path, const QString &replaced)
{
    messages->withdraw("workshop");
    if (succeeded(m_workshop->open(path, replaced)))
        Q_EMIT opened();
}

void WorkshopCommands::openNew(const Result<QString> &folder, const QString &replaced)
{
    if (folder)
        openPath(*folder, replaced);
    else
        succeeded(fail(folder.error()));
}

void WorkshopCommands::edit(const PluginEntry &plugin, bool replacesSteps)
{
    using enum PluginEntry::Origin;
    if (plugin.origin == Linked || plugin.origin == Folder || !plugin.filter)
        return openPath(plugin.path, plugin.filter ? plugin.id : QString());
    openNew(pluginFromCopy(**plugin.filter, plugin.path), replacesSteps ? (*plugin.filter)->id : QString());
}

void WorkshopCommands::editFilter(const QString &id)
{
    if (const std::optional<PluginEntry> plugin = workspace->plugins()->find(id))
        edit(*plugin, true);
}

bool WorkshopCommands::saveFiles()
{
    messages->withdraw("workshop");
    return succeeded(m_workshop->files()->save());
}

bool WorkshopCommands::close()
{
    const QString path = m_workshop->files()->path();
    if (path.isEmpty())
        return true;
    const Result<> closed = m_workshop->close();
    if (closed)
        return true;
    if (!prompts->confirm(window, tr("Close the workshop without saving?"), closed.error().message,
                          tr("Discard the changes")))
        return false;
    for (const QString &name : m_workshop->files()->names())
        m_workshop->files()->revert(name);
    return succeeded(m_workshop->close());
}

void WorkshopCommands::shareBundle()
{
    if (!saveFiles())
        return;
    const Result<FilterPtr> filter = loadPlugin(m_workshop->files()->path());
    if (!filter || m_workshop->state() == Workshop::State::Stale || m_workshop->state() == Workshop::State::Failed)
        return messages->post(
            {Message::Level::Error, "workshop", tr("The plugin does not run. Fix it before you share it.")});
    const QString suggestion = QDir::home().filePath((*filter)->id + u'-' + (*filter)->version + ".pkf");
    const QString path = prompts->saveFile(window, tr("Share the plugin"), suggestion, tr("Pixkiln plugins (*.pkf)"));
    if (path.isEmpty() || !succeeded(m_workshop->share(path)))
        return;

    Message done{
        Message::Level::Success, "workshop",
        tr("Saved %1. Anyone can drop that file on Pixkiln to install it.").arg(QDir::toNativeSeparators(path))};
    if ((*filter)->author.isEmpty() || (*filter)->license.isEmpty()) {
        done.level = Message::Level::Notice;
        done.text += u' ' + tr("It lacks an author or a license, so others cannot tell what they may do with it.");
        done.actions.append({"settings", tr("Add them"), [this] { Q_EMIT settingsWanted(); }});
    }
    messages->post(done);
}

} // namespace pixkiln
