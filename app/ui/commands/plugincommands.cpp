#include "ui/commands/plugincommands.h"

#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/dialogs/pluginmanager.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/workshop/workshopcommands.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace pixkiln {

namespace {

bool isBundle(const QString &path)
{
    return QStringList{"pkf", "zip"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)
           && !QFileInfo(path).isDir();
}

} // namespace

PluginCommands::PluginCommands(const CommandContext &context, WorkshopCommands *workshop)
    : Commands(context), m_workshop(workshop)
{
    on(install, [this] {
        const QString path =
            prompts->openFile(window, install->iconText(), QDir::homePath(), tr("Pixkiln plugins (*.pkf *.zip)"));
        if (!path.isEmpty())
            installBundle(path);
    });
    on(manage, [this] {
        if (!m_manager) {
            m_manager = new PluginManager(workspace->plugins(), prompts, window);
            connect(m_manager, &PluginManager::installRequested, install, &QAction::trigger);
            connect(m_manager, &PluginManager::editRequested, this,
                    [this](const PluginEntry &plugin) { m_workshop->edit(plugin, false); });
        }
        m_manager->show();
        m_manager->raise();
    });
    on(openFolder, [] {
        QDir().mkpath(Catalog::userFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(Catalog::userFolder()));
    });
}

QStringList PluginCommands::others(QStringList paths)
{
    paths.removeIf([](const QString &path) { return isBundle(path) || Plugins::isPlugin(path); });
    return paths;
}

void PluginCommands::take(const QStringList &paths)
{
    // Queued, so that a dialog about a plugin does not block the program that it was dragged from.
    QMetaObject::invokeMethod(
        this,
        [this, paths] {
            for (const QString &path : paths) {
                if (isBundle(path))
                    installBundle(path);
                else if (Plugins::isPlugin(path))
                    addStep(path);
            }
        },
        Qt::QueuedConnection);
}

void PluginCommands::installBundle(const QString &path)
{
    messages->withdraw("install");
    const auto refuse = [this](const Error &error) {
        messages->post({Message::Level::Error, "install", tr("Not installed: %1").arg(error.message), error.details});
    };
    const Result<Bundle> bundle = readBundle(path);
    if (!bundle)
        return refuse(bundle.error());

    const Filter &filter = *bundle->filter;
    const Result<FilterPtr> old =
        InstalledPlugins().find(filter.id).and_then([](const InstalledPlugin &plugin) { return plugin.filter; });
    const auto shortened = [](const QString &text) { return text.simplified().left(200); };
    const QString name = shortened(filter.name);
    const QString explanation =
        tr("Author: %1\nLicense: %2\n\nA plugin is code, which will run on your computer and see your pictures. "
           "Install it only if you trust where it came from.")
            .arg(filter.author.isEmpty() ? tr("not stated") : shortened(filter.author),
                 filter.license.isEmpty() ? tr("not stated") : shortened(filter.license));
    const QString question =
        old ? tr("Replace version %1 of “%2” with version %3?").arg((*old)->version, name, filter.version)
            : tr("Install “%1”, version %2?").arg(name, filter.version);
    if (!prompts->confirm(m_manager ? m_manager : window, question, explanation, old ? tr("Replace") : tr("Install")))
        return;
    if (const Result<> installed = workspace->plugins()->install(*bundle); !installed)
        return refuse(installed.error());

    const std::optional<PluginEntry> used = workspace->plugins()->find(filter.id);
    if (used && used->origin == PluginEntry::Origin::Installed) {
        messages->post(
            {Message::Level::Success, "install", tr("“%1” is installed, under %2.").arg(name, filter.category)});
        return;
    }
    messages->post({Message::Level::Notice,
                    "install",
                    used ? tr("“%1” is installed, but the working copy in %2 runs in its place.").arg(name, used->path)
                         : tr("“%1” is installed, and still disabled.").arg(name),
                    {},
                    {{"list", tr("Show plugins"), [this] { manage->trigger(); }}}});
}

void PluginCommands::addStep(const QString &path)
{
    messages->withdraw("install");
    Document *document = workspace->document();
    const Result<FilterPtr> filter = workspace->plugins()->link(path);
    // Open the workshop instead: it can show an error at its line, and opens the sample if there is no picture.
    if (!filter || document->isEmpty() || workspace->isOpening())
        return m_workshop->openPath(path);
    canvas->tools()->finish();
    document->addSteps({makeStep(**filter)}, tr("Add %1").arg((*filter)->name));
}

} // namespace pixkiln
