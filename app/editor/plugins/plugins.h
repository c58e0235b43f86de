#pragma once

#include "bundles/installedplugins.h"

#include <QObject>

namespace pixkiln {

class Settings;

struct PluginEntry {
    enum class Origin {
        Linked,    ///< Dropped on the window or opened in the workshop, and run from where it lies.
        Installed, ///< In the user's plugin folder.
        Folder,    ///< In a folder that the editor was started with.
        BuiltIn,
    };

    Origin origin = Origin::BuiltIn;
    QString id; ///< Of one that does not load, the name of its folder or file.
    QString path;
    Result<FilterPtr> filter;
    bool enabled = true;
};

/// The filters that the editor offers, and the ways to change them. A linked plugin comes before any other of its id.
///
/// A bare kernel's id is its path, and so is that of a linked folder whose own id is reserved.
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
    /// By origin, with those that are disabled or broken.
    QList<PluginEntry> entries() const;
    /// The one that steps with this id run.
    std::optional<PluginEntry> find(const QString &id) const;

    /// The folder or bare kernel that `path` stands for, as an absolute path.
    static QString placeOf(const QString &path);
    /// Whether `path` is a plugin's folder, its manifest, or a bare kernel.
    static bool isPlugin(const QString &path);
    /// Loads the plugin at `path`, anew if it is known, and remembers the place.
    Result<FilterPtr> link(const QString &path);
    /// The same for one that was loaded from `path` already. Returns it under the id that steps name it by.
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
