#include "editor/browse/foldermodel.h"

#include "photos/photofiles.h"

namespace pixkiln {

FolderModel::FolderModel(Filters filters, QObject *parent) : QAbstractListModel(parent), m_index(std::move(filters))
{
    m_refresh.setSingleShot(true);
    m_refresh.callOnTimeout(this, &FolderModel::refresh);
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(400);
    m_quiet.callOnTimeout(this, &FolderModel::readAhead);
    connect(&m_index, &PhotoIndex::changed, this, &FolderModel::noteChanges);
    connect(&m_burstFinder, &BurstFinder::changed, this, [this] { noteChanges({}); });
    connect(&m_pictures, &PhotoPictures::changed, this, [this](const QString &path) {
        if (const QModelIndex changed = index(rowOf(path)); changed.isValid())
            Q_EMIT dataChanged(changed, changed, {Qt::DecorationRole});
        if (!m_query.needsDetails())
            m_index.readAhead({});
        m_quiet.start();
    });
    connect(&m_watch, &FolderWatch::listed, this, [this](const QStringList &files) {
        if (files != m_files)
            setFiles(files);
    });
    connect(&m_selection, &QItemSelectionModel::currentChanged, this, &FolderModel::followSelection);
    connect(&m_selection, &QItemSelectionModel::selectionChanged, this, &FolderModel::followSelection);
}

void FolderModel::setPlaces(const PhotoPlaces &places, const QStringList &pictures)
{
    const bool isElsewhere = std::exchange(m_places, places).paths != places.paths;
    m_watch.watch(places);
    if (isElsewhere) {
        m_query = m_query.unfiltered();
        m_pictures.dropRequests();
        m_burstFinder.clear();
        m_expanded.clear();
        selectRows({}, {});
        Q_EMIT queryChanged();
    }
    setFiles(pictures);
    Q_EMIT listed();
}

void FolderModel::rename(const QHash<QString, QString> &newPaths)
{
    const auto renamed = [&](QStringList paths) {
        for (QString &path : paths)
            path = newPaths.value(path, path);
        paths.removeAll(QString());
        paths.removeDuplicates();
        return paths;
    };
    const QStringList selected = renamed(selectedPaths()), changed = newPaths.values();
    m_places.paths = renamed(m_places.paths);
    m_burstFinder.clear();
    m_index.reread(changed);
    setFiles(renamed(m_files));
    if (!selected.isEmpty())
        select(selected);
    m_watch.watch(m_places);
    m_watch.lookNow();
    Q_EMIT listed();
}

void FolderModel::setFiles(const QStringList &files)
{
    m_files = files;
    m_pairs = m_query.joinsPairs ? pairsAmong(files) : QHash<QString, QString>();
    m_photos = withoutCompanions(files, m_pairs);
    m_index.keepOnly({files.begin(), files.end()});
    m_query.needsDetails() ? readAhead() : m_quiet.start();
    refresh();
}

void FolderModel::setQuery(const PhotoQuery &query)
{
    if (query == m_query)
        return;
    m_query = query;
    if (!query.stacksBursts)
        m_burstFinder.clear();
    setFiles(m_files);
    Q_EMIT queryChanged();
}

void FolderModel::setReadsAhead(bool reads)
{
    m_mayReadAhead = reads;
    m_quiet.start();
}

void FolderModel::readAhead()
{
    m_index.readAhead(m_query.needsDetails() || m_mayReadAhead ? m_photos : QStringList());
}

bool FolderModel::isSettling() const
{
    return m_query.needsDetails() && (m_index.isBusy() || m_burstFinder.isBusy() || m_refresh.isActive());
}

void FolderModel::noteChanges(const QStringList &paths)
{
    int first = rowCount(), last = -1;
    for (const QString &path : paths) {
        if (const int row = rowOf(path); row >= 0)
            first = std::min(first, row), last = std::max(last, row);
    }
    if (last >= 0)
        Q_EMIT dataChanged(index(first), index(last));
    // While many are being read, the rows change only a few times a second.
    if (m_query.needsDetails() && !m_refresh.isActive())
        m_refresh.start(m_index.isBusy() || m_burstFinder.isBusy() ? 400 : 30);
}

QStringList FolderModel::stacked(QStringList rows)
{
    m_bursts = m_query.stacksBursts ? m_burstFinder.burstsAmong(rows, m_index) : QList<Burst>();
    m_burstOf.clear();
    for (qsizetype index = 0; index < m_bursts.size(); ++index) {
        for (const QString &path : std::as_const(m_bursts[index].paths))
            m_burstOf[path] = index;
    }
    rows.removeIf([this](const QString &path) {
        const Burst *burst = burstOf(path);
        return burst && path != burst->sharpest && !isExpanded(*burst);
    });
    return rows;
}

void FolderModel::refresh()
{
    m_refresh.stop();
    const QStringList rows = stacked(runQuery(m_query, m_photos, m_index));
    if (rows == m_rows) {
        if (!rows.isEmpty())
            Q_EMIT dataChanged(index(0), index(rowCount() - 1));
        Q_EMIT selectionChanged();
        return;
    }
    const QStringList selected = selectedPaths(), before = m_rows;
    const int row = rowOf(m_current);
    m_isRefreshing = true;
    beginResetModel();
    m_rows = rows;
    m_rowOf.clear();
    for (int index = 0; index < rows.size(); ++index) {
        for (const QString &path : withCompanions({rows[index]}))
            m_rowOf.insert(path, index);
    }
    endResetModel();
    m_isRefreshing = false;

    // If the current photo has gone, its burst or the next photo that is left takes its place.
    const Burst *burst = burstOf(m_current);
    QString current = burst && rowOf(m_current) < 0 ? burst->sharpest : m_current;
    for (qsizetype next = row; row >= 0 && rowOf(current) < 0 && next < before.size(); ++next)
        current = before[next];
    current = row >= 0 && rowOf(current) < 0 ? rows.value(rows.size() - 1) : current;
    const bool keepsAny = std::ranges::any_of(selected, [this](const QString &path) { return rowOf(path) >= 0; });
    selectRows(keepsAny ? selected : QStringList(current), current);
}

QStringList FolderModel::withCompanions(const QStringList &paths) const
{
    QStringList files;
    for (const QString &path : paths)
        files << path << m_pairs.value(path);
    files.removeAll(QString());
    return files;
}

const Burst *FolderModel::burstOf(const QString &path) const
{
    return m_burstOf.contains(path) ? &m_bursts.at(m_burstOf[path]) : nullptr;
}

void FolderModel::toggleBurst(const QString &path)
{
    if (const Burst *burst = burstOf(path); burst && !m_expanded.remove(burst->paths.first()))
        m_expanded << burst->paths.first();
    refresh();
}

QStringList FolderModel::selectedPaths() const
{
    QList<int> rows;
    for (const QItemSelectionRange &range : m_selection.selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows << row;
    }
    std::ranges::sort(rows);
    QStringList paths;
    for (const int row : std::as_const(rows))
        paths << m_rows.at(row);
    return paths;
}

void FolderModel::select(const QStringList &paths)
{
    const auto first = std::ranges::find_if(paths, [this](const QString &path) { return rowOf(path) >= 0; });
    selectRows(paths, first == paths.end() ? QString() : *first);
}

void FolderModel::selectRows(const QStringList &paths, const QString &current)
{
    QItemSelection ranges;
    for (const QString &path : paths) {
        const QModelIndex item = index(rowOf(path));
        if (!ranges.isEmpty() && ranges.last().bottom() + 1 == item.row())
            ranges.last() = {ranges.last().topLeft(), item};
        else if (item.isValid() && (ranges.isEmpty() || ranges.last().bottom() != item.row()))
            ranges.select(item, item);
    }
    m_isRefreshing = true;
    m_selection.select(ranges, QItemSelectionModel::ClearAndSelect);
    m_selection.setCurrentIndex(index(rowOf(current)), QItemSelectionModel::NoUpdate);
    m_isRefreshing = false;
    followSelection();
}

void FolderModel::followSelection()
{
    if (m_isRefreshing)
        return;
    if (const QString path = m_rows.value(m_selection.currentIndex().row()); std::exchange(m_current, path) != path)
        Q_EMIT currentPathChanged();
    Q_EMIT selectionChanged();
}

QString FolderModel::summary() const
{
    const qsizetype selected = selectedPaths().size();
    QString text = selected > 1          ? tr("%1 of %2 selected").arg(selected).arg(rowCount())
                   : m_current.isEmpty() ? QString::number(rowCount())
                                         : tr("%1 of %2").arg(rowOf(m_current) + 1).arg(rowCount());
    if (isSettling())
        return tr("%1, still reading…").arg(text);
    return rowCount() < m_photos.size() ? tr("%1, and %2 hidden").arg(text).arg(m_photos.size() - rowCount()) : text;
}

int FolderModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant FolderModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const QString &path = m_rows.at(index.row());
    switch (role) {
    case Qt::DisplayRole: return path.section(u'/', -1);
    case PathRole: return path;
    case Qt::DecorationRole: return m_pictures.thumbnail(path, 0).image;
    default: return {};
    }
}

} // namespace pixkiln
