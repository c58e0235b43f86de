#pragma once

#include "editor/base/taskqueue.h"
#include "editor/storage/editfiles.h"

#include <future>

namespace pixkiln {

/// Reads and writes pictures' edits, through EditFiles.
///
/// The disk is only touched in the background, in the order of the calls. Saves still waiting are finished on
/// destruction. Wait for the futures off the UI thread.
class EditStore : public QObject
{
    Q_OBJECT

public:
    /// The histories of so many pictures are kept, in so many bytes. Those that were changed longest ago go first.
    static constexpr int mostHistories = 5000;
    static constexpr qint64 mostHistoryBytes = 256 << 20;

    using Pending = std::shared_future<Result<Recipe>>;
    /// Stands for the files of an open picture. Only the store looks inside.
    using Handle = std::shared_ptr<std::optional<EditFiles>>;
    struct Opening {
        Handle handle;
        std::shared_future<FoundEdit> found;
    };

    explicit EditStore(Filters filters, QObject *parent = nullptr);

    void setFilters(Filters filters) { m_places.filters = std::move(filters); }
    /// Without, every edit goes to the user's data folder. Sidecars that exist are still read.
    void setWritesSidecars(bool writes) { m_places.writesSidecars = writes; }

    /// The version in use; an empty recipe if the picture has no edit.
    Pending load(const QString &picture);

    Opening open(const QString &picture);
    /// Takes what is on disk now as known, so that the next save() replaces it rather than keeping it as a rival.
    void reread(const Handle &handle);
    /// `picture` is where the picture is now, and `signature` its pixelSignature().
    void save(const Handle &handle, const QString &picture, const History &history, const QString &signature);
    void move(const Handle &handle, const QString &picture);

    /// Changes the history of a picture that is not open. `change` runs in the background.
    void change(const QString &picture, const History::Change &change);
    /// For a picture whose file was replaced, and whose former file is now at `original`. The edit and history go with
    /// the original. The new file gets what `carryOver` makes of the recipe.
    void replace(const QString &picture, const QString &original,
                 const std::function<History(const Recipe &)> &carryOver);

    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void saved(const QString &picture);
    void saveFailed(const QString &picture, const pixkiln::Error &error);
    /// A save found that another window had saved `versions`, and has kept them.
    void rivalsKept(const QString &picture, const QList<pixkiln::Version> &versions);

private:
    using Saving = std::function<Result<QList<Version>>(const EditPlaces &)>;

    template <typename Work>
    auto promised(Work work);
    void runSave(const QString &picture, const Saving &saving);

    EditPlaces m_places;
    TaskQueue m_tasks;
};

} // namespace pixkiln
