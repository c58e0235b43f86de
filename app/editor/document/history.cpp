#include "editor/document/history.h"

#include "core/base/text.h"

#include <QCollator>

namespace pixkiln {

History::History(Recipe recipe) : m_heads{Head()}
{
    const StepId last = recipe.steps.isEmpty() ? StepId() : recipe.steps.constLast().id;
    m_entries[0] = {none, Text::tr("As opened"), std::move(recipe), last};
}

std::optional<History> History::fromParts(QMap<EntryId, Entry> entries, QList<Head> heads)
{
    History history;
    history.m_entries = std::move(entries);
    history.m_heads = std::move(heads);
    for (const auto &[id, entry] : std::as_const(history.m_entries).asKeyValueRange()) {
        if (id < 0 || entry.parent >= id || (entry.parent != none && !history.m_entries.contains(entry.parent)))
            return std::nullopt;
    }
    const auto isSound = [&](const Head &head) {
        return history.m_entries.contains(head.end) && history.lineTo(head.end).contains(head.at);
    };
    if (history.m_heads.isEmpty() || !std::ranges::all_of(std::as_const(history.m_heads), isSound))
        return std::nullopt;
    return history;
}

void History::add(const QString &label, Recipe recipe, const StepId &current, const StepId &currentBefore)
{
    const EntryId id = m_entries.lastKey() + 1;
    Head &head = m_heads.first();
    m_entries[id] = {head.at, label, std::move(recipe), current, currentBefore};
    m_endBeforeAdding = head.end;
    head.at = head.end = id;
    trim(mostEntries);
}

bool History::amend(Recipe recipe, const StepId &current)
{
    Head &head = m_heads.first();
    Entry &latest = m_entries[head.at];
    if (latest.parent == none || recipe != entry(latest.parent).recipe) {
        latest.recipe = std::move(recipe);
        latest.current = current;
        return true;
    }
    head.at = m_entries.take(head.at).parent;
    const bool couldRedo = m_entries.contains(m_endBeforeAdding) && lineTo(m_endBeforeAdding).contains(head.at);
    head.end = couldRedo ? m_endBeforeAdding : head.at;
    return false;
}

QList<History::EntryId> History::lineTo(EntryId end) const
{
    QList<EntryId> ids;
    for (EntryId id = end; id != none; id = entry(id).parent)
        ids.prepend(id);
    return ids;
}

History::EntryId History::next() const
{
    const QList<EntryId> ids = line();
    return ids.value(ids.indexOf(position()) + 1, none);
}

void History::goTo(EntryId id)
{
    Q_ASSERT(m_entries.contains(id));
    if (!line().contains(id))
        m_heads.first().end = id;
    m_heads.first().at = id;
}

QList<History::EntryId> History::abandoned() const
{
    QSet<EntryId> continued;
    for (const Entry &each : m_entries)
        continued << each.parent;
    for (const Head &head : m_heads)
        continued << head.end;
    QList<EntryId> ends;
    for (const EntryId id : m_entries.keys()) {
        if (!continued.contains(id))
            ends.prepend(id);
    }
    return ends;
}

QStringList History::versionNames() const
{
    QStringList names;
    for (const Head &head : m_heads)
        names << head.name;
    QCollator collator;
    collator.setNumericMode(true);
    std::sort(names.begin(), names.end(), collator);
    return names;
}

QString History::freeVersionName(const QString &wanted) const
{
    const auto isTaken = [&](const QString &name) {
        return std::ranges::any_of(m_heads, [&](const Head &head) {
            return Version{head.name}.title().compare(name, Qt::CaseInsensitive) == 0;
        });
    };
    QString name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

void History::addVersion(const QString &name)
{
    m_heads.prepend({name, position(), position()});
}

void History::keepVersion(const Version &version, const QString &label)
{
    addVersion(version.name);
    add(label, version.recipe);
    m_heads.append(m_heads.takeFirst());
}

void History::useVersion(const QString &name)
{
    const auto found = std::ranges::find(std::as_const(m_heads), name, &Head::name);
    Q_ASSERT(found != m_heads.cend());
    m_heads.move(found - m_heads.cbegin(), 0);
}

void History::removeVersion()
{
    Q_ASSERT(m_heads.size() > 1);
    m_heads.removeFirst();
}

void History::complete(const Filters &filters)
{
    for (const Head &head : std::as_const(m_heads)) {
        if (Recipe recipe = completeLeniently(entry(head.at).recipe, filters); recipe != entry(head.at).recipe)
            m_entries[head.at].recipe = std::move(recipe);
    }
}

SavedEdit History::edit() const
{
    SavedEdit edit{.shown = {versionName(), present().recipe}};
    for (const Head &head : m_heads.mid(1))
        edit.others << Version{head.name, entry(head.at).recipe};
    return edit;
}

void History::catchUpWith(const SavedEdit &edit, const QString &label)
{
    const QList<Version> versions = edit.versions();
    for (const Version &version : versions) {
        if (versionNames().contains(version.name))
            useVersion(version.name);
        else
            addVersion(version.name);
        if (present().recipe != version.recipe)
            add(label, version.recipe);
    }
    QList<Head> wanted;
    for (const Version &version : versions)
        wanted << *std::ranges::find(std::as_const(m_heads), version.name, &Head::name);
    m_heads = wanted;
}

void History::trim(int most)
{
    for (const EntryId id : m_entries.size() > most ? m_entries.keys() : QList<EntryId>()) {
        if (m_entries.size() <= most)
            return;
        if (std::ranges::count(std::as_const(m_heads), id, &Head::at) > 0)
            continue;
        const EntryId parent = m_entries.take(id).parent;
        for (Entry &later : m_entries)
            later.parent = later.parent == id ? parent : later.parent;
        for (Head &head : m_heads)
            head.end = head.end == id ? parent : head.end;
    }
}

} // namespace pixkiln
