#include "editor/browse/photoindex.h"

#include "core/recipe/recipejson.h"
#include "core/recipe/steptree.h"
#include "core/request/timings.h"
#include "editor/storage/editfiles.h"
#include "photos/bursts.h"
#include "photos/photocache.h"
#include "photos/photofiles.h"
#include "photos/pictureidentity.h"
#include "photos/storedannotations.h"

#include <QFileInfo>

namespace pixkiln {
namespace {

/// Of the steps, their plugins and their files.
QString digestOfEdit(const Recipe &recipe, const Filters &filters)
{
    QByteArray all = recipeText(recipe);
    for (const Step *step : enabledSteps(recipe)) {
        if (const FilterPtr filter = filters.value(step->filter))
            all += filter->digest;
    }
    withPaths(recipe, filters, [&](const QString &file) { return all += stampOf(file).toUtf8(), file; });
    return digestOf(all);
}

} // namespace

QString stampOfPhoto(const QString &path)
{
    QString stamp = stampOf(path) + stampOf(sidecarPath(path));
    for (const QString &file : xmpSidecarsOf(path))
        stamp += u' ' + stampOf(file);
    return stamp;
}

Result<Recipe> readSavedRecipe(const QString &path, const Filters &filters)
{
    // It remembers the listing of the data folder, which may hold thousands of edits.
    thread_local EditPlaces places;
    if (const PrivateFiles now("edits"); now.folder() != places.edits->folder())
        *places.edits = now;
    return EditFiles(path).read({filters, true, places.edits}).map([](const SavedEdit &edit) {
        return edit.shown.recipe;
    });
}

PhotoDetails readPhotoDetails(const QString &path, const Filters &filters)
{
    PhotoDetails details{.pixelsKey = stampOf(path) + path, .stamp = stampOfPhoto(path), .readAtNs = nowNs()};
    if (const Result<PictureInfo> info = cachedPictureInfo(path))
        details.info = *info;
    else
        details.unreadable = info.error().message;
    const QDateTime changed = QFileInfo(path).lastModified();
    details.seconds = secondsOf(details.info.shot).value_or(changed.toSecsSinceEpoch() + changed.offsetFromUtc());

    StoredAnnotations stored = readStoredAnnotations(path);
    details.annotations = details.info.annotations.with(stored.values);
    const Result<Recipe> recipe = readSavedRecipe(path, filters);
    details.isEdited = recipe && !recipe->steps.isEmpty();
    if (details.isEdited)
        details.pixelsKey += digestOfEdit(*recipe, filters);
    if (!recipe)
        stored.problems << recipe.error().message;
    details.problem = stored.problems.join(u'\n');
    return details;
}

void PhotoIndex::setFilters(Filters filters)
{
    m_filters = std::move(filters);
    QStringList edited = m_details.keys();
    edited.removeIf([this](const QString &path) { return !m_details[path].isEdited; });
    reread(edited + m_reading);
}

const PhotoDetails *PhotoIndex::find(const QString &path) const
{
    const auto found = m_details.constFind(path);
    return found == m_details.constEnd() ? nullptr : &*found;
}

const PhotoDetails *PhotoIndex::details(const QString &path)
{
    constexpr qsizetype mostWanted = 1000;
    const PhotoDetails *known = find(path);
    if (known || path.isEmpty() || m_reading.contains(path) || m_wanted.contains(path))
        return known;
    // One paint asks for many, and they are read together.
    if (m_wanted.isEmpty())
        QMetaObject::invokeMethod(this, &PhotoIndex::readNext, Qt::QueuedConnection);
    m_wanted << path;
    m_wanted.remove(0, std::max<qsizetype>(m_wanted.size() - mostWanted, 0));
    return nullptr;
}

void PhotoIndex::readAhead(const QStringList &paths)
{
    m_ahead = paths;
    readNext();
}

void PhotoIndex::reread(const QStringList &paths)
{
    std::ranges::copy_if(paths, std::back_inserter(m_stale),
                         [this](const QString &path) { return m_details.contains(path) || m_reading.contains(path); });
    readNext();
}

void PhotoIndex::keepOnly(const QSet<QString> &paths)
{
    m_details.removeIf([&](const auto &entry) { return !paths.contains(entry.key()); });
}

QHash<QString, QString> PhotoIndex::stamps() const
{
    QHash<QString, QString> stamps;
    for (auto entry = m_details.cbegin(); entry != m_details.cend(); ++entry)
        stamps.insert(entry.key(), entry->stamp);
    return stamps;
}

void PhotoIndex::readNext()
{
    constexpr qsizetype batch = 32;
    if (m_tasks.isBusy())
        return;
    // What was asked for last is what is on the screen.
    while (m_reading.size() < batch && !m_wanted.isEmpty())
        m_reading.prepend(m_wanted.takeLast());
    while (m_reading.size() < batch && !m_stale.isEmpty())
        m_reading << m_stale.takeFirst();
    for (const bool isFree = m_reading.isEmpty(); isFree && m_reading.size() < batch && !m_ahead.isEmpty();) {
        if (const QString path = m_ahead.takeFirst(); !m_details.contains(path))
            m_reading << path;
    }
    if (m_reading.isEmpty())
        return;
    m_tasks.run(
        [paths = m_reading, filters = m_filters](const std::stop_token &stop) {
            QList<PhotoDetails> all;
            for (const QString &path : paths)
                all << (stop.stop_requested() ? PhotoDetails() : readPhotoDetails(path, filters));
            return all;
        },
        [this](const QList<PhotoDetails> &all) {
            const QStringList paths = std::exchange(m_reading, {});
            for (qsizetype index = 0; index < paths.size(); ++index)
                store(paths[index], all[index]);
            readNext();
            Q_EMIT changed(paths);
        });
}

void PhotoIndex::store(const QString &path, PhotoDetails details)
{
    details.annotations = details.annotations.with(m_assumptions.value(path).change);
    if (PhotoDetails &known = m_details[path]; known.readAtNs <= details.readAtNs)
        known = std::move(details);
}

void PhotoIndex::assume(const QString &path, const Annotations &change)
{
    Assumption &assumption = m_assumptions[path];
    assumption = {assumption.change.with(change), assumption.unconfirmed + 1};
    if (const auto known = m_details.find(path); known != m_details.end())
        known->annotations = known->annotations.with(change);
}

void PhotoIndex::confirm(const QString &path, const PhotoDetails &details)
{
    if (--m_assumptions[path].unconfirmed <= 0)
        m_assumptions.remove(path);
    store(path, details);
    // A read that began after this one, and ended before it was confirmed, still has the assumption in it.
    if (m_details[path].readAtNs != details.readAtNs)
        reread({path});
    Q_EMIT changed({path});
}

} // namespace pixkiln
