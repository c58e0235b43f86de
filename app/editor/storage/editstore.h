#pragma once

#include "editor/base/taskqueue.h"
#include "editor/storage/editfiles.h"

#include <future>

namespace pixkiln {

/// Reads and writes pictures' edits, through EditFiles.
///
/// All disk access happens in the background, in the order of the calls. The destructor finishes any pending saves. Do
/// not wait for the futures on the UI thread.
class EditStore : public QObject
{
    Q_OBJECT

public:
    /// Limits on the number and total size of saved histories. The least recently changed are deleted first.
    static constexpr int mostHistories = 5000;
    static constexpr qint64 mostHistoryBytes = 256 << 20;

    using Pending = std::shared_future<Result<Recipe>>;
    /// An opaque handle to the edit files of an open picture.
    using Handle = std::shared_ptr<std::optional<EditFiles>>;
    struct Opening {
        Handle handle;
        std::shared_future<FoundEdit> found;
    };

    explicit EditStore(Filters filters, QObject *parent = nullptr);

    void setFilters(Filters filters) { m_places.filters = std::move(filters); }
    /// If false, every edit is saved in the user's data folder. Existing sidecars are still read.
    void setWritesSidecars(bool writes) { m_places.writesSidecars = writes; }

    /// The version in use, as it is on disk; an empty recipe if the picture has no edit.
    Pending load(const QString &picture);
    /// The same, but if the picture's latest save has failed, the recipe that could not be written.
    Pending loadLatest(const QString &picture);

    /// If the picture's latest save has failed, this finds the history that could not be written.
    Opening open(const QString &picture);
    /// Marks the edit now on disk as seen, so that the next save() overwrites it instead of keeping it as an extra
    /// version.
    void reread(const Handle &handle);
    /// `picture` is where the picture is now, and `signature` its pixelSignature().
    void save(const Handle &handle, const QString &picture, const History &history, const QString &signature);
    void move(const Handle &handle, const QString &from, const QString &to);

    /// Changes the history of a picture that is not open. `change` runs in the background.
    void change(const QString &picture, const History::Change &change);
    /// For a picture whose file was replaced, and whose former file is now at `original`. The edit and history move to
    /// the original. The new file gets the history that `carryOver` returns for the recipe.
    void replace(const QString &picture, const QString &original,
                 const std::function<History(const Recipe &)> &carryOver);

    /// Tries again to write the latest save of each picture, unless that has succeeded.
    void retryFailedSaves();

    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void saved(const QString &picture);
    void saveFailed(const QString &picture, const pixkiln::Error &error);
    /// The function given to change() has failed, so that history is as it was.
    void changeRefused(const pixkiln::Error &error);
    /// A save found that another window had saved `versions`, and has kept them.
    void rivalsKept(const QString &picture, const QList<pixkiln::Version> &versions);

private:
    struct Save;
    using SavePtr = std::shared_ptr<Save>;

    template <typename Work>
    auto promised(const Work &work);
    Pending read(const QString &picture, const SavePtr &latest);
    void startSave(const QString &picture, Save save);
    void write(const QString &picture, const SavePtr &save);

    EditPlaces m_places;
    QHash<QString, SavePtr> m_unwritten; ///< By picture: its latest save, until that succeeds.
    TaskQueue m_tasks;
};

} // namespace pixkiln
