#include "editor/storage/editstore.h"

#include "core/base/naming.h"

namespace pixkiln {

/// A history that is to be written. Once it has started, only the background thread uses it.
struct EditStore::Save {
    Handle files = std::make_shared<Handle::element_type>();
    History history;
    /// Fills in `files` and `history`, if they have to be read first. It is cleared when it has succeeded, so that
    /// a change is not made twice when the save is tried again.
    std::function<Result<>(Save &, const EditPlaces &)> prepare;
    SavePtr earlier; ///< The picture's previous save, if that was not known to have succeeded.
    enum class State { Waiting, Failed, Written } state = State::Waiting;

    Result<> makeReady(const EditPlaces &places)
    {
        if (earlier)
            PK_CHECK(earlier->makeReady(places));
        if (prepare)
            PK_CHECK(prepare(*this, places));
        prepare = {};
        earlier = {};
        return {};
    }

    Result<QList<Version>> write(const EditPlaces &places)
    {
        if (state == State::Written)
            return {};
        state = State::Failed;
        PK_CHECK(makeReady(places));
        PK_TRY(rivals, files->value().save(history, places));
        state = State::Written;
        return rivals;
    }

    /// Whether this save has failed, and so holds a newer history than `others` have on disk.
    bool isAheadOf(const EditFiles &others) const
    {
        return state == State::Failed && !prepare && others.isForSameFile(files->value());
    }

    /// Opens `files`. If the picture's `latest` save has failed, the work goes on from there, not from the disk.
    static FoundEdit resume(EditFiles &files, const SavePtr &latest, const EditPlaces &places)
    {
        if (!latest || !latest->isAheadOf(files))
            return files.open(places);
        files = latest->files->value();
        return {latest->history};
    }
};

template <typename Work>
auto EditStore::promised(const Work &work)
{
    const auto promise = std::make_shared<std::promise<decltype(work(m_places))>>();
    auto future = promise->get_future().share();
    m_tasks.run(
        [promise, work, places = m_places](const std::stop_token &) {
            promise->set_value(work(places));
            return true;
        },
        [](bool) {});
    return future;
}

EditStore::EditStore(Filters filters, QObject *parent) : QObject(parent), m_places{std::move(filters)}
{
    promised([](const EditPlaces &places) {
        places.histories->trim(mostHistories, mostHistoryBytes);
        return true;
    });
}

EditStore::Pending EditStore::load(const QString &picture)
{
    return read(picture, nullptr);
}

EditStore::Pending EditStore::loadLatest(const QString &picture)
{
    return read(picture, m_unwritten.value(picture));
}

EditStore::Pending EditStore::read(const QString &picture, const SavePtr &latest)
{
    return promised([picture, latest](const EditPlaces &places) -> Result<Recipe> {
        EditFiles files(picture);
        if (latest && latest->isAheadOf(files))
            return latest->history.present().recipe;
        return files.read(places).map([](const SavedEdit &edit) { return edit.shown.recipe; });
    });
}

EditStore::Opening EditStore::open(const QString &picture)
{
    const Handle handle = std::make_shared<Handle::element_type>();
    return {handle, promised([handle, picture, latest = m_unwritten.value(picture)](const EditPlaces &places) {
                return Save::resume(handle->emplace(picture), latest, places);
            })};
}

void EditStore::save(const Handle &handle, const QString &picture, const History &history, const QString &signature)
{
    const auto prepare = [signature](Save &save, const EditPlaces &) {
        save.files->value().setSignature(signature);
        return Result<>();
    };
    startSave(picture, {handle, history, prepare});
}

void EditStore::reread(const Handle &handle)
{
    promised([handle](const EditPlaces &places) { return handle->value().open(places); });
}

void EditStore::move(const Handle &handle, const QString &from, const QString &to)
{
    m_unwritten.remove(from);
    promised([handle, to](const EditPlaces &) {
        handle->value().moveTo(to);
        return true;
    });
}

void EditStore::change(const QString &picture, const History::Change &change)
{
    const auto prepare = [this, picture, change](Save &save, const EditPlaces &places) {
        save.history = Save::resume(save.files->emplace(picture), save.earlier, places).history;
        if (const Result<> changed = change(save.history).map_error(naming(picture)); !changed)
            m_tasks.post({}, [this, error = changed.error()] { Q_EMIT changeRefused(error); });
        return Result<>();
    };
    startSave(picture, {.prepare = prepare});
}

void EditStore::replace(const QString &picture, const QString &original,
                        const std::function<History(const Recipe &)> &carryOver)
{
    // Moving the former edit takes its sidecar away, so it cannot be read again for a second try.
    const auto former = std::make_shared<Save>();
    former->prepare = [picture, original, latest = m_unwritten.value(picture)](Save &save, const EditPlaces &places) {
        save.history = Save::resume(save.files->emplace(picture, original), latest, places).history;
        save.files->value().moveTo(original);
        return Result<>();
    };
    const auto prepare = [picture, former, carryOver](Save &save, const EditPlaces &places) -> Result<> {
        PK_CHECK(former->write(places));
        save.files->emplace(picture).open(places);
        save.history = carryOver(former->history.present().recipe);
        return {};
    };
    startSave(picture, {.prepare = prepare});
}

void EditStore::retryFailedSaves()
{
    const QHash<QString, SavePtr> saves = m_unwritten;
    for (const auto &[picture, save] : saves.asKeyValueRange())
        write(picture, save);
}

void EditStore::startSave(const QString &picture, Save save)
{
    save.earlier = m_unwritten.value(picture);
    write(picture, m_unwritten[picture] = std::make_shared<Save>(std::move(save)));
}

void EditStore::write(const QString &picture, const SavePtr &save)
{
    m_tasks.run([save, places = m_places](const std::stop_token &) { return save->write(places); },
                [this, picture, save](const Result<QList<Version>> &rivals) {
                    if (!rivals) {
                        Q_EMIT saveFailed(picture, rivals.error());
                        return;
                    }
                    if (m_unwritten.value(picture) == save)
                        m_unwritten.remove(picture);
                    if (!rivals->isEmpty())
                        Q_EMIT rivalsKept(picture, *rivals);
                    Q_EMIT saved(picture);
                });
}

} // namespace pixkiln
