#pragma once

#include "editor/preview/thumbnailer.h"

#include <QAbstractListModel>

namespace pixkiln {

class Presets;
class Settings;

/// Something that can be added to an edit: a filter, a look or a preset.
struct FilterListEntry {
    QString key; ///< Stable between runs: "filter/ID", "look/FILE" or "preset/FILE".
    QString name;
    QString category;
    QString description;
    QStringList keywords;
    FilterPtr filter;  ///< Null for a look or a preset.
    QList<Step> steps; ///< The steps that it adds to an edit. A look adds one group.
    bool isUserPreset = false;
};

/// How well `entry` matches `query`; 0 if any word of the query is not found. Case and accents are ignored.
int searchScore(const FilterListEntry &entry, const QString &query);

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
    ~FilterListModel() override;

    void setFilters(QList<FilterPtr> filters);

    /// In the order of their headings, Favorites first.
    QStringList categories() const;
    /// Shows only one of categories(); all for an empty name. A search always covers all.
    void setCategory(const QString &category);
    void setQuery(const QString &query);
    /// The photo that thumbnails show; null for no thumbnails.
    void setPicture(const Image &picture);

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
    QImage thumbnail(const FilterListEntry &entry) const;
    void prepareAdjusting();
    void announceThumbnails();

    QList<FilterPtr> m_filters;
    Presets *m_presets;
    Settings *m_settings;
    Thumbnailer *m_thumbnailer;
    QList<FilterListEntry> m_entries;
    QList<Row> m_rows;
    QStringList m_favorites;
    QString m_category;
    QString m_query;
    std::shared_ptr<Thumbnailer::Subject> m_subject;
    double m_reduction = 1;
    bool m_isAdjustingPrepared = false;
    QImage m_placeholder;
    QHash<QString, QImage> m_thumbnails;
};

} // namespace pixkiln
