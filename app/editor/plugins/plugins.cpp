#include "editor/plugins/plugins.h"

#include "core/plugin/manifest.h"
#include "editor/base/filewatch.h"
#include "editor/base/settings.h"

#include <QDateTime>
#include <QDir>

namespace pixkiln {

namespace {

using Origin = PluginEntry::Origin;

PluginEntry linkedEntry(const QString &place, const Result<FilterPtr> &loaded)
{
    if (!loaded)
        return {Origin::Linked, QFileInfo(place).fileName(), place, loaded};
    Filter filter = **loaded;
    if (!QFileInfo(place).isDir() || !filter.id.contains(u'.'))
        filter.id = place;
    return {Origin::Linked, filter.id, place, std::make_shared<const Filter>(filter)};
}

/// Changes when a plugin is installed, updated or removed.
QStringList installedState()
{
    QStringList state;
    for (const QFileInfo &entry : QDir(Catalog::userFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        state << entry.fileName() + u'/' + QString::number(entry.metadataChangeTime().toMSecsSinceEpoch());
    return state;
}

} // namespace

Plugins::Plugins(QStringList folders, Settings *settings, QObject *parent)
    : QObject(parent), m_folders(std::move(folders)), m_settings(settings), m_catalog(Catalog::load(m_folders))
{
    for (const QString &place : settings->value(Settings::Key::LinkedPlugins).toStringList())
        m_linked.append(linkedEntry(place, loadPlugin(place)));
    merge();

    auto *watch = new FileWatch(this);
    watch->setPaths({Catalog::userFolder()});
    connect(watch, &FileWatch::changed, this, [this, seen = installedState()]() mutable {
        if (const QStringList now = installedState(); std::exchange(seen, now) != now)
            std::ignore = reloadAfter({});
    });
}

QList<FilterPtr> Plugins::sorted() const
{
    QStringList ids;
    for (const FilterPtr &filter : m_catalog.sorted())
        ids.append(filter->id);
    for (const PluginEntry &entry : m_linked) {
        if (entry.filter && !ids.contains(entry.id))
            ids.append(entry.id);
    }
    QList<FilterPtr> filters;
    for (const QString &id : std::as_const(ids))
        filters.append(m_filters.value(id));
    return filters;
}

QList<Error> Plugins::problems() const
{
    QList<Error> errors;
    for (const Catalog::Problem &problem : m_catalog.problems())
        errors.append(problem.error);
    // A linked plugin whose files were deleted is no longer wanted, so do not warn about it at every start.
    for (const PluginEntry &entry : m_linked) {
        if (!entry.filter && QFileInfo::exists(entry.path))
            errors.append(entry.filter.error());
    }
    return errors;
}

QList<PluginEntry> Plugins::entries() const
{
    QList<PluginEntry> all = m_linked;
    QSet<QString> installed;
    for (const InstalledPlugin &plugin : InstalledPlugins().list()) {
        all.append({Origin::Installed, plugin.id, plugin.folder, plugin.filter, plugin.enabled});
        installed.insert(QFileInfo(plugin.folder).canonicalFilePath());
        for (const Catalog::Problem &problem : m_catalog.problems()) {
            if (problem.folder == plugin.folder)
                all.last().filter = fail(problem.error);
        }
    }
    for (const Catalog::Problem &problem : m_catalog.problems()) {
        if (!installed.contains(QFileInfo(problem.folder).canonicalFilePath()))
            all.append({Origin::Folder, QDir(problem.folder).dirName(), problem.folder, fail(problem.error)});
    }
    for (const FilterPtr &filter : m_catalog.sorted()) {
        if (const QString path = m_catalog.pathOf(filter->id); !installed.contains(path))
            all.append({filter->builtIn ? Origin::BuiltIn : Origin::Folder, filter->id, path, filter});
    }
    std::ranges::stable_sort(all, {}, &PluginEntry::origin);
    return all;
}

std::optional<PluginEntry> Plugins::find(const QString &id) const
{
    const FilterPtr used = m_filters.value(id);
    for (const PluginEntry &entry : entries()) {
        if (used && entry.filter && (*entry.filter)->id == id && (*entry.filter)->digest == used->digest)
            return entry;
    }
    return std::nullopt;
}

QString Plugins::placeOf(const QString &path)
{
    const QFileInfo file(path);
    return QDir::cleanPath(file.fileName() == u"plugin.json" ? file.absolutePath() : file.absoluteFilePath());
}

bool Plugins::isPlugin(const QString &path)
{
    const QString place = placeOf(path);
    return QFileInfo::exists(place + "/plugin.json")
           || ((place.endsWith(".cl") || isShaderFile(place)) && !QFileInfo(place).isDir());
}

Result<FilterPtr> Plugins::link(const QString &path)
{
    PK_TRY(filter, loadPlugin(placeOf(path)));
    return link(path, *filter);
}

FilterPtr Plugins::link(const QString &path, const Filter &filter)
{
    const PluginEntry entry = linkedEntry(placeOf(path), std::make_shared<const Filter>(filter));
    m_linked.removeIf([&](const PluginEntry &old) { return old.path == entry.path || old.id == entry.id; });
    m_linked.append(entry);

    // Reread the list from the settings, since another window may have added to it.
    QStringList places = m_settings->value(Settings::Key::LinkedPlugins).toStringList();
    places.removeAll(entry.path);
    m_settings->setValue(Settings::Key::LinkedPlugins, places << entry.path);
    merge();
    return m_filters.value(entry.id);
}

void Plugins::unlink(const QString &path)
{
    m_linked.removeIf([&](const PluginEntry &entry) { return entry.path == path; });
    QStringList places = m_settings->value(Settings::Key::LinkedPlugins).toStringList();
    places.removeAll(path);
    m_settings->setValue(Settings::Key::LinkedPlugins, places);
    merge();
}

Result<> Plugins::install(const Bundle &bundle)
{
    return reloadAfter(InstalledPlugins().install(bundle));
}

Result<> Plugins::remove(const QString &id)
{
    return reloadAfter(InstalledPlugins().remove(id));
}

Result<> Plugins::setEnabled(const QString &id, bool enabled)
{
    return reloadAfter(InstalledPlugins().setEnabled(id, enabled));
}

Result<> Plugins::reloadAfter(Result<> change)
{
    m_catalog = Catalog::load(m_folders);
    merge();
    return change;
}

void Plugins::merge()
{
    Filters filters = m_catalog.filters();
    for (const PluginEntry &entry : std::as_const(m_linked)) {
        if (entry.filter)
            filters.insert(entry.id, *entry.filter);
    }
    for (FilterPtr &filter : filters) {
        if (const FilterPtr old = m_filters.value(filter->id); old && old->digest == filter->digest)
            filter = old;
    }
    m_filters = std::move(filters);
    Q_EMIT changed();
}

} // namespace pixkiln
