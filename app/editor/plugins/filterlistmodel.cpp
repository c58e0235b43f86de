#include "editor/plugins/filterlistmodel.h"

#include "editor/base/settings.h"
#include "editor/plugins/presets.h"
#include "editor/preview/frame.h"

#include <QFileInfo>

namespace pixkiln {

namespace {

/// Lower case words without accents, each after one space.
QString folded(const QString &text)
{
    QString plain;
    for (const QChar character : text.normalized(QString::NormalizationForm_KD).toCaseFolded()) {
        if (!character.isMark())
            plain += character.isLetterOrNumber() ? character : u' ';
    }
    return u' ' + plain.simplified();
}

/// The recipe for an entry's thumbnail, which is rendered on a copy of the photo scaled by `reduction`.
/// A filter's lengths are not scaled, unless they would not fit the copy. That exaggerates the effect enough to
/// recognize it. A look's lengths are scaled with the photo, so that the thumbnail shows the real result.
Recipe exampleOf(const FilterListEntry &entry, const Filters &filters, double reduction)
{
    Recipe recipe{.steps = entry.steps};
    if (!entry.filter)
        return scaledRecipe(recipe, filters, reduction);
    QJsonObject &values = recipe.steps.first().values;
    for (auto value = entry.filter->example.begin(); value != entry.filter->example.end(); ++value)
        values.insert(value.key(), value.value());
    const bool fits = std::ranges::none_of(entry.filter->parameters, [&](const Parameter &parameter) {
        return parameter.type == Parameter::Type::Length
               && values.value(parameter.id).toDouble() > Thumbnailer::subjectSide;
    });
    return fits ? recipe : scaledRecipe(recipe, filters, reduction);
}

} // namespace

int searchScore(const FilterListEntry &entry, const QString &query)
{
    const QString phrase = folded(query);
    const QString name = folded(entry.name);
    const QString synonyms = folded(entry.keywords.join(u' '));
    const bool isSynonym =
        std::ranges::any_of(entry.keywords, [&](const auto &word) { return folded(word) == phrase; });

    int score = name == phrase ? 1000 : name.startsWith(phrase) ? 200 : isSynonym ? 30 : 0;
    for (const QString &word : phrase.split(u' ', Qt::SkipEmptyParts)) {
        const QString start = u' ' + word;
        const int found = name.contains(start)                        ? 100
                          : synonyms.contains(start)                  ? 60
                          : name.contains(word)                       ? 40
                          : folded(entry.category).contains(start)    ? 20
                          : folded(entry.description).contains(start) ? 10
                                                                      : 0;
        if (found == 0)
            return 0;
        score += found;
    }
    return score;
}

FilterListModel::FilterListModel(QList<FilterPtr> filters, Presets *presets, Settings *settings,
                                 Thumbnailer *thumbnailer, QObject *parent)
    : QAbstractListModel(parent), m_filters(std::move(filters)), m_presets(presets), m_settings(settings),
      m_thumbnailer(thumbnailer)
{
    collect();
    connect(presets, &Presets::changed, this, &FilterListModel::collect);
    connect(settings, &Settings::favoritesChanged, this, &FilterListModel::arrange);
}

FilterListModel::~FilterListModel()
{
    m_thumbnailer->drop(this);
}

void FilterListModel::setFilters(QList<FilterPtr> filters)
{
    if (filters == m_filters)
        return;
    m_thumbnailer->drop(this);
    for (const FilterPtr &old : std::as_const(m_filters)) {
        if (!filters.contains(old))
            m_thumbnails.remove("filter/" + old->id);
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
        if (!preset.builtIn)
            m_thumbnails.remove(key);
    }
    fillRows();
    endResetModel();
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

    const QStringList names = categories();
    for (qsizetype category = 0; category < names.size(); ++category) {
        const QString &name = names.at(category);
        if (!m_category.isEmpty() && name != m_category)
            continue;
        const qsizetype first = m_rows.size();
        for (int i = 0; i < m_entries.size(); ++i) {
            if (category == 0 ? m_favorites.contains(m_entries.at(i).key) : m_entries.at(i).category == name)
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
    for (const FilterListEntry &entry : m_entries)
        ranks.at(entry.isUserPreset                ? 0
                 : !entry.filter                   ? 1
                 : entry.filter->changesGeometry() ? 3
                                                   : 2)
            .append(entry.category);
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

void FilterListModel::setPicture(const Image &picture)
{
    m_thumbnailer->drop(this);
    m_thumbnails.clear();
    m_reduction =
        double(Thumbnailer::subjectSide) / std::max({picture.width(), picture.height(), Thumbnailer::subjectSide});
    m_subject = picture.isNull() ? nullptr : std::make_shared<Thumbnailer::Subject>(Thumbnailer::Subject{picture});
    m_placeholder = roughFrame(picture, {}, 2 * Thumbnailer::side).shown.copy();
    announceThumbnails();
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
    case Qt::ToolTipRole:
        return QStringLiteral("<b>%1</b><br>%2").arg(item->name.toHtmlEscaped(), item->description.toHtmlEscaped());
    case Qt::DecorationRole: return thumbnail(*item);
    case PlaceholderRole: return m_placeholder;
    case KeyRole: return item->key;
    case FavoriteRole: return m_favorites.contains(item->key);
    default: return {};
    }
}

bool FilterListModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const FilterListEntry *item = entry(index);
    if (!item || role != FavoriteRole)
        return false;
    m_settings->setFavorite(item->key, value.toBool());
    return true;
}

Qt::ItemFlags FilterListModel::flags(const QModelIndex &index) const
{
    return entry(index) ? QAbstractListModel::flags(index) : Qt::NoItemFlags;
}

QImage FilterListModel::thumbnail(const FilterListEntry &entry) const
{
    if (!m_subject || m_thumbnails.contains(entry.key))
        return m_thumbnails.value(entry.key);
    auto *self = const_cast<FilterListModel *>(this);
    m_thumbnailer->request(this, entry.key,
                           {m_subject, exampleOf(entry, m_thumbnailer->filters(), m_reduction),
                            entry.filter && entry.filter->needsFullSize},
                           [self, key = entry.key](const QImage &picture) {
                               self->m_thumbnails.insert(key, picture);
                               self->announceThumbnails();
                               self->prepareAdjusting();
                           });
    return {};
}

// The sliders that every photo opens with are the likeliest thing to be used, and have many programs. Once the
// thumbnails are done, their worker builds those into the cache that it shares with the canvas's.
void FilterListModel::prepareAdjusting()
{
    if (m_thumbnailer->isBusy() || std::exchange(m_isAdjustingPrepared, true))
        return;
    for (const FilterListEntry &entry : std::as_const(m_entries)) {
        if (entry.filter && entry.filter->role == Filter::Role::Adjust)
            m_thumbnailer->request(this, "adjusting",
                                   {.subject = m_subject,
                                    .recipe = exampleOf(entry, m_thumbnailer->filters(), m_reduction),
                                    .isUnfused = true},
                                   [](const QImage &) {});
    }
}

void FilterListModel::announceThumbnails()
{
    if (!m_rows.isEmpty())
        Q_EMIT dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
}

} // namespace pixkiln
