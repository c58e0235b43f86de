#pragma once

#include "editor/browse/burstfinder.h"
#include "editor/browse/folderwatch.h"
#include "editor/browse/photopictures.h"
#include "editor/browse/photoquery.h"

#include <QAbstractListModel>
#include <QItemSelectionModel>

namespace pixkiln {

/// The photos that the filmstrip and Browse show, and which of them are selected.
class FolderModel : public QAbstractListModel
{
    Q_OBJECT

public:
    /// Qt::DecorationRole is a QImage, null until it is ready.
    enum Role { PathRole = Qt::UserRole };

    explicit FolderModel(Filters filters, QObject *parent = nullptr);

    PhotoIndex *photos() { return &m_index; }
    PhotoPictures *pictures() { return &m_pictures; }
    QItemSelectionModel *selection() { return &m_selection; }

    const PhotoPlaces &places() const { return m_places; }
    /// Starts over with other photos, and no filter. `pictures` is what the places list.
    void setPlaces(const PhotoPlaces &places, const QStringList &pictures);
    /// For files that were moved; a new path is empty if the file is gone.
    void rename(const QHash<QString, QString> &newPaths);

    const PhotoQuery &query() const { return m_query; }
    void setQuery(const PhotoQuery &query);
    /// Also reads the details that nothing needs yet, while no thumbnail is waiting.
    void setReadsAhead(bool reads);
    /// Whether rows are still to come, go or move because of what is being read.
    bool isSettling() const;

    /// One for each row.
    const QStringList &paths() const { return m_rows; }
    /// Before filtering and stacking.
    const QStringList &allPaths() const { return m_photos; }
    /// -1 if it does not show. The JPEG of a pair has the row of its raw file.
    int rowOf(const QString &path) const { return m_rowOf.value(path, -1); }
    /// `paths`, and the JPEGs that go with them.
    QStringList withCompanions(const QStringList &paths) const;
    /// Null unless bursts are stacked, and the photo is in one.
    const Burst *burstOf(const QString &path) const;
    bool isExpanded(const Burst &burst) const { return m_expanded.contains(burst.paths.first()); }
    void toggleBurst(const QString &path);

    const QString &currentPath() const { return m_current; }
    /// In the order of the rows.
    QStringList selectedPaths() const;
    /// Makes the first one current. Those that do not show are ignored.
    void select(const QStringList &paths);
    void selectAll() { selectRows(m_rows, m_current); }
    /// Such as "3 of 31".
    QString summary() const;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

Q_SIGNALS:
    /// After setPlaces() and rename().
    void listed();
    void queryChanged();
    void currentPathChanged();
    /// The selection or the summary may have changed.
    void selectionChanged();

private:
    void setFiles(const QStringList &files);
    void refresh();
    QStringList stacked(QStringList rows);
    void selectRows(const QStringList &paths, const QString &current);
    void followSelection();
    void noteChanges(const QStringList &paths);
    void readAhead();

    PhotoIndex m_index;
    mutable PhotoPictures m_pictures{&m_index};
    FolderWatch m_watch{&m_index};
    BurstFinder m_burstFinder;
    QItemSelectionModel m_selection{this};

    PhotoPlaces m_places;
    PhotoQuery m_query;
    QStringList m_files, m_photos, m_rows;
    QHash<QString, QString> m_pairs;
    QHash<QString, int> m_rowOf;
    QList<Burst> m_bursts;
    QHash<QString, qsizetype> m_burstOf;
    QSet<QString> m_expanded;
    QString m_current;
    bool m_isRefreshing = false;
    bool m_mayReadAhead = false;
    QTimer m_refresh, m_quiet;
};

} // namespace pixkiln
