#include "editor/plugins/filterlistmodel.h"

#include "editor/base/settings.h"
#include "editor/plugins/presets.h"

#include <QFileInfo>

namespace pixkiln {

namespace {

QString toolTipOf(const FilterListEntry &entry)
{
    QString text = entry.isCommand() ? entry.category : entry.description;
    if (FilterThumbnails::kindOf(entry) == FilterThumbnails::Kind::Example)
        text += u' ' + FilterListModel::tr("The picture is an example: nothing changes until you adjust the filter.");
    return QStringLiteral("<b>%1</b><br>%2").arg(entry.name.toHtmlEscaped(), text.toHtmlEscaped());
}

} // namespace

FilterListModel::FilterListModel(QList<FilterPtr> filters, Presets *presets, Settings *settings,
                                 Thumbnailer *thumbnailer, QObject *parent)
    : QAbstractListModel(parent), m_filters(std::move(filters)), m_presets(presets), m_settings(settings),
      m_thumbnails(thumbnailer)
{
    collect();
    connect(presets, &Presets::changed, this, &FilterListModel::collect);
    connect(settings, &Settings::favoritesChanged, this, &FilterListModel::arrange);
    connect(&m_thumbnails, &FilterThumbnails::changed, this, [this] {
        if (!m_rows.isEmpty())
            Q_EMIT dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
    });
}

void FilterListModel::setFilters(QList<FilterPtr> filters)
{
    if (filters == m_filters)
        return;
    for (const FilterPtr &old : std::as_const(m_filters)) {
        if (!filters.contains(old))
            m_thumbnails.invalidate("filter/" + old->id);
    }
    m_filters = std::move(filters);
    collect();
}

void FilterListModel::collect()
{
    beginResetModel();
    m_entries.clear();
    for (const FilterPtr &filter : std::as_const(m_filters)) {
        m_entries.append({"filter/" + filter->id,
                          filter->name,
                          filter->category,
                          filter->description,
                          filter->keywords + QStringList(filter->id),
                          filter,
                          {makeStep(*filter)}});
    }
    for (const Preset &preset : m_presets->all()) {
        const QString key = (preset.builtIn ? "look/" : "preset/") + QFileInfo(preset.path).completeBaseName();
        m_entries.append({key,
                          preset.recipe.name,
                          preset.builtIn ? tr("Looks") : tr("My presets"),
                          preset.recipe.description,
                          {},
                          nullptr,
                          stepsOf(preset),
                          !preset.builtIn});
    }
    fillRows();
    endResetModel();
    for (const FilterListEntry &entry : std::as_const(m_entries)) {
        if (entry.isUserPreset)
            m_thumbnails.invalidate(entry.key);
    }
    Q_EMIT categoriesChanged();
}

void FilterListModel::arrange()
{
    beginResetModel();
    fillRows();
    endResetModel();
}

void FilterListModel::fillRows()
{
    m_favorites = m_settings->favorites();
    m_rows.clear();
    if (!m_query.isEmpty()) {
        QList<int> scores;
        for (int i = 0; i < m_entries.size(); ++i) {
            scores.append(searchScore(m_entries.at(i), m_query));
            if (scores.last() > 0)
                m_rows.append(Row{i});
        }
        std::stable_sort(m_rows.begin(), m_rows.end(),
                         [&](const Row &a, const Row &b) { return scores.at(a.entry) > scores.at(b.entry); });
        return;
    }

    for (const QString &name : categories()) {
        if (!m_category.isEmpty() && name != m_category)
            continue;
        const qsizetype first = m_rows.size();
        for (int i = 0; i < m_entries.size(); ++i) {
            if (isIn(m_entries.at(i), name))
                m_rows.append(Row{i});
        }
        if (m_rows.size() > first)
            m_rows.insert(first, Row{.heading = name});
    }
}

QStringList FilterListModel::categories() const
{
    // Presets and looks come first. Filters that only change the geometry come last, since their thumbnails show little
    // and they are on the toolbar too.
    std::array<QStringList, 4> ranks;
    for (const FilterListEntry &entry : m_entries) {
        if (entry.isCommand())
            continue;
        ranks.at(entry.isUserPreset                ? 0
                 : !entry.filter                   ? 1
                 : entry.filter->changesGeometry() ? 3
                                                   : 2)
            .append(entry.category);
    }
    QStringList names = QStringList(tr("Favorites")) + ranks[0] + ranks[1];
    for (const QString &category : std::as_const(ranks[2])) {
        if (ranks[2].count(category) >= ranks[3].count(category))
            names.append(category);
    }
    names += ranks[3];
    names.removeDuplicates();
    return names;
}

void FilterListModel::setCategory(const QString &category)
{
    if (std::exchange(m_category, category) != category)
        arrange();
}

void FilterListModel::setQuery(const QString &query)
{
    if (std::exchange(m_query, query.trimmed()) != query.trimmed())
        arrange();
}

void FilterListModel::setCommands(QList<FilterListEntry> commands)
{
    // Some filters are tools, and start theirs when they are added. The command of the same name would be a double.
    commands.removeIf([this](const FilterListEntry &command) {
        return std::ranges::any_of(m_filters, [&](const FilterPtr &filter) {
            return filter->name == command.name && (filter->tool.kind != Tool::Kind::None || filter->spots());
        });
    });
    beginResetModel();
    m_entries.removeIf(std::mem_fn(&FilterListEntry::isCommand));
    m_entries += commands;
    fillRows();
    endResetModel();
}

bool FilterListModel::isIn(const FilterListEntry &entry, const QString &category) const
{
    return category == tr("Favorites") ? m_favorites.contains(entry.key)
                                       : entry.category == category && !entry.isCommand();
}

QList<FilterListEntry> FilterListModel::entriesOf(const QString &category) const
{
    QList<FilterListEntry> entries;
    std::ranges::copy_if(m_entries, std::back_inserter(entries),
                         [&](const FilterListEntry &entry) { return isIn(entry, category); });
    return entries;
}

const FilterListEntry *FilterListModel::entry(const QModelIndex &index) const
{
    const int found = index.isValid() ? m_rows.at(index.row()).entry : -1;
    return found < 0 ? nullptr : &m_entries.at(found);
}

int FilterListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant FilterListModel::data(const QModelIndex &index, int role) const
{
    const FilterListEntry *item = entry(index);
    if (role == HeadingRole)
        return index.isValid() && !item;
    if (!item)
        return index.isValid() && role == Qt::DisplayRole ? m_rows.at(index.row()).heading : QVariant();
    switch (role) {
    case Qt::DisplayRole: return item->name;
    case Qt::AccessibleDescriptionRole: return item->description;
    case Qt::ToolTipRole: return toolTipOf(*item);
    case Qt::DecorationRole: return m_thumbnails.thumbnail(*item);
    case PlaceholderRole: return m_thumbnails.placeholder();
    case KeyRole: return item->key;
    case FavoriteRole: return m_favorites.contains(item->key);
    default: return {};
    }
}

bool FilterListModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const FilterListEntry *item = entry(index);
    if (!item || item->isCommand() || role != FavoriteRole)
        return false;
    m_settings->setFavorite(item->key, value.toBool());
    return true;
}

Qt::ItemFlags FilterListModel::flags(const QModelIndex &index) const
{
    return entry(index) ? QAbstractListModel::flags(index) : Qt::NoItemFlags;
}

} // namespace pixkiln
