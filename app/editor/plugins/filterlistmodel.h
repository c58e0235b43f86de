#pragma once

#include "editor/plugins/filterthumbnails.h"

#include <QAbstractListModel>

namespace pixkiln {

class Presets;
class Settings;

/// Filters, looks and presets under headings, or the results of a search, best first.
class FilterListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    /// Qt::DecorationRole is a QImage, null until it is ready. A heading's row is disabled.
    enum Role {
        KeyRole = Qt::UserRole,
        HeadingRole,
        FavoriteRole,
        PlaceholderRole, ///< The photo without any effect, to show until the thumbnail is ready.
    };

    /// `filters` are listed in their order.
    FilterListModel(QList<FilterPtr> filters, Presets *presets, Settings *settings, Thumbnailer *thumbnailer,
                    QObject *parent = nullptr);

    void setFilters(QList<FilterPtr> filters);

    /// In the order of their headings, Favorites first.
    QStringList categories() const;
    /// Shows only one of categories(); all for an empty name. A search always covers all.
    void setCategory(const QString &category);
    void setQuery(const QString &query);
    /// Only a search lists these.
    void setCommands(QList<FilterListEntry> commands);
    FilterThumbnails *thumbnails() { return &m_thumbnails; }

    /// The filters, looks and presets of one of categories().
    QList<FilterListEntry> entriesOf(const QString &category) const;

    /// Null for a heading.
    const FilterListEntry *entry(const QModelIndex &index) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    /// Sets FavoriteRole.
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

Q_SIGNALS:
    void categoriesChanged();

private:
    struct Row {
        int entry = -1;
        QString heading;
    };

    void collect();
    void arrange();
    void fillRows();
    bool isIn(const FilterListEntry &entry, const QString &category) const;

    QList<FilterPtr> m_filters;
    Presets *m_presets;
    Settings *m_settings;
    mutable FilterThumbnails m_thumbnails;
    QList<FilterListEntry> m_entries;
    QList<Row> m_rows;
    QStringList m_favorites;
    QString m_category;
    QString m_query;
};

} // namespace pixkiln
