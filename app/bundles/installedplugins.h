#pragma once

#include "bundles/bundle.h"
#include "catalog/catalog.h"

namespace pixkiln {

struct InstalledPlugin {
    QString id; ///< The name of its folder.
    QString folder;
    bool enabled = true;
    Result<FilterPtr> filter; ///< Or why it does not load.
};

/// The user's plugins, a folder each. Every change is all or nothing, even if the process is killed, and any number of
/// processes may make them.
class InstalledPlugins
{
public:
    explicit InstalledPlugins(QString folder = Catalog::userFolder()) : m_folder(std::move(folder)) {}

    /// By id, with those that are disabled or broken.
    QList<InstalledPlugin> list() const;
    /// Also finds a plugin that was copied in under another name. The error suggests the nearest id.
    Result<InstalledPlugin> find(const QString &id) const;

    /// Replaces any version that is there. A plugin that was disabled stays so.
    Result<> install(const Bundle &bundle) const;
    /// Of a link to an author's working copy, only the link goes.
    Result<> remove(const QString &id) const;
    Result<> setEnabled(const QString &id, bool enabled) const;

private:
    Result<Handle> beginChange() const;

    QString m_folder;
};

} // namespace pixkiln
