#pragma once

#include "bundles/bundle.h"
#include "catalog/catalog.h"

#include <QUrl>

namespace pixkiln {

struct InstalledPlugin {
    QString id; ///< The name of its folder.
    QString folder;
    bool enabled = true;
    Result<FilterPtr> filter; ///< The filter, or the error that kept it from loading.
    QUrl source;              ///< The index that it came from, if any.
    bool canRestore = false;  ///< The version before its last update from there is still kept.
};

/// The user's plugins, one folder each. Every change is atomic, even if the process is killed, and several processes
/// may make changes concurrently.
class InstalledPlugins
{
public:
    explicit InstalledPlugins(QString folder = Catalog::userFolder()) : m_folder(std::move(folder)) {}

    /// Sorted by id. Includes disabled and broken plugins.
    QList<InstalledPlugin> list() const;
    /// Also finds a plugin that was copied in under another name. The error suggests the nearest id.
    Result<InstalledPlugin> find(const QString &id) const;

    /// Replaces any installed version. A plugin that was disabled stays disabled. With a `source`, the replaced version
    /// is kept.
    Result<> install(const Bundle &bundle, const QUrl &source = {}) const;
    /// Swaps a plugin with the version that was kept, so a second call undoes the first.
    Result<> restore(const QString &id) const;
    /// If the plugin is a link to an author's working copy, only the link is removed.
    Result<> remove(const QString &id) const;
    Result<> setEnabled(const QString &id, bool enabled) const;

private:
    Result<Handle> beginChange() const;

    QString m_folder;
};

} // namespace pixkiln
