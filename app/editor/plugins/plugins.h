#pragma once

#include "bundles/installedplugins.h"

#include <QObject>

namespace pixkiln {

class Settings;

struct PluginEntry {
    enum class Origin {
        Linked,    ///< Dropped on the window or opened in the workshop, and loaded in place.
        Installed, ///< In the user's plugin folder.
        Folder,    ///< In a folder that the editor was started with.
        BuiltIn,
    };

    Origin origin = Origin::BuiltIn;
    QString id; ///< For a plugin that fails to load, the name of its folder or file.
    QString path;
    Result<FilterPtr> filter;
    bool enabled = true;
};

/// The filters that the editor offers, and the operations that change them. A linked plugin takes precedence over any
/// other with the same id. A bare kernel uses its path as its id, and so does a linked folder whose own id is reserved.
class Plugins : public QObject
{
    Q_OBJECT

public:
    /// `settings` remembers the links.
    Plugins(QStringList folders, Settings *settings, QObject *parent = nullptr);

    /// A filter that has not changed keeps its address.
    const Filters &filters() const { return m_filters; }
    /// In the order of Catalog::sorted(), then the linked ones.
    QList<FilterPtr> sorted() const;
    /// Why some plugins did not load.
    QList<Error> problems() const;
    /// Sorted by origin. Includes disabled and broken plugins.
    QList<PluginEntry> entries() const;
    /// The plugin that runs for steps with this filter id.
    std::optional<PluginEntry> find(const QString &id) const;

    /// The folder or bare kernel that `path` stands for, as an absolute path.
    static QString placeOf(const QString &path);
    /// Whether `path` is a plugin's folder, its manifest, or a bare kernel.
    static bool isPlugin(const QString &path);
    /// Loads or reloads the plugin at `path`, and remembers the path in the settings.
    Result<FilterPtr> link(const QString &path);
    /// The same for a `filter` that was already loaded from `path`. The returned filter has the id that steps must use.
    FilterPtr link(const QString &path, const Filter &filter);
    /// Leaves its files alone.
    void unlink(const QString &path);

    Result<> install(const Bundle &bundle);
    Result<> remove(const QString &id);
    Result<> setEnabled(const QString &id, bool enabled);

Q_SIGNALS:
    void changed();

private:
    Result<> reloadAfter(Result<> change);
    void merge();

    QStringList m_folders;
    Settings *m_settings;
    Catalog m_catalog;
    QList<PluginEntry> m_linked;
    Filters m_filters;
};

} // namespace pixkiln
