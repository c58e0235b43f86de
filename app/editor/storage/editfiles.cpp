#include "editor/storage/editfiles.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/steptree.h"
#include "editor/storage/historyfile.h"
#include "formats/reader.h"
#include "formats/recipefile.h"
#include "photos/pictureidentity.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {

namespace {

/// A plugin may have dropped a parameter since the edit was saved. That should fail only its step, not the whole edit.
Result<SavedEdit> readLeniently(const QString &path, Filters filters)
{
    PK_TRY(unchecked, readEditFile(path, {}));
    for (const Version &version : unchecked.versions()) {
        for (const Step *step : allSteps(version.recipe)) {
            if (const FilterPtr filter = filters.value(step->filter);
                filter && !filter->builtIn && !completeStep(*step, *filter))
                filters.remove(step->filter);
        }
    }
    return readEditFile(path, filters);
}

/// Empty if there is no such file.
QString contentDigest(const QString &path)
{
    return QFileInfo(path).isFile() ? readSmallFile(path, limits::jsonBytes).map(digestOf).value_or("unreadable") : "";
}

qint64 modifiedMs(const QString &path)
{
    return QFileInfo(path).lastModified().toMSecsSinceEpoch();
}

/// Allows for memory cards, whose file system rounds times to two seconds.
bool isSameTime(qint64 ms, qint64 other)
{
    return ms == other || ((ms % 1000 == 0 || other % 1000 == 0) && std::abs(ms - other) <= 2000);
}

bool hasBeenIn(const History &history, const Recipe &recipe)
{
    return std::ranges::any_of(history.entries(), [&](const History::Entry &entry) {
        return entry.recipe.steps.size() == recipe.steps.size()
               && withoutIds(entry.recipe.steps) == withoutIds(recipe.steps);
    });
}

} // namespace

QString sidecarPath(const QString &picture)
{
    return picture + sidecarEnding.toString();
}

QStringList keepAsVersions(History &history, const QList<Version> &versions, const QString &name)
{
    QStringList added;
    for (const Version &version : versions) {
        if (version.recipe.steps.isEmpty() || hasBeenIn(history, version.recipe))
            continue;
        const bool keepsName = !version.name.isEmpty() && history.freeVersionName(version.name) == version.name;
        added << (keepsName ? version.name : history.freeVersionName(name));
        history.keepVersion({added.last(), version.recipe}, name);
    }
    return added;
}

/// What the sidecar and the data folder hold.
struct EditFiles::Sources {
    SavedEdit edit;       ///< The edit to use.
    QList<Version> rival; ///< The versions of the other edit, if neither is known to supersede the other.
    QString rivalName;
    std::optional<Error> unreadable;
    std::optional<Recipe> ofEarlierPicture;
};

EditFiles::EditFiles(const QString &path, const QString &content)
    : m_path(path), m_content(content.isEmpty() ? path : content), m_digest(fileDigest(m_content)),
      m_modified(modifiedMs(m_content))
{
}

const QString &EditFiles::signature()
{
    if (m_signature.isEmpty() && fileDigest(m_content) == m_digest) {
        if (const Result<Picture> picture = readPicture(m_content, forRendering({.acceptTruncated = true})))
            m_signature = pixelSignature(picture->image);
    }
    return m_signature;
}

/// Whether a file in the data folder that was written for `picture` belongs to this picture. It does if that picture
/// was moved here, or if only its metadata has changed. If an identical file is still at the old path, or the
/// modification times differ, this picture is a copy and has its own edit.
bool EditFiles::isOwn(const PictureIdentity &picture)
{
    if (picture.file != m_digest)
        return isSamePicture(picture.pixels, signature());
    return isSameTime(picture.modified, m_modified) && fileDigest(picture.path) != m_digest;
}

QString EditFiles::stateOnDisk(const EditPlaces &places) const
{
    return contentDigest(sidecarPath(m_path)) + u'/' + contentDigest(places.edits->fileFor(m_path, m_digest));
}

