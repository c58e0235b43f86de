#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

/// Reads the plugin in a folder, or the bare kernel or shader in a file. Errors give the file, the line and the reason.
Result<FilterPtr> loadPlugin(const QString &path);
/// The two halves of loadPlugin(). The texts are plugin.json and the sources, as their author wrote them.
Result<QMap<QString, QString>> readPluginTexts(const QString &folder);
Result<FilterPtr> loadFromTexts(const QString &folder, const QMap<QString, QString> &files);
/// The path of a file that a plugin brings along. A link that leads out of `folder` does not count.
Result<QString> ownFile(const QString &folder, const QString &name);

/// The plugins that were found, and those that could not be loaded.
class Catalog
{
public:
    struct Problem {
        QString folder;
        Error error;
    };

    /// The built-in plugins, those that the user has installed, and those in or below `extraFolders`.
    static Catalog load(const QStringList &extraFolders = {});
    /// Like load(), but if all of `ids` are built in, loads only those plugins, which is much faster.
    static Catalog loadFor(const QStringList &ids, const QStringList &extraFolders = {});
    static QString userFolder();

    const Filters &filters() const { return m_filters; }
    /// Sorted by category, in the order of a typical editing workflow, and then by name.
    QList<FilterPtr> sorted() const;
    const QList<Problem> &problems() const { return m_problems; }

    /// The error suggests the nearest id, or says why the plugin did not load. In this function, addPath() and
    /// parseStep(), Kind::Invalid always means a mistake in the argument, never a mistake in a plugin.
    Result<FilterPtr> find(const QString &id) const;
    /// The folder or bare kernel that the filter of that id was loaded from.
    QString pathOf(const QString &id) const { return m_folders.value(id); }
    /// Loads a plugin's folder or a bare kernel, or reloads it if it is already known. Returns the id for steps to use:
    /// the plugin's own id, or `path` for a bare kernel or a modified copy of another plugin.
    Result<QString> addPath(const QString &path);
    /// The step that command-line `text` describes. If it names a plugin by path, that plugin joins the catalog.
    Result<Step> parseStep(const QString &text);

private:
    void addFolder(const QString &folder, bool builtIn, int depth);

    Filters m_filters;
    QHash<QString, QString> m_folders;
    QList<Problem> m_problems;
    QStringList m_disabled; ///< The folder names of the disabled plugins.
};

} // namespace pixkiln
