#pragma once

#include "core/recipe/recipe.h"
#include "editor/base/taskqueue.h"

#include <future>

namespace pixkiln {

/// Keeps each picture's edit as a recipe beside it, or in the user's data folder where that cannot be written.
///
/// The disk is only touched in the background, in the order of the calls. Saves still waiting are finished on
/// destruction.
class EditStore : public QObject
{
    Q_OBJECT

public:
    using Pending = std::shared_future<Result<Recipe>>;

    explicit EditStore(Filters filters, QObject *parent = nullptr);

    static QString sidecarPath(const QString &picture);
    static QString fallbackPath(const QString &picture);

    void setFilters(Filters filters) { m_filters = std::move(filters); }
    /// Without, every edit goes to the user's data folder. Sidecars that exist are still read.
    void setWritesSidecars(bool writes) { m_writesSidecars = writes; }

    /// An empty recipe if the picture has no edit. Wait for it off the UI thread.
    Pending load(const QString &picture);
    /// An empty recipe removes the file. One that cannot be read, as from a newer version, is never overwritten.
    void save(const QString &picture, const Recipe &recipe);
    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void saved(const QString &picture);
    void saveFailed(const QString &picture, const pixkiln::Error &error);

private:
    Filters m_filters;
    bool m_writesSidecars = true;
    TaskQueue m_tasks;
};

} // namespace pixkiln