EditFiles::Sources EditFiles::readSources(const EditPlaces &places)
{
    Sources found;
    const auto readIfThere = [&](const QString &file) -> std::optional<SavedEdit> {
        if (!QFileInfo(file).isFile())
            return std::nullopt;
        Result<SavedEdit> edit = readLeniently(file, places.filters);
        if (!edit)
            found.unreadable = edit.error();
        return edit ? std::optional(std::move(*edit)) : std::nullopt;
    };
    const QString sidecar = sidecarPath(m_path), own = places.edits->fileFor(m_path, m_digest),
                  former = places.edits->formerFileFor(m_path);
    m_seen = stateOnDisk(places);
    m_seenSidecar = contentDigest(sidecar);
    const std::optional<SavedEdit> beside = readIfThere(sidecar);
    found.edit = beside.value_or(SavedEdit());

    for (const QString &file : QStringList{own} + places.edits->relativesOf(m_path, m_digest) + QStringList{former}) {
        const std::optional<SavedEdit> away = readIfThere(file);
        if (!away)
            continue;
        if (file != own && file != former && !isOwn(away->picture)) {
            if (away->picture.file != m_digest && !found.ofEarlierPicture && !away->shown.recipe.steps.isEmpty())
                found.ofEarlierPicture = away->shown.recipe;
            continue;
        }
        m_oldEdits << file;
        if (!beside || away->supersedes == m_seenSidecar) {
            // The edit was saved while the sidecar was already unreadable, and the user was warned then.
            if (away->supersedes == m_seenSidecar || file == former)
                found.unreadable.reset();
            found.edit = *away;
            break;
        }
        // A legacy file records neither the picture nor the sidecar, so the newer file wins.
        const bool awayWins = file == former ? QFileInfo(file).lastModified() >= QFileInfo(sidecar).lastModified()
                                             : !beside->picture.file.isEmpty() && beside->picture.file != m_digest;
        found.edit = awayWins ? *away : *beside;
        found.rival = (awayWins ? *beside : *away).versions();
        found.rivalName = awayWins ? Text::tr("From the sidecar") : Text::tr("From this computer");
        break;
    }
    return found;
}

Result<SavedEdit> EditFiles::read(const EditPlaces &places)
{
    const Sources sources = readSources(places);
    if (sources.unreadable && sources.edit.isEmpty())
        return fail(*sources.unreadable);
    return sources.edit;
}

/// The edit of a picture that was moved without its sidecar.
std::optional<SavedEdit> EditFiles::sidecarLeftAt(const QString &formerPath, const EditPlaces &places)
{
    const Result<SavedEdit> left = readLeniently(sidecarPath(formerPath), places.filters);
    if (!left || left->picture.file != m_digest)
        return std::nullopt;
    m_oldEdits << sidecarPath(formerPath);
    return *left;
}

FoundEdit EditFiles::open(const EditPlaces &places)
{
    m_oldEdits.clear();
    m_oldHistories.clear();
    Sources sources = readSources(places);
    FoundEdit found{History(sources.edit.shown.recipe), sources.unreadable, sources.edit.picture};
    const QString own = places.histories->fileFor(m_path, m_digest);
    for (const QString &file : QStringList{own} + places.histories->relativesOf(m_path, m_digest)) {
        Result<SavedHistory> saved = QFileInfo::exists(file) ? readHistoryFile(file) : fail(Error());
        if (saved && (file == own || isOwn(saved->picture))) {
            found.history = std::move(saved->history);
            found.history.complete(places.filters);
            m_oldHistories << file;
            found.hasMoved = file != own && saved->picture.file == m_digest;
            if (found.hasMoved && m_seenSidecar.isEmpty() && m_oldEdits.isEmpty())
                sources.edit = sidecarLeftAt(saved->picture.path, places).value_or(found.history.edit());
            break;
        }
        if (file == own && QFileInfo::exists(file))
            found.notices
                << Text::tr("The undo history cannot be read, so a new one starts: %1").arg(saved.error().message);
    }
    // If the picture already has a history, the user has been told about the earlier picture's edit before.
    if (m_oldHistories.isEmpty())
        found.ofEarlierPicture = sources.ofEarlierPicture;
    found.history.catchUpWith(sources.edit,
                              m_oldHistories.isEmpty() ? Text::tr("As opened") : Text::tr("Changed elsewhere"));

    // The conflicting edit may already be in the history, but old entries are eventually dropped. Keep it as a version,
    // which is permanent.
    History versions(sources.edit.shown.recipe);
    versions.catchUpWith(sources.edit, {});
    found.rivals = keepAsVersions(versions, sources.rival, sources.rivalName);
    found.history.catchUpWith(versions.edit(), sources.rivalName);
    return found;
}

