#include "editor/storage/editstore.h"

#include "core/base/naming.h"

namespace pixkiln {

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
    return promised([picture](const EditPlaces &places) -> Result<Recipe> {
        return EditFiles(picture).read(places).map([](const SavedEdit &edit) { return edit.shown.recipe; });
    });
}

EditStore::Opening EditStore::open(const QString &picture)
{
    const Handle handle = std::make_shared<Handle::element_type>();
    return {handle,
            promised([handle, picture](const EditPlaces &places) { return handle->emplace(picture).open(places); })};
}

void EditStore::save(const Handle &handle, const QString &picture, const History &history, const QString &signature)
{
    const auto write = [handle, history, signature](const EditPlaces &places) {
        handle->value().setSignature(signature);
        return handle->value().save(history, places);
    };
    runSave(picture, {write, handle});
}

void EditStore::reread(const Handle &handle)
{
    promised([handle](const EditPlaces &places) { return handle->value().open(places); });
}

void EditStore::move(const Handle &handle, const QString &picture)
{
    m_unwritten.removeIf([&](const auto &entry) { return entry.value()->handle == handle; });
    promised([handle, picture](const EditPlaces &) {
        handle->value().moveTo(picture);
        return true;
    });
}

void EditStore::change(const QString &picture, const History::Change &change)
{
    const auto changed = std::make_shared<std::optional<std::pair<EditFiles, History>>>();
    const auto write = [picture, change, changed](const EditPlaces &places) -> Result<QList<Version>> {
        if (!*changed) {
            EditFiles files(picture);
            History history = files.open(places).history;
            PK_CHECK(change(history).map_error(naming(picture)));
            changed->emplace(files, history);
        }
        auto &[files, history] = **changed;
        return files.save(history, places);
    };
    runSave(picture, {write});
}

void EditStore::replace(const QString &picture, const QString &original,
                        const std::function<History(const Recipe &)> &carryOver)
{
    const auto carried = std::make_shared<std::optional<History>>();
    const auto write = [picture, original, carryOver, carried](const EditPlaces &places) -> Result<QList<Version>> {
        if (!*carried) {
            EditFiles former(picture, original);
            const History history = former.open(places).history;
            former.moveTo(original);
            PK_CHECK(former.save(history, places));
            *carried = carryOver(history.present().recipe);
        }
        EditFiles present(picture);
        present.open(places);
        return present.save(**carried, places);
    };
    runSave(picture, {write});
}

void EditStore::retryFailedSaves()
{
    const QHash<QString, SavePtr> saves = m_unwritten;
    for (const auto &[picture, save] : saves.asKeyValueRange())
        runSave(picture, *save);
}

void EditStore::runSave(const QString &picture, Save save)
{
    const SavePtr started = m_unwritten[picture] = std::make_shared<const Save>(std::move(save));
    m_tasks.run([started, places = m_places](const std::stop_token &) { return started->write(places); },
                [this, picture, started](const Result<QList<Version>> &rivals) {
                    if (!rivals) {
                        Q_EMIT saveFailed(picture, rivals.error());
                        return;
                    }
                    if (m_unwritten.value(picture) == started)
                        m_unwritten.remove(picture);
                    if (!rivals->isEmpty())
                        Q_EMIT rivalsKept(picture, *rivals);
                    Q_EMIT saved(picture);
                });
}

} // namespace pixkiln
