#pragma once

#include "core/recipe/recipe.h"

#include <QDateTime>

#include <mutex>

namespace pixkiln {

/// Loads the files that recipes refer to, and caches the most recently used ones. An unchanged file gives the same
/// Image each time, so the engine does not upload it again; a changed file is reloaded. It is thread-safe.
class AssetCache
{
public:
    /// Everything that the enabled steps need, with pictures converted to `space`. An error blames its step.
    Result<Assets> load(const Recipe &recipe, const Filters &filters, const ColorSpace &space);

private:
    struct Entry {
        QString path;
        bool isLut = false;
        ColorSpace space;
        QDateTime changed;
        qint64 fileBytes = 0;
        Image content;
    };

    Result<Image> content(const FileUse &use, const ColorSpace &space);
    void trim(qsizetype inUse);

    std::mutex m_mutex;
    QList<Entry> m_entries; ///< The most recently used first.
};

} // namespace pixkiln
