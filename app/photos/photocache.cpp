// An entry is a file, named by a digest of its key. It starts with a checksum, so nothing is parsed that Pixkiln did
// not write, and a write needs no sync.

#include "photos/photocache.h"

#include "formats/messages.h"
#include "photos/photofiles.h"
#include "photos/pictureidentity.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>

namespace pixkiln {
namespace {

QString cacheFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/pixkiln/photos";
}

QString fileFor(const QString &key)
{
    return cacheFolder() + u'/' + digestOf(PIXKILN_VERSION + key.toUtf8());
}

QByteArray checksumOf(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5);
}

} // namespace

QByteArray cachedBytes(const QString &key)
{
    constexpr qint64 checksumBytes = 16, mostBytes = 8 << 20;
    QFile file(fileFor(key));
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray checksum = file.read(checksumBytes), bytes = file.read(std::min(file.size(), mostBytes));
    return checksum == checksumOf(bytes) ? bytes : QByteArray();
}

void cacheBytes(const QString &key, const QByteArray &bytes)
{
    QFile file(fileFor(key));
    // Thumbnails are as private as their photos.
    if (!QFileInfo::exists(cacheFolder()) && QDir().mkpath(cacheFolder()))
        QFile::setPermissions(cacheFolder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (file.open(QIODevice::WriteOnly))
        file.write(checksumOf(bytes) + bytes);
}

QImage cachedThumbnail(const QString &key)
{
    const QByteArray bytes = cachedBytes("thumbnail " + key);
    return bytes.isEmpty() ? QImage() : QImage::fromData(bytes, bytes.startsWith("\x89PNG") ? "png" : "jpeg");
}

void cacheThumbnail(const QString &key, const QImage &thumbnail)
{
    const QImage pixels = thumbnail.convertToFormat(QImage::Format_ARGB32);
    const auto *first = reinterpret_cast<const QRgb *>(pixels.constBits());
    const bool isOpaque =
        std::all_of(first, first + pixels.sizeInBytes() / 4, [](QRgb pixel) { return qAlpha(pixel) == 255; });
    QBuffer buffer;
    if (isOpaque ? pixels.save(&buffer, "jpeg", 85) : pixels.save(&buffer, "png"))
        cacheBytes("thumbnail " + key, buffer.data());
}

Result<PictureInfo> cachedPictureInfo(const QString &path)
{
    const QString key = "info " + stampOf(path) + path;
    if (const QByteArray known = cachedBytes(key); !known.isEmpty())
        return infoFromJson(QJsonDocument::fromJson(known).object());
    PK_TRY(info, readPictureInfo(path, forRendering({})));
    cacheBytes(key, QJsonDocument(toJson(info)).toJson(QJsonDocument::Compact));
    return info;
}

void trimPhotoCache(qint64 mostBytes)
{
    constexpr qint64 blockBytes = 4096;
    for (const QFileInfo &file : QDir(cacheFolder()).entryInfoList(QDir::Files, QDir::Time)) {
        mostBytes -= std::max(file.size(), blockBytes);
        if (mostBytes < 0)
            QFile::remove(file.filePath());
    }
}

} // namespace pixkiln
