#include "photos/photofiles.h"

#include "formats/picturefiles.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSet>

namespace pixkiln {

QString stampOf(const QString &path)
{
    const QFileInfo file(path);
    return file.exists()
               ? QString::number(file.size()) + u'@' + QString::number(file.lastModified().toMSecsSinceEpoch())
               : QString();
}

QString withoutSuffix(const QString &path)
{
    const qsizetype dot = path.lastIndexOf(u'.');
    return dot > path.lastIndexOf(u'/') + 1 ? path.left(dot) : path;
}

QStringList xmpSidecarsOf(const QString &picture)
{
    QStringList found;
    for (const QString &start : {withoutSuffix(picture), picture}) {
        if (QFileInfo::exists(start + ".xmp"))
            found << start + ".xmp";
        else if (QFileInfo::exists(start + ".XMP"))
            found << start + ".XMP";
    }
    found.removeDuplicates();
    return found;
}

bool isSharedSidecar(const QString &sidecar, const QString &picture)
{
    return withoutSuffix(sidecar) != picture;
}

QStringList namesakesOf(const QString &picture)
{
    const QString start = withoutSuffix(picture) + u'.';
    QStringList found;
    for (const QString &suffix : readableSuffixes()) {
        for (const QString &path : {start + suffix, start + suffix.toUpper()}) {
            if (path.compare(picture, Qt::CaseInsensitive) != 0 && QFileInfo::exists(path))
                found << path;
        }
    }
    return found;
}

QHash<QString, QString> pairsAmong(const QStringList &pictures)
{
    static const QStringList fromCamera{".jpg", ".jpeg", ".heic", ".heif", ".hif"};
    QHash<QString, QString> rawByStem, pairs;
    for (const QString &picture : pictures) {
        if (hasRawSuffix(picture))
            rawByStem.insert(withoutSuffix(picture), picture);
    }
    for (const QString &picture : rawByStem.isEmpty() ? QStringList() : pictures) {
        const QString stem = withoutSuffix(picture);
        if (rawByStem.contains(stem) && fromCamera.contains(picture.mid(stem.size()).toLower()))
            pairs.insert(rawByStem.take(stem), picture);
    }
    return pairs;
}

QStringList withoutCompanions(QStringList pictures, const QHash<QString, QString> &pairs)
{
    const QSet<QString> companions(pairs.begin(), pairs.end());
    pictures.removeIf([&](const QString &picture) { return companions.contains(picture); });
    return pictures;
}

} // namespace pixkiln
