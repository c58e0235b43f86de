#pragma once

#include "formats/writer.h"
#include "platform/files.h"

#include <QSettings>

namespace pixkiln {

struct ExportPreset {
    QString name;
    ExportOptions options;
    bool builtIn = false;
};

/// What the editor remembers between runs. A damaged value reads as its default.
class Settings : public QObject
{
    Q_OBJECT

public:
    /// Plain values, each kept under a key of its own.
    enum class Key {
        Device,
        DisplayProfile,
        ExportFolder,
        ExportPattern,
        Geometry,
        Panels,
        FilmstripHidden,
        NoSidecars,
        LinkedPlugins,
        DriverAdviceGiven,
        TileWidth,
        AutoAdvance,
    };

    using QObject::QObject;

    /// Why the user's settings file is not being used, in which case changes last only until the editor quits. Empty if
    /// the file is in use.
    static QString refusal();

    QVariant value(Key key) const;
    QString text(Key key) const { return value(key).toString(); }
    void setValue(Key key, const QVariant &value);

    /// Newest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString &path);
    void clearRecentFiles();

    /// The FilterListEntry::key of each favorite.
    QStringList favorites() const;
    void setFavorite(const QString &key, bool favorite);

    bool usesLightTheme() const;
    void setUsesLightTheme(bool light);
    bool showsThumbnails() const;
    void setShowsThumbnails(bool shown);

    /// The built-in presets, starting with the web preset, followed by the user's.
    QList<ExportPreset> exportPresets() const;
    /// Replaces the user's preset of that name, if there is one.
    void saveExportPreset(const QString &name, const ExportOptions &options);
    void removeExportPreset(const QString &name);
    ExportOptions lastExport() const;
    void setLastExport(const ExportOptions &options);

Q_SIGNALS:
    void recentFilesChanged();
    void favoritesChanged();

private:
    static QString pathInUse();

    QSettings m_settings{pathInUse(), QSettings::IniFormat};
};

/// Whether two sets of options write the same file.
bool sameExport(const ExportOptions &a, const ExportOptions &b);

} // namespace pixkiln
