#include "photos/storedannotations.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/picturefiles.h"
#include "formats/xmpfile.h"
#include "photos/photofiles.h"
#include "photos/pictureidentity.h"
#include "photos/privatefiles.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>
#include <QJsonDocument>

namespace pixkiln {
namespace {

QString privateFileOf(const QString &picture)
{
    return PrivateFiles("annotations").fileFor(picture, fileDigest(picture));
}

/// Empty if there is none.
QString existingPrivateFileOf(const QString &picture)
{
    const QString file = QFileInfo::exists(PrivateFiles("annotations").folder()) ? privateFileOf(picture) : QString();
    return QFileInfo::exists(file) ? file : QString();
}

Result<Annotations> readPrivateFile(const QString &path)
{
    PK_TRY(bytes, readSmallFile(path, limits::jsonBytes));
    const QJsonDocument json = QJsonDocument::fromJson(bytes);
    if (!json.isObject())
        return fail(Error::Kind::Damaged, Text::tr("%1: it is not valid JSON").arg(path));
    return annotationsFromJson(json.object());
}

/// darktable and digiKam read photo.cr2.xmp, and Lightroom only photo.xmp, and that only for raw files.
QStringList sidecarsToWrite(const QString &picture)
{
    QStringList files = xmpSidecarsOf(picture);
    const auto isShared = [&](const QString &file) { return isSharedSidecar(file, picture); };
    if (std::ranges::all_of(files, isShared))
        files << picture + ".xmp";
    if (hasRawSuffix(picture) && std::ranges::none_of(files, isShared))
        files.prepend(withoutSuffix(picture) + ".xmp");
    else if (!hasRawSuffix(picture) && isShared(files.first()) && !namesakesOf(picture).isEmpty())
        files.removeFirst();
    return files;
}

} // namespace

StoredAnnotations readStoredAnnotations(const QString &picture)
{
    const QString own = existingPrivateFileOf(picture);
    QStringList files = xmpSidecarsOf(picture) << own;
    files.removeAll(QString());
    std::ranges::stable_sort(files, {},
                             [](const QString &file) { return QFileInfo(file).lastModified().toMSecsSinceEpoch(); });
    StoredAnnotations stored;
    for (const QString &file : std::as_const(files)) {
        if (const Result<Annotations> found = file == own ? readPrivateFile(file) : readXmpFile(file))
            stored.values = stored.values.with(*found);
        else
            stored.problems << found.error().message;
    }
    return stored;
}

Result<QStringList> storeAnnotations(const QString &picture, const Annotations &change, const Annotations &embedded,
                                     bool writesSidecars)
{
    if (!QFileInfo(picture).isFile())
        return fail(Error::Kind::File, Text::tr("%1: there is no such file").arg(picture));
    // Each file that is written becomes the newest, so it must agree with all that counts now.
    const Annotations wanted = embedded.with(readStoredAnnotations(picture).values).with(change);
    QStringList notices;
    bool isStored = false;
    for (const QString &file : writesSidecars ? sidecarsToWrite(picture) : QStringList()) {
        const Result<> written = readXmpFile(file).and_then(
            [&](const Annotations &held) { return annotateXmpFile(file, wanted.beyond(held)); });
        if (!written)
            notices << Text::tr("%1, so it was left alone").arg(written.error().message);
        isStored |= written.has_value();
    }
    if (isStored) {
        if (const QString old = existingPrivateFileOf(picture); !old.isEmpty())
            QFile::remove(old);
        return notices;
    }
    const QString file = privateFileOf(picture);
    QDir().mkpath(QFileInfo(file).path());
    PK_CHECK(writeFileAtomically(file, QJsonDocument(toJson(wanted)).toJson()));
    if (writesSidecars)
        notices << Text::tr("the values are kept on this computer instead");
    return notices;
}

} // namespace pixkiln
