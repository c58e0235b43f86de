#include "editor/storage/photomoves.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "editor/storage/editfiles.h"
#include "editor/storage/layerfiles.h"
#include "formats/recipefile.h"
#include "photos/photofiles.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {
namespace {

bool isTaken(const QString &path)
{
    return QFileInfo::exists(path) || QFileInfo(path).isSymLink();
}

/// darktable keeps the further versions of photo.jpg in photo_01.jpg.xmp and so on.
QString darktableVersion(const QString &picture, int number)
{
    const QString stem = withoutSuffix(picture);
    return stem + QStringLiteral("_%1").arg(number, 2, 10, QChar('0')) + picture.mid(stem.size());
}

/// The files beside the picture that belong to it.
QList<PhotoMove> sidecarMoves(const PhotoMove &move)
{
    QList<PhotoMove> moves;
    for (const QString &file : xmpSidecarsOf(move.from))
        moves.append({file, (isSharedSidecar(file, move.from) ? withoutSuffix(move.to) : move.to) + file.right(4)});
    for (int number = 1;
         isTaken(darktableVersion(move.from, number) + ".xmp") && !isTaken(darktableVersion(move.from, number));
         ++number)
        moves.append({darktableVersion(move.from, number) + ".xmp", darktableVersion(move.to, number) + ".xmp"});
    if (isTaken(sidecarPath(move.from)))
        moves.append({sidecarPath(move.from), sidecarPath(move.to)});
    return moves;
}

bool isNeededByOthers(const QString &sidecar, const QString &picture)
{
    return withoutSuffix(sidecar) == withoutSuffix(picture) && !namesakesOf(picture).isEmpty();
}

Error taken(const QString &path)
{
    return {Error::Kind::File, Text::tr("%1 exists already, and nothing is overwritten").arg(path)};
}

/// A file that is there already with these bytes is from an attempt that was cut off.
Result<> writeNew(const QString &path, const QByteArray &bytes)
{
    if (!isTaken(path))
        return writeFileAtomically(path, bytes);
    return readSmallFile(path, bytes.size()).value_or(QByteArray()) == bytes ? Result<>() : fail(taken(path));
}

/// The content of a file at its new path. An edit names other files by relative paths, which change with its folder.
Result<QByteArray> contentFor(const PhotoMove &move, const Filters &filters)
{
    const QString folder = QFileInfo(move.to).path();
    Result<SavedEdit> edit = move.from.endsWith(sidecarEnding) && QFileInfo(move.from).path() != folder
                                 ? readEditFile(move.from, filters)
                                 : fail(Error());
    if (!edit)
        return readSmallFile(move.from, std::numeric_limits<int>::max());
    const QByteArray unmoved = editFileText(move.from, *edit, filters);
    Result<> copied;
    const auto takeAlong = [&](const QString &file) {
        if (QFileInfo(file).path() != layerFolderOf(move.from) || !isTaken(file))
            return file;
        QString copy = layerFolderOf(move.to) + u'/' + QFileInfo(file).fileName();
        QDir().mkpath(layerFolderOf(move.to));
        if (copied)
            copied = readSmallFile(file, std::numeric_limits<int>::max()).and_then(std::bind_front(writeNew, copy));
        return copy;
    };
    edit->shown.recipe = withPaths(edit->shown.recipe, filters, takeAlong);
    for (Version &version : edit->others)
        version.recipe = withPaths(version.recipe, filters, takeAlong);
    PK_CHECK(copied);
    const QByteArray moved = editFileText(move.to, *edit, filters);
    return moved == unmoved ? readSmallFile(move.from, limits::jsonBytes) : moved;
}

} // namespace

Result<QList<PhotoMove>> orderMoves(QList<PhotoMove> moves)
{
    moves.removeIf([](const PhotoMove &move) { return move.from == move.to; });
    QSet<QString> names, vacated;
    for (const PhotoMove &move : std::as_const(moves)) {
        // Memory cards do not tell names apart by case.
        if (names.contains(move.to.toCaseFolded()))
            return fail(Error::Kind::Invalid, Text::tr("two pictures would both become %1").arg(move.to));
        names << move.to.toCaseFolded();
    }
    QList<PhotoMove> ordered;
    for (qsizetype before = -1; before < ordered.size();) {
        before = ordered.size();
        moves.removeIf([&](const PhotoMove &move) {
            if (!vacated.contains(move.to) && isTaken(move.to))
                return false;
            ordered << move;
            vacated << move.from;
            return true;
        });
        std::ranges::reverse(moves);
    }
    if (!moves.isEmpty())
        return fail(taken(moves.first().to));
    return ordered;
}

Result<> movePhoto(const PhotoMove &move, const Filters &filters)
{
    if (isTaken(move.to))
        return fail(taken(move.to));
    QList<PhotoMove> others = sidecarMoves(move);
    // A sidecar that lies at the new name without a picture would otherwise become this picture's.
    for (const QString &file : {sidecarPath(move.to), move.to + ".xmp"}) {
        if (isTaken(file) && std::ranges::count(others, file, &PhotoMove::to) == 0)
            return fail(taken(file));
    }
    for (const char *name : {"edits", "history", "annotations"}) {
        const PrivateFiles files(name);
        for (const QString &file : files.filesOf(move.from))
            others.append({file, files.movedFile(file, move.to)});
    }

    QStringList copies;
    const auto copyAll = [&]() -> Result<> {
        for (const PhotoMove &other : std::as_const(others)) {
            const bool isNew = !isTaken(other.to);
            PK_TRY(bytes, contentFor(other, filters));
            PK_CHECK(writeNew(other.to, bytes));
            copies += isNew ? QStringList(other.to) : QStringList();
            // Of several sidecars, the newest counts.
            if (QFile copy(other.to); copy.open(QIODevice::Append))
                copy.setFileTime(QFileInfo(other.from).lastModified(), QFile::FileModificationTime);
        }
        return {};
    };
    if (Result<> moved = copyAll().and_then([&] { return moveFile(move.from, move.to); }); !moved) {
        for (const QString &copy : std::as_const(copies))
            QFile::remove(copy);
        return moved;
    }
    for (const PhotoMove &other : std::as_const(others)) {
        if (!isNeededByOthers(other.from, move.from))
            QFile::remove(other.from);
    }
    return {};
}

Result<> trashPhoto(const QString &picture)
{
    QStringList files(picture);
    for (const PhotoMove &sidecar : sidecarMoves({picture, picture})) {
        if (!isNeededByOthers(sidecar.from, picture))
            files << sidecar.from;
    }
    // Qt makes the trash folder, but not the one that holds it.
    QDir().mkpath(userDataPath({}));
    for (const QString &path : std::as_const(files)) {
        if (QFile file(path); !file.moveToTrash())
            return fail(Error::Kind::File,
                        Text::tr("%1 cannot be moved to the trash: %2").arg(path, file.errorString()));
    }
    return {};
}

} // namespace pixkiln
