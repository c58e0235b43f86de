#include "cli/inputs.h"

#include "cli/console.h"
#include "formats/picturefiles.h"
#include "formats/reader.h"
#include "photos/photofiles.h"
#include "photos/storedannotations.h"

#include <QDir>

namespace pixkiln::cli {
namespace {

/// With the options that go by what was done in the editor, a raw file and its JPEG are one photo, as they are there.
Result<> keepChosen(Inputs &inputs, const Arguments &arguments, const std::stop_token &stop)
{
    PK_TRY(leastStars, arguments.wholeNumber("min-stars", 0, 5, 0));
    const bool choosesByRating = arguments.has("min-stars") || arguments.has("picked");
    if (!choosesByRating && !arguments.has("edits"))
        return {};
    QStringList paths;
    std::ranges::transform(inputs.pictures, std::back_inserter(paths), &BatchInput::path);
    const QHash<QString, QString> pairs = pairsAmong(paths);
    const QSet<QString> companions(pairs.begin(), pairs.end());
    const auto isLeftOut = [&](const BatchInput &input) {
        if (companions.contains(input.path) || !choosesByRating)
            return companions.contains(input.path);
        const StoredAnnotations stored = readStoredAnnotations(input.path);
        // A file that cannot be read stays, so that the batch reports it.
        const Result<PictureInfo> info = readPictureInfo(input.path, {}, stop);
        for (const QString &problem : stored.problems)
            tell(Text::tr("warning: %1").arg(problem));
        const Annotations rating = info.value_or(PictureInfo()).annotations.with(stored.values);
        return info
               && (rating.starCount() < leastStars || rating.flag == Annotations::Flag::Reject
                   || (arguments.has("picked") && rating.flag != Annotations::Flag::Pick));
    };
    for (const BatchInput &input : std::exchange(inputs.pictures, {})) {
        if (isLeftOut(input))
            inputs.notChosen << input.path;
        else
            inputs.pictures << input;
    }
    return {};
}

} // namespace

Result<Inputs> gatherInputs(const Arguments &arguments, const std::stop_token &stop)
{
    const QString outputFolder = QFileInfo(arguments.value("output")).canonicalFilePath() + '/';
    const bool recursive = arguments.has("recursive");
    Inputs found;
    QList<BatchInput> &inputs = found.pictures;
    for (const QString &path : arguments.positional()) {
        if (!QFileInfo(path).isDir()) {
            inputs.append({path});
            continue;
        }
        const QDir folder(path);
        const bool outputIsInside = outputFolder != "/" && !(folder.canonicalPath() + '/').startsWith(outputFolder);
        const qsizetype before = inputs.size();
        const FolderListing listing = listFolder(QDir::cleanPath(path), recursive);
        found.unreachable += listing.unreachable;
        found.passedOver += listing.passedOver;
        for (const QString &file : listing.pictures) {
            const QFileInfo info(file);
            if (!outputIsInside || !(info.dir().canonicalPath() + '/').startsWith(outputFolder))
                inputs.append({file, folder.relativeFilePath(info.absolutePath())});
        }
        if (inputs.size() == before && listing.unreachable.isEmpty())
            return fail(Error::Kind::File,
                        (recursive ? Text::tr("%1: there are no pictures in this folder or below it")
                                   : Text::tr("%1: there are no pictures in this folder; --recursive looks below it"))
                            .arg(path));
    }
    PK_CHECK(keepChosen(found, arguments, stop));
    return found;
}

Status forEachPicture(const QStringList &paths, const std::stop_token &stop,
                      const std::function<Result<>(const QString &)> &visit)
{
    bool hasFailed = false;
    for (const QString &path : paths) {
        FolderListing listing = QFileInfo(path).isDir() ? listFolder(QDir::cleanPath(path)) : FolderListing{{path}};
        if (listing.pictures.isEmpty() && listing.unreachable.isEmpty())
            listing.unreachable << Text::tr("%1: there are no pictures in this folder").arg(path);
        for (const QString &complaint : std::as_const(listing.unreachable))
            tell(complaint), hasFailed = true;
        for (const QString &picture : std::as_const(listing.pictures)) {
            if (stop.stop_requested())
                return Status::Failed;
            if (const Result<> done = visit(picture); !done)
                tell(done.error()), hasFailed = true;
        }
    }
    return hasFailed ? Status::Failed : Status::Done;
}

} // namespace pixkiln::cli
