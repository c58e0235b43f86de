#include "editor/browse/annotator.h"

#include "photos/storedannotations.h"

namespace pixkiln {

void Annotator::annotate(const QStringList &paths, const Change &change, const QString &label)
{
    constexpr qsizetype mostEntries = 1000;
    if (paths.isEmpty())
        return;
    m_undone.clear();
    m_done.remove(0, std::max<qsizetype>(m_done.size() + 1 - mostEntries, 0));
    m_done.append({paths, change, label});
    apply(m_done.last(), false);
}

std::optional<QString> Annotator::undoLabel() const
{
    return m_done.isEmpty() ? std::nullopt : std::optional(m_done.last().label);
}

std::optional<QString> Annotator::redoLabel() const
{
    return m_undone.isEmpty() ? std::nullopt : std::optional(m_undone.last().label);
}

void Annotator::undo()
{
    if (m_done.isEmpty())
        return;
    apply(m_undone.emplace_back(m_done.takeLast()), true);
    Q_EMIT revisited(m_undone.last().paths);
}

void Annotator::redo()
{
    if (m_undone.isEmpty())
        return;
    apply(m_done.emplace_back(m_undone.takeLast()), false);
    Q_EMIT revisited(m_done.last().paths);
}

void Annotator::clearHistory()
{
    m_done.clear();
    m_undone.clear();
    Q_EMIT historyChanged();
}

void Annotator::apply(const Entry &entry, bool undoes)
{
    for (const QString &path : entry.paths) {
        const PhotoDetails *known = m_index->find(path);
        m_index->assume(path, known && !undoes ? entry.change(known->annotations) : Annotations());
    }
    m_tasks.run(
        [this, entry, undoes, filters = m_index->filters(), writes = m_writesSidecars](const std::stop_token &stop) {
            Message news{Message::Level::Warning, "rating"};
            QStringList lines;
            for (const QString &path : entry.paths) {
                const PhotoDetails before = readPhotoDetails(path, filters);
                const Annotations change = undoes ? entry.back->value(path) : entry.change(before.annotations);
                if (!undoes)
                    entry.back->insert(path, before.annotations.undoing(change));
                const Result<QStringList> notices = storeAnnotations(path, change, before.info.annotations, writes);
                lines << (notices ? notices->join("; ") : notices.error().message);
                news.level = notices ? news.level : Message::Level::Error;
                m_tasks.post(stop,
                             [this, path, after = readPhotoDetails(path, filters)] { m_index->confirm(path, after); });
            }
            lines.removeAll(QString());
            news.text = lines.value(0);
            news.details = lines.size() > 1 ? lines.join(u'\n') : QString();
            return news;
        },
        [this](const Message &news) {
            if (!news.text.isEmpty())
                Q_EMIT message(news);
        });
    const QStringList paths = entry.paths;
    Q_EMIT m_index->changed(paths);
    Q_EMIT historyChanged();
}

} // namespace pixkiln
