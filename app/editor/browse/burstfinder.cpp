#include "editor/browse/burstfinder.h"

namespace pixkiln {

QList<Burst> BurstFinder::burstsAmong(const QStringList &paths, const PhotoIndex &index)
{
    using Shot = std::pair<const PhotoDetails *, QString>;
    std::vector<Shot> shots;
    for (const QString &path : paths) {
        if (const PhotoDetails *photo = index.find(path); photo && !photo->info.shot.taken.isEmpty())
            shots.emplace_back(photo, path);
    }
    std::ranges::sort(shots, {}, [](const Shot &shot) {
        return std::tie(shot.first->info.shot.camera, shot.first->seconds, shot.second);
    });

    constexpr qint64 mostSeconds = 2;
    QList<Burst> bursts;
    for (size_t next = 1; next < shots.size(); ++next) {
        const auto &[earlier, earlierPath] = shots[next - 1];
        const auto &[later, path] = shots[next];
        if (earlier->info.shot.camera != later->info.shot.camera || later->seconds - earlier->seconds > mostSeconds)
            continue;
        const std::optional<Appearance> before = appearanceOf(earlierPath), own = appearanceOf(path);
        if (!before || !own || !lookAlike(*before, *own))
            continue;
        if (bursts.isEmpty() || bursts.last().paths.last() != earlierPath)
            bursts.append({{earlierPath}, earlierPath});
        Burst &burst = bursts.last();
        burst.paths << path;
        if (own->sharpness > appearanceOf(burst.sharpest).value_or(Appearance()).sharpness)
            burst.sharpest = path;
    }
    return bursts;
}

std::optional<Appearance> BurstFinder::appearanceOf(const QString &path)
{
    if (!m_appearances.contains(path)) {
        m_tasks.run(
            [path](const std::stop_token &stop) { return stop.stop_requested() ? Appearance() : readAppearance(path); },
            [this, path](const Appearance &found) {
                m_appearances[path] = found;
                Q_EMIT changed();
            });
    }
    return m_appearances[path];
}

void BurstFinder::clear()
{
    m_tasks.cancel();
    m_appearances.clear();
}

} // namespace pixkiln
