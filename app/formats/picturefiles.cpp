#include "formats/picturefiles.h"

#include "core/base/text.h"
#include "formats/recipefile.h"

#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace pixkiln {
namespace {

constexpr const char *rawSuffixes =
    "3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw";

namespace fs = std::filesystem;

/// Orders "2.jpg" before "10.jpg", the same in every locale.
QString naturalKey(const QString &path)
{
    constexpr qsizetype digits = 20;
    QString key;
    for (qsizetype start = 0, end = 0; start < path.size(); start = end) {
        while (end < path.size() && path[end].isDigit())
            ++end;
        key += end > start ? path.sliced(start, end - start).rightJustified(digits, '0') : path[end++].toCaseFolded();
    }
    return key;
}

// QDir would leave out, without a word, the names that are not UTF-8 and the folders that it may not read.
void addEntries(const fs::path &folder, bool recursive, FolderListing &listing)
{
    const auto complain = [&](const fs::path &path, const QString &cause) {
        listing.unreachable << QFile::decodeName(path.c_str()) + ": " + cause;
    };
    std::error_code failure, ignored;
    for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator(); entry.increment(failure)) {
        const QString path = QFile::decodeName(entry->path().c_str());
        const QStringView name = QStringView(path).sliced(path.lastIndexOf('/') + 1);
        if (name.startsWith('.') || name.endsWith(sidecarEnding) || name.endsWith(u".xmp", Qt::CaseInsensitive))
            continue;
        const bool isFolder = entry->is_directory(ignored);
        if (isFolder && recursive && !entry->is_symlink(ignored))
            addEntries(entry->path(), recursive, listing);
        else if (isFolder || !name.contains('.')
                 || !readableSuffixes().contains(name.sliced(name.lastIndexOf('.') + 1), Qt::CaseInsensitive))
            ++listing.passedOver;
        else if (QFile::encodeName(path) != entry->path().c_str())
            complain(entry->path(), Text::tr("its name is not valid UTF-8; rename it"));
        else if (entry->is_symlink(ignored) && !entry->exists(ignored))
            complain(entry->path(), Text::tr("this link leads to no file"));
        else
            listing.pictures << path;
    }
    if (failure)
        complain(folder, Text::tr("cannot be listed: %1").arg(qt_error_string(failure.value())));
}

} // namespace

bool hasRawSuffix(const QString &path)
{
    static const QStringList suffixes = QString(rawSuffixes).split(' ');
    return suffixes.contains(QStringView(path).sliced(path.lastIndexOf('.') + 1), Qt::CaseInsensitive)
           && path.contains('.');
}

const QStringList &readableSuffixes()
{
    static const QStringList suffixes =
        (QStringLiteral("jpg jpeg jpe jfif png apng tif tiff webp avif heic heif hif jxl gif bmp exr hdr "
                        "pbm pgm ppm pnm pam pfm tga ico jp2 j2k j2c jpf jpx svg svgz psd psb ora ")
         + rawSuffixes)
            .split(' ');
    return suffixes;
}

FolderListing listFolder(const QString &folder, bool recursive)
{
    FolderListing listing;
    addEntries(QFile::encodeName(folder).constData(), recursive, listing);
    std::vector<std::pair<QString, QString>> keyed;
    for (const QString &path : std::as_const(listing.pictures))
        keyed.emplace_back(naturalKey(path.mid(folder.size())), path);
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, listing.pictures.begin(), [](const auto &entry) { return entry.second; });
    listing.unreachable.sort();
    return listing;
}

} // namespace pixkiln
