#include "editor/browse/foldermodel.h"

#include "editor/preview/thumbnailer.h"
#include "editor/storage/editstore.h"
#include "formats/reader.h"

#include <QFileInfo>

namespace pixkiln {

namespace {

constexpr int cachedThumbnails = 300;

} // namespace

FolderModel::FolderModel(EditStore *edits, Thumbnailer *thumbnailer, Filters filters, QObject *parent)
    : QAbstractListModel(parent), m_edits(edits), m_thumbnailer(thumbnailer), m_filters(std::move(filters)),
      m_thumbnails(cachedThumbnails)
{
    connect(edits, &EditStore::saved, this, [this](const QString &path) {
        if (Thumbnail *thumbnail = m_thumbnails.object(path))
            thumbnail->stale = true;
        startOver();
    });
}

FolderModel::~FolderModel()
{
    m_thumbnailer->drop(this);
}

void FolderModel::setPaths(const QStringList &paths)
{
    if (paths == m_paths)
        return;
    beginResetModel();
    m_paths = paths;
    m_thumbnails.clear();
    m_reads.drop(this);
    m_thumbnailer->drop(this);
    endResetModel();
}

void FolderModel::rename(const QString &from, const QString &to)
{
    QStringList paths = m_paths;
    paths.removeAll(to);
    std::ranges::replace(paths, from, to);
    setPaths(paths);
}

void FolderModel::setFilters(Filters filters)
{
    m_filters = std::move(filters);
    for (const QString &path : m_thumbnails.keys())
        m_thumbnails[path]->stale |= !m_thumbnails[path]->recipe.steps.isEmpty();
    startOver();
}

/// Drops the pending thumbnail work, which may use a stale edit. The view then requests what it still needs.
void FolderModel::startOver()
{
    m_reads.drop(this);
    m_thumbnailer->drop(this);
    if (!m_paths.isEmpty())
        Q_EMIT dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole, EditedRole});
}

int FolderModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_paths.size());
}

QVariant FolderModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const QString &path = m_paths.at(index.row());
    const Thumbnail *thumbnail = m_thumbnails.object(path);
    switch (role) {
    case Qt::DisplayRole: return QFileInfo(path).fileName();
    case PathRole: return path;
    case EditedRole: return thumbnail && !thumbnail->recipe.steps.isEmpty();
    case UnreadableRole: return thumbnail && thumbnail->plain.isNull();
    case Qt::DecorationRole:
        if (!thumbnail || thumbnail->stale)
            read(path);
        else if (!thumbnail->rendered)
            render(path, *thumbnail);
        return thumbnail ? thumbnail->shown : QImage();
    default: return {};
    }
}

void FolderModel::read(const QString &path) const
{
    const Thumbnail *known = m_thumbnails.object(path);
    Thumbnail fresh = known ? Thumbnail{known->plain, known->shown} : Thumbnail();
    m_reads.request(this, path, [this, path, fresh, edit = m_edits->load(path), filters = m_filters](auto &) mutable {
        if (fresh.plain.isNull())
            fresh.plain = fresh.shown = readThumbnail(path, Thumbnailer::side).value_or(QImage());
        const Recipe recipe = edit.get().value_or(Recipe());
        if (recipe.steps.isEmpty() || fresh.plain.isNull()) {
            fresh.shown = fresh.plain;
            fresh.rendered = true;
        } else {
            const QSize size = readPictureInfo(path).map(&PictureInfo::size).value_or(fresh.plain.size());
            fresh.recipe = scaledRecipe(recipe, filters, double(fresh.plain.width()) / size.width());
        }
        return [this, path, fresh] {
            m_thumbnails.insert(path, new Thumbnail(fresh));
            announce(path);
        };
    });
}

void FolderModel::render(const QString &path, const Thumbnail &thumbnail) const
{
    const auto subject = std::make_shared<Thumbnailer::Subject>(Thumbnailer::Subject{thumbnail.plain});
    m_thumbnailer->request(this, path, {subject, thumbnail.recipe}, [this, path](const QImage &picture) {
        if (Thumbnail *waiting = m_thumbnails.object(path)) {
            waiting->shown = picture.isNull() ? waiting->plain : picture;
            waiting->rendered = true;
            announce(path);
        }
    });
}

void FolderModel::announce(const QString &path) const
{
    const QModelIndex changed = index(int(m_paths.indexOf(path)));
    Q_EMIT const_cast<FolderModel *>(this)->dataChanged(changed, changed, {Qt::DecorationRole, EditedRole});
}

} // namespace pixkiln
