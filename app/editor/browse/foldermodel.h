#pragma once

#include "core/recipe/recipe.h"
#include "editor/preview/thumbnailqueue.h"

#include <QAbstractListModel>
#include <QCache>
#include <QImage>

namespace pixkiln {

class EditStore;
class Thumbnailer;

/// The pictures of the filmstrip. Thumbnails show each picture with its edit, and are made when a view asks for them.
class FolderModel : public QAbstractListModel
{
    Q_OBJECT

public:
    /// Qt::DecorationRole is a QImage, null until it is ready.
    enum Role { PathRole = Qt::UserRole, EditedRole, UnreadableRole };

    FolderModel(EditStore *edits, Thumbnailer *thumbnailer, Filters filters, QObject *parent = nullptr);
    ~FolderModel() override;

    const QStringList &paths() const { return m_paths; }
    void setPaths(const QStringList &paths);
    void rename(const QString &from, const QString &to);
    /// For a file that has changed: its thumbnail is read again.
    void forget(const QString &path) { m_thumbnails.remove(path); }
    /// Renders the edited pictures again.
    void setFilters(Filters filters);
    void setPaused(bool paused) { m_reads.setPaused(paused); }

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

private:
    struct Thumbnail {
        QImage plain;
        QImage shown;
        Recipe recipe; ///< The edit, scaled to the size of `plain`.
        bool stale = false;
        bool rendered = false;
    };

    void read(const QString &path) const;
    void render(const QString &path, const Thumbnail &thumbnail) const;
    void startOver();
    void announce(const QString &path) const;

    EditStore *m_edits;
    Thumbnailer *m_thumbnailer;
    Filters m_filters;
    QStringList m_paths;
    mutable QCache<QString, Thumbnail> m_thumbnails;
    mutable ThumbnailQueue m_reads;
};

} // namespace pixkiln
