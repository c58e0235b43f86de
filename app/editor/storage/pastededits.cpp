#include "editor/storage/pastededits.h"

namespace pixkiln {

bool suitsOtherPictures(const Step &step, const Filters &filters)
{
    const FilterPtr filter = filters.value(step.filter);
    const auto suitsOrIsOff = [&](const Step &member) {
        return !member.enabled || suitsOtherPictures(member, filters);
    };
    return step.enabled && step.mask.isEmpty()
           && (step.isGroup() ? std::ranges::all_of(step.steps, suitsOrIsOff)
                              : filter && !filter->changesGeometry() && !filter->spots());
}

PastedEdits::PastedEdits(Document *document, ChangeHistory changeHistory)
    : m_document(document), m_changeHistory(std::move(changeHistory))
{
    connect(document, &Document::historyChanged, this, [this] {
        m_isLatest = isNext(false);
        Q_EMIT changed();
    });
    connect(document, &Document::sourceChanged, this, [this] {
        m_paste.paths.removeAll(QString());
        if (m_isLatest && !m_document->isEmpty())
            mark();
        else
            m_paste = {};
    });
}

void PastedEdits::paste(const QStringList &paths, const QList<Step> &steps, PasteMode mode)
{
    m_paste = {paths, paths.size() == 1 ? tr("Paste edits") : tr("Paste edits onto %1 pictures").arg(paths.size())};
    changeAll(
        [label = m_paste.label, pasted = withoutIds(steps), mode](History &history) -> Result<> {
            Recipe recipe = history.present().recipe;
            recipe.steps = mode == PasteMode::Append ? recipe.steps + pasted : pasted;
            PK_CHECK(checkTreeLimits(recipe));
            history.add(label, withIds(std::move(recipe)));
            return {};
        },
        false);
    Q_EMIT pasted();
}

void PastedEdits::rename(const QString &from, const QString &to)
{
    to.isEmpty() ? void(m_paste.paths.removeAll(from)) : void(std::ranges::replace(m_paste.paths, from, to));
}

bool PastedEdits::isNext(bool undone) const
{
    const History &history = m_document->history();
    return !m_paste.paths.isEmpty() && m_paste.isUndone == undone && history.position() == m_paste.position
           && (!undone || history.entries().lastKey() == m_paste.newest);
}

std::optional<QString> PastedEdits::undoLabel() const
{
    const History &history = m_document->history();
    if (isNext(false))
        return m_paste.label;
    return history.previous() == History::none ? std::nullopt : std::optional(history.present().label);
}

std::optional<QString> PastedEdits::redoLabel() const
{
    const History &history = m_document->history();
    if (isNext(true))
        return m_paste.label;
    return history.next() == History::none ? std::nullopt : std::optional(history.entry(history.next()).label);
}

void PastedEdits::undo()
{
    if (!isNext(false))
        return m_document->undo();
    changeAll(
        [label = m_paste.label](History &history) {
            if (history.present().label == label && history.previous() != History::none)
                history.goTo(history.previous());
            return Result<>();
        },
        true);
}

void PastedEdits::redo()
{
    if (!isNext(true))
        return m_document->redo();
    changeAll(
        [label = m_paste.label](History &history) {
            if (history.next() != History::none && history.entry(history.next()).label == label)
                history.goTo(history.next());
            return Result<>();
        },
        false);
}

void PastedEdits::changeAll(const History::Change &change, bool undone)
{
    for (const QString &path : QStringList(m_paste.paths))
        m_changeHistory(path, change);
    m_paste.isUndone = undone;
    mark();
    m_isLatest = !undone;
    Q_EMIT changed();
}

void PastedEdits::mark()
{
    m_paste.position = m_document->history().position();
    m_paste.newest = m_document->history().entries().lastKey();
}

} // namespace pixkiln
