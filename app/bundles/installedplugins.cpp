#include "bundles/installedplugins.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "platform/files.h"

#include <QDir>
#include <QScopeGuard>

namespace pixkiln {
namespace {

// The catalog ignores hidden folders, so these can hold incomplete plugins.
constexpr QLatin1String scratchName(".scratch"), sparePrefix(".spare-"), previousPrefix(".previous-");
constexpr QLatin1String disabledMarker(".disabled"), sourceMarker(".source");

Result<FilterPtr> loadInstalled(const QString &folder)
{
    PK_TRY(filter, loadPlugin(folder));
    if (!filter->id.contains('.'))
        return fail(Error::Kind::Invalid, Text::tr("%1/plugin.json: the id \"%2\" is reserved for built-in filters")
                                              .arg(filter->folderName, filter->id));
    return filter;
}

} // namespace

QList<InstalledPlugin> InstalledPlugins::list() const
{
    QList<InstalledPlugin> plugins;
    for (const QFileInfo &entry : QDir(m_folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const QDir folder(entry.filePath());
        if (folder.exists("plugin.json"))
            plugins.append({entry.fileName(), folder.path(), !folder.exists(disabledMarker),
                            loadInstalled(folder.path()),
                            QUrl::fromEncoded(
                                readSmallFile(folder.filePath(sourceMarker), limits::jsonBytes).value_or(QByteArray())),
                            QDir(m_folder).exists(previousPrefix + entry.fileName())});
    }
    return plugins;
}

Result<InstalledPlugin> InstalledPlugins::find(const QString &id) const
{
    const QList<InstalledPlugin> plugins = list();
    if (const auto named = std::ranges::find(plugins, id, &InstalledPlugin::id); named != plugins.end())
        return *named;
    QStringList ids;
    for (const InstalledPlugin &plugin : plugins) {
        if (plugin.filter && (*plugin.filter)->id == id)
            return plugin;
        ids << plugin.id;
    }
    return fail(Error::Kind::Invalid, unknownName(Text::tr("installed plugin"), id, ids));
}

/// Takes the lock, and clears up after a process that was killed.
Result<Handle> InstalledPlugins::beginChange() const
{
    Result<Handle> lock = lockFolder(m_folder);
    PK_CHECK(lock);
    QDir root(m_folder);
    for (const QString &spare : root.entryList({sparePrefix + '*'}, QDir::Dirs | QDir::Hidden)) {
        const QString id = spare.mid(sparePrefix.size());
        if (root.exists(id) || !root.rename(spare, id))
            PK_CHECK(removeTree(root.filePath(spare)));
    }
    PK_CHECK(removeTree(root.filePath(scratchName)));
    return lock;
}

Result<> InstalledPlugins::install(const Bundle &bundle, const QUrl &source) const
{
    const Result<Handle> lock = beginChange();
    PK_CHECK(lock);
    const QDir root(m_folder);
    const QString &id = bundle.filter->id;
    const Result<InstalledPlugin> old = find(id);
    if (old && old->id != id)
        return fail(Error::Kind::File,
                    Text::tr("%1 was put in %2 by hand; remove that one first").arg(id, old->folder));
    if (!old && root.exists(id) && !root.rmdir(id))
        return fail(Error::Kind::File,
                    Text::tr("%1 is in the way, and is not a plugin; move it").arg(root.filePath(id)));

    FolderFiles files = bundle.files;
    files.remove(sourceMarker);
    if (!source.isEmpty())
        files[sourceMarker] = source.toEncoded();
    if (old && !old->enabled)
        files[disabledMarker] = {};
    const QString scratch = root.filePath(scratchName);
    const auto clearUp = qScopeGuard([&] { std::ignore = removeTree(scratch); });
    PK_CHECK(writeFolder(scratch, files));
    PK_CHECK(swapIn(scratch, root.filePath(id), root.filePath(sparePrefix + id)));
    const QString previous = root.filePath(previousPrefix + id);
    PK_CHECK(removeTree(previous));
    return old && !source.isEmpty() ? swapIn(scratch, previous, {}) : Result<>();
}

Result<> InstalledPlugins::restore(const QString &id) const
{
    const Result<Handle> lock = beginChange();
    PK_CHECK(lock);
    PK_TRY(plugin, find(id));
    if (!plugin.canRestore)
        return fail(Error::Kind::File,
                    Text::tr("%1 has not been updated from a source, so no earlier version is kept").arg(id));
    const QDir root(m_folder);
    const QString previous = root.filePath(previousPrefix + plugin.id);
    PK_CHECK(removeTree(previous + '/' + disabledMarker));
    if (!plugin.enabled)
        PK_CHECK(writeFolder(previous, {{disabledMarker, {}}}));
    return swapIn(previous, plugin.folder, root.filePath(sparePrefix + plugin.id));
}

Result<> InstalledPlugins::remove(const QString &id) const
{
    const Result<Handle> lock = beginChange();
    PK_CHECK(lock);
    PK_TRY(plugin, find(id));
    const QString scratch = QDir(m_folder).filePath(scratchName);
    PK_CHECK(swapIn(plugin.folder, scratch, {}));
    PK_CHECK(removeTree(QDir(m_folder).filePath(previousPrefix + plugin.id)));
    return removeTree(scratch);
}

Result<> InstalledPlugins::setEnabled(const QString &id, bool enabled) const
{
    const Result<Handle> lock = beginChange();
    PK_CHECK(lock);
    PK_TRY(plugin, find(id));
    if (plugin.enabled == enabled)
        return {};
    return enabled ? removeTree(plugin.folder + '/' + disabledMarker)
                   : writeFolder(plugin.folder, {{disabledMarker, {}}});
}

} // namespace pixkiln