void EditFiles::noteRivals(const History &history, const EditPlaces &places)
{
    if (stateOnDisk(places) != m_seen) {
        const Sources sources = readSources(places);
        m_rivals += sources.edit.versions() + sources.rival;
    }
    m_rivals.removeIf(
        [&](const Version &rival) { return rival.recipe.steps.isEmpty() || hasBeenIn(history, rival.recipe); });
}

Result<QList<Version>> EditFiles::save(History history, const EditPlaces &places)
{
    // If the picture is no longer at its path, any edit there belongs to another picture and is not a conflict.
    if (fileDigest(m_path) == m_digest)
        noteRivals(history, places);
    keepAsVersions(history, m_rivals, Text::tr("From another window"));
    if (history.heads().size() > limits::versions)
        return fail(Error::Kind::Limit,
                    Text::tr("with the edit of another window, there are more than %1 versions; delete one")
                        .arg(limits::versions));

    // If the edit cannot be written, the history still holds it.
    const Result<> written = writeEdit(history.edit(), places);
    const QString historyFile = places.histories->fileFor(m_path, m_digest);
    const Result<> remembered = writeHistoryFile(historyFile, {history, {m_digest, m_signature, m_path, m_modified}});
    if (remembered)
        removeLeftovers(m_oldHistories, historyFile);
    PK_CHECK(written);
    m_seen = stateOnDisk(places);
    PK_CHECK(remembered.map_error([](const Error &error) {
        return Error{error.kind, Text::tr("the steps are saved, but not their undo history: %1").arg(error.message)};
    }));
    return m_rivals;
}

Result<> EditFiles::writeEdit(SavedEdit edit, const EditPlaces &places)
{
    const auto isReplaceable = [&](const QString &file) {
        return !QFileInfo::exists(file) || readLeniently(file, places.filters);
    };
    const auto write = [&](const QString &file, bool keepIfEmpty) -> Result<> {
        if (edit.isEmpty() && !keepIfEmpty && (!QFileInfo::exists(file) || QFile::remove(file)))
            return {};
        return writeEditFile(file, edit, places.filters);
    };
    const QString sidecar = sidecarPath(m_path), own = places.edits->fileFor(m_path, m_digest);
    if (!isReplaceable(own))
        QFile::rename(own, own + u'.' + QString::number(QDateTime::currentMSecsSinceEpoch()));

    edit.picture = {m_digest, m_signature};
    if (places.writesSidecars && fileDigest(m_path) == m_digest && isReplaceable(sidecar) && write(sidecar, false)) {
        m_seenSidecar = contentDigest(sidecar);
        removeLeftovers(m_oldEdits, sidecar);
        return {};
    }
    edit.picture = {m_digest, signature(), m_path, m_modified};
    edit.supersedes = m_seenSidecar;
    QDir().mkpath(places.edits->folder());
    PK_CHECK(write(own, !m_seenSidecar.isEmpty()));
    removeLeftovers(m_oldEdits, own);
    return {};
}

/// Deletes the `files` that `written` replaces. Then adds `written` to the list, since it becomes obsolete in turn if
/// the picture moves.
void EditFiles::removeLeftovers(QStringList &files, const QString &written)
{
    for (const QString &file : std::exchange(files, {})) {
        if (file != written)
            QFile::remove(file);
    }
    if (written != sidecarPath(m_path))
        files << written;
}

void EditFiles::moveTo(const QString &path)
{
    // Move a sidecar that was left behind, unless it has changed since we read it. If it cannot be moved, the next save
    // deletes it, provided that it is readable.
    const QString left = sidecarPath(std::exchange(m_path, path));
    m_content = path;
    m_modified = modifiedMs(path);
    if (!m_seenSidecar.isEmpty() && contentDigest(left) == m_seenSidecar && !QFile::rename(left, sidecarPath(path))
        && readEditFile(left, {}))
        m_oldEdits << left;
}

} // namespace pixkiln
