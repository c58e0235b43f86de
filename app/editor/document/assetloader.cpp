#include "editor/document/assetloader.h"

#include "formats/assetcache.h"

namespace pixkiln {

namespace {

/// A recipe of only `step`, enabled and without its children.
Recipe alone(Step step)
{
    step.enabled = true;
    step.steps.clear();
    return {.steps = {std::move(step)}};
}

QStringList filesOf(const Step &step, const Filters &filters)
{
    QStringList paths;
    if (step.isGroup() || filters.contains(step.filter)) {
        for (const FileUse &use : filesUsed(alone(step), filters))
            paths.append(use.path);
    }
    return paths;
}

} // namespace

AssetLoader::AssetLoader() : m_cache(std::make_shared<AssetCache>()) {}

void AssetLoader::reset(const ColorSpace &space)
{
    m_tasks.cancel();
    m_loading.clear();
    m_assets.clear();
    m_errors.clear();
    m_space = space;
}

void AssetLoader::keepFor(const QList<const Step *> &steps, const Filters &filters)
{
    if (m_assets.isEmpty() && m_errors.isEmpty())
        return;
    QStringList used;
    for (const Step *step : steps)
        used += filesOf(*step, filters);
    m_assets.removeIf([&](Assets::iterator asset) { return !used.contains(asset.key()); });
    m_errors.removeIf([&](QHash<QString, Error>::iterator error) { return !used.contains(error.key()); });
}

void AssetLoader::forgetErrors(const Step &step, const Filters &filters)
{
    for (const QString &path : filesOf(step, filters))
        m_errors.remove(path);
}

std::optional<Error> AssetLoader::error(const Step &step, const Filters &filters) const
{
    for (const QString &path : filesOf(step, filters)) {
        if (m_errors.contains(path))
            return m_errors.value(path);
    }
    return std::nullopt;
}

bool AssetLoader::load(const Step &step, const Filters &filters)
{
    QStringList absent = filesOf(step, filters);
    absent.removeIf([&](const QString &path) { return m_assets.contains(path); });
    if (absent.isEmpty())
        return true;
    if (std::ranges::all_of(absent, [&](const QString &path) { return m_loading.contains(path); }))
        return false;

    m_loading.unite({absent.cbegin(), absent.cend()});
    m_tasks.run([cache = m_cache, recipe = alone(step), filters,
                 space = m_space](const std::stop_token &) { return cache->load(recipe, filters, space); },
                [this, absent, id = step.id](const Result<Assets> &assets) {
                    for (const QString &path : absent) {
                        m_loading.remove(path);
                        if (assets)
                            m_assets.insert(path, assets->value(path));
                        else
                            m_errors.insert(path, assets.error());
                    }
                    Q_EMIT loaded();
                    if (!assets)
                        Q_EMIT failed(id, assets.error());
                });
    return false;
}

} // namespace pixkiln
