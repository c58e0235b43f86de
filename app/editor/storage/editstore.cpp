#include "editor/storage/editstore.h"

namespace pixkiln {

template <typename Work>
auto EditStore::promised(Work work)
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
    runSave(picture, [handle, history, signature](const EditPlaces &places) {
        handle->value().setSignature(signature);
        return handle->value().save(history, places);
    });
}

void EditStore::reread(const Handle &handle)
{
    promised([handle](const EditPlaces &places) { return handle->value().open(places); });
}

void EditStore::move(const Handle &handle, const QString &picture)
{
    promised([handle, picture](const EditPlaces &) {
        handle->value().moveTo(picture);
        return true;
    });
}

void EditStore::change(const QString &picture, const History::Change &change)
{
    runSave(picture, [picture, change](const EditPlaces &places) -> Result<QList<Version>> {
        EditFiles files(picture);
        History history = files.open(places).history;
        PK_CHECK(change(history).map_error([&](const Error &error) {
            return Error{error.kind, picture + ": " + error.message};
        }));
        return files.save(history, places);
    });
}

void EditStore::replace(const QString &picture, const QString &original,
                        const std::function<History(const Recipe &)> &carryOver)
{
    runSave(picture, [picture, original, carryOver](const EditPlaces &places) -> Result<QList<Version>> {
        EditFiles former(picture, original);
        const History history = former.open(places).history;
        former.moveTo(original);
        PK_CHECK(former.save(history, places));
        EditFiles present(picture);
        present.open(places);
        return present.save(carryOver(history.present().recipe), places);
    });
}

void EditStore::runSave(const QString &picture, const Saving &saving)
{
    m_tasks.run([saving, places = m_places](const std::stop_token &) { return saving(places); },
                [this, picture](const Result<QList<Version>> &rivals) {
                    if (!rivals) {
                        Q_EMIT saveFailed(picture, rivals.error());
                        return;
                    }
                    if (!rivals->isEmpty())
                        Q_EMIT rivalsKept(picture, *rivals);
                    Q_EMIT saved(picture);
                });
}

} // namespace pixkiln
