#include "editor/base/settings.h"

#include <QStandardPaths>
#include <QTemporaryDir>

namespace pixkiln {

namespace {

constexpr int recentFileCount = 12;

QSettings usersFile()
{
    return {QSettings::IniFormat, QSettings::UserScope, "pixkiln", "pixkiln"};
}

const char *keyName(Settings::Key key)
{
    constexpr std::array names{
        "device",          "view/displayProfile", "export/folder",          "export/pattern",
        "window/geometry", "window/panels",       "window/filmstripHidden", "files/noSidecars",
        "plugins/linked",  "device/adviceGiven",  "browse/tileWidth",       "browse/autoAdvance"};
    return names.at(size_t(key));
}

const QStringList metadataNames{"all", "no-location", "none"};

QVariantMap toMap(const ExportOptions &options)
{
    const FormatInfo &format = formatInfo(options.format);
    return {
        {"format", format.suffixes.first()},
        {"quality", options.quality > 0 ? options.quality : format.defaultQuality},
        {"depth", options.depth ? bytesPerPixel(*options.depth) * 2 : 0},
        {"longestSide", options.longestSide},
        {"srgb", options.convertToSrgb},
        {"metadata", metadataNames.at(int(options.metadata))},
        {"background", options.background.toText()},
        {"wideGamut", options.wideGamut},
        {"hdr", options.hdr},
        {"sharpening", options.sharpening},
        {"watermark", options.watermark.text},
        {"watermarkPicture", options.watermark.picture},
        {"watermarkPlace", watermarkPlaceNames().at(int(options.watermark.place))},
    };
}

ExportOptions fromMap(const QVariantMap &map)
{
    ExportOptions options;
    options.format = formatForSuffix(map.value("format").toString()).value_or(FileFormat::Jpeg);
    options.quality = std::clamp(map.value("quality").toInt(), 0, 100);
    for (const Depth depth : formatInfo(options.format).depths) {
        if (map.value("depth").toInt() == bytesPerPixel(depth) * 2)
            options.depth = depth;
    }
    options.longestSide = std::max(map.value("longestSide").toInt(), 0);
    options.convertToSrgb = map.value("srgb").toBool();
    options.metadata = KeepMetadata(std::max<qsizetype>(metadataNames.indexOf(map.value("metadata").toString()), 0));
    options.background = Color::fromText(map.value("background").toString()).value_or(options.background);
    options.wideGamut = map.value("wideGamut").toBool();
    options.hdr = map.value("hdr").toBool();
    options.sharpening = qBound(0., map.value("sharpening").toDouble(), 2.);
    options.watermark = {map.value("watermark").toString(), map.value("watermarkPicture").toString(),
                         Watermark::Place(std::max<qsizetype>(
                             watermarkPlaceNames().indexOf(map.value("watermarkPlace").toString()), 0))};
    return options;
}

} // namespace

bool sameExport(const ExportOptions &a, const ExportOptions &b)
{
    return toMap(a) == toMap(b);
}

QString Settings::refusal()
{
    // A file without that key is of format 1.
    const QSettings file = usersFile();
    if (file.value("format", 1).toInt() <= 1)
        return {};
    return tr("%1: format %2 is newer than this version of Pixkiln, so the file is left alone, and changes to settings "
              "are not kept.")
        .arg(file.fileName(), file.value("format").toString());
}

QString Settings::pathInUse()
{
    if (refusal().isEmpty())
        return usersFile().fileName();
    static const QTemporaryDir scratch;
    return scratch.filePath("pixkiln.ini");
}

QVariant Settings::value(Key key) const
{
    return m_settings.value(keyName(key));
}

void Settings::setValue(Key key, const QVariant &value)
{
    m_settings.setValue(keyName(key), value);
}

QStringList Settings::recentFiles() const
{
    return m_settings.value("files/recent").toStringList();
}

void Settings::addRecentFile(const QString &path)
{
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    m_settings.setValue("files/recent", files.mid(0, recentFileCount));
    Q_EMIT recentFilesChanged();
}

void Settings::clearRecentFiles()
{
    m_settings.remove("files/recent");
    Q_EMIT recentFilesChanged();
}

QStringList Settings::favorites() const
{
    return m_settings.value("library/favorites").toStringList();
}

void Settings::setFavorite(const QString &key, bool favorite)
{
    QStringList keys = favorites();
    keys.removeAll(key);
    if (favorite)
        keys.append(key);
    m_settings.setValue("library/favorites", keys);
    Q_EMIT favoritesChanged();
}

bool Settings::usesLightTheme() const
{
    return m_settings.value("view/theme").toString() == "light";
}

void Settings::setUsesLightTheme(bool light)
{
    m_settings.setValue("view/theme", light ? "light" : "dark");
}

bool Settings::showsThumbnails() const
{
    return m_settings.value("library/thumbnails", true).toBool();
}

void Settings::setShowsThumbnails(bool shown)
{
    m_settings.setValue("library/thumbnails", shown);
}

QList<ExportPreset> Settings::exportPresets() const
{
    QList<ExportPreset> presets{
        {tr("Web"),
         {.quality = 85, .longestSide = 2048, .convertToSrgb = true, .metadata = KeepMetadata::NoLocation},
         true},
        {tr("Full-size JPEG"), {}, true},
        {tr("Lossless PNG"), {.format = FileFormat::Png}, true},
        {tr("16-bit TIFF"), {.format = FileFormat::Tiff, .depth = Depth::Bits16}, true},
    };
    const QVariantMap saved = m_settings.value("export/presets").toMap();
    for (auto preset = saved.cbegin(); preset != saved.cend(); ++preset)
        presets.append({preset.key(), fromMap(preset->toMap())});
    return presets;
}

void Settings::saveExportPreset(const QString &name, const ExportOptions &options)
{
    QVariantMap saved = m_settings.value("export/presets").toMap();
    saved.insert(name, toMap(options));
    m_settings.setValue("export/presets", saved);
}

void Settings::removeExportPreset(const QString &name)
{
    QVariantMap saved = m_settings.value("export/presets").toMap();
    saved.remove(name);
    m_settings.setValue("export/presets", saved);
}

ExportOptions Settings::lastExport() const
{
    return fromMap(m_settings.value("export/last").toMap());
}

void Settings::setLastExport(const ExportOptions &options)
{
    m_settings.setValue("export/last", toMap(options));
}

} // namespace pixkiln
