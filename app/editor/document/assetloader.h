#pragma once

#include "core/recipe/recipe.h"
#include "editor/base/taskqueue.h"

#include <QSet>

namespace pixkiln {

class AssetCache;

/// Loads the files that steps need in the background, and caches each file's content or its error.
class AssetLoader : public QObject
{
    Q_OBJECT

public:
    AssetLoader();

    /// Forgets everything. Pictures are read into `space` from now on.
    void reset(const ColorSpace &space);
    /// Drops the files that none of `steps` needs.
    void keepFor(const QList<const Step *> &steps, const Filters &filters);
    /// Forgets that the files of `step` could not be read, so that they are tried again.
    void forgetErrors(const Step &step, const Filters &filters);

    /// Whether the files of `step` are in memory. Starts reading those that are not.
    bool load(const Step &step, const Filters &filters);
    std::optional<Error> error(const Step &step, const Filters &filters) const;
    const Assets &assets() const { return m_assets; }
    bool isBusy() const { return !m_loading.isEmpty(); }

Q_SIGNALS:
    void loaded();
    /// After loaded(), if the files of `step` could not be read.
    void failed(const pixkiln::StepId &step, const pixkiln::Error &error);

private:
    ColorSpace m_space;
    Assets m_assets;
    QHash<QString, Error> m_errors;
    QSet<QString> m_loading;
    std::shared_ptr<AssetCache> m_cache;
    TaskQueue m_tasks;
};

} // namespace pixkiln
