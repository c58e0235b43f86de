#include "editor/storage/outsidechanges.h"

#include "formats/picturefiles.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln {

OutsideChanges::OutsideChanges(EditStore *edits, QObject *parent) : QObject(parent), m_edits(edits)
{
    connect(&m_watch, &FileWatch::changed, this, &OutsideChanges::look);
}

OutsideChanges::Stamp OutsideChanges::stampOf(const QString &path)
{
    const QFileInfo file(path);
    return {fileIdentity(path), file.lastModified(), file.size()};
}

void OutsideChanges::watch(const QString &path, const Recipe &recipe)
{
    m_search.cancel();
    noteSaved(recipe);
    m_path = path;
    m_opened = m_picture = stampOf(path);
    m_sidecar = stampOf(sidecarPath(path));
    m_watch.setPaths(path.isEmpty() ? QStringList() : QStringList{path, sidecarPath(path)});
}

void OutsideChanges::noteSaved(const Recipe &recipe)
{
    m_reading.cancel();
    m_recipe = recipe;
}

void OutsideChanges::look()
{
    if (m_path.isEmpty())
        return;
    const Stamp now = stampOf(m_path);
    const bool isNews = std::exchange(m_picture, now) != now;
    if (isNews)
        m_search.cancel();
    // While the picture is not at its path, the sidecar there is irrelevant.
    if (now != m_opened) {
        if (isNews)
            lookForPicture(now.identity.isEmpty());
        return;
    }
    if (isNews)
        Q_EMIT pictureReturned();
    lookAtEdit();
}

void OutsideChanges::lookForPicture(bool isGone)
{
    m_search.run(
        [folder = QFileInfo(m_path).path(), opened = m_opened](auto &) {
            const QStringList pictures = listFolder(folder).pictures;
            const auto found = std::ranges::find(pictures, opened, &OutsideChanges::stampOf);
            return found == pictures.end() ? QString() : *found;
        },
        [this, isGone](const QString &path) {
            if (!path.isEmpty())
                Q_EMIT pictureRenamed(path);
            else
                Q_EMIT isGone ? pictureRemoved() : pictureChanged();
        });
}

void OutsideChanges::lookAtEdit()
{
    const Stamp sidecar = stampOf(sidecarPath(m_path));
    if (std::exchange(m_sidecar, sidecar) == sidecar)
        return;
    // The store finishes pending writes before it reads, so our own saves never look like outside changes.
    m_reading.run([stored = m_edits->load(m_path)](auto &) { return stored.get(); },
                  [this](const Result<Recipe> &found) {
                      if (!found || found->steps == m_recipe.steps || stampOf(m_path) != m_opened)
                          return;
                      if (QFileInfo::exists(sidecarPath(m_path)))
                          Q_EMIT editChanged(*found);
                      else
                          Q_EMIT editRemoved();
                  });
}

} // namespace pixkiln
