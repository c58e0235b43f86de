#include "editor/document/outsidechanges.h"

#include "core/recipe/recipejson.h"

#include <QFileInfo>

namespace pixkiln {

OutsideChanges::OutsideChanges(EditStore *edits, QObject *parent) : QObject(parent), m_edits(edits)
{
    connect(&m_watch, &FileWatch::changed, this, &OutsideChanges::look);
}

OutsideChanges::Stamp OutsideChanges::stampOf(const QString &path)
{
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

void OutsideChanges::watch(const QString &path, const Recipe &recipe)
{
    noteSaved(recipe);
    m_path = path;
    m_picture = stampOf(path);
    m_sidecar = stampOf(EditStore::sidecarPath(path));
    m_watch.setPaths(path.isEmpty() ? QStringList() : QStringList{path, EditStore::sidecarPath(path)});
}

void OutsideChanges::noteSaved(const Recipe &recipe)
{
    m_tasks.cancel();
    m_recipe = recipe;
}

void OutsideChanges::look()
{
    if (m_path.isEmpty())
        return;
    if (const Stamp now = stampOf(m_path); std::exchange(m_picture, now) != now)
        Q_EMIT now.first.isValid() ? pictureChanged() : pictureRemoved();

    const Stamp sidecar = stampOf(EditStore::sidecarPath(m_path));
    if (std::exchange(m_sidecar, sidecar) == sidecar)
        return;
    // The store reads after it has written whatever it was given, so our own saves never look like another's.
    m_tasks.run(
        [stored = m_edits->load(m_path), ours = m_recipe](auto &) {
            const Result<Recipe> &found = stored.get();
            return found && recipeText(*found) != recipeText(ours) ? std::optional(*found) : std::nullopt;
        },
        [this](const std::optional<Recipe> &other) {
            if (other)
                Q_EMIT editChanged(*other);
        });
}

} // namespace pixkiln
