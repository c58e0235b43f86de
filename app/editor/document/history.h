#pragma once

#include "core/recipe/savededit.h"

#include <QMap>

namespace pixkiln {

/// Every state that a picture's edit has been in, and the picture's versions.
///
/// The states form a tree, so a change after an undo starts a branch and discards nothing. A version is a named
/// position in that tree. Below, the user made A, B and C, undid two of them, and made D and E:
///
///     start ── A ─┬─ B ── C       an abandoned branch, which goTo(C) returns to
///                 └─ D ── E       the line of the version in use: start, A, D, E
class History
{
public:
    /// The oldest entries beyond this many are forgotten.
    static constexpr int mostEntries = 500;

    /// Later entries have higher numbers.
    using EntryId = int;
    static constexpr EntryId none = -1;

    /// Changes a history, or says why it cannot.
    using Change = std::function<Result<>(History &)>;

    struct Entry {
        EntryId parent = none;
        QString label; ///< What was done, such as "Add Vignette".
        Recipe recipe;
        StepId current;       ///< The step that was selected after the change.
        StepId currentBefore; ///< The one that was selected before it.

        bool operator==(const Entry &) const = default;
    };
    /// Where a version is in the tree.
    struct Head {
        QString name;
        EntryId at = 0;  ///< The entry that it shows.
        EntryId end = 0; ///< The last entry that redo can reach.

        bool operator==(const Head &) const = default;
    };

    /// One version, with `recipe` as its only state.
    explicit History(Recipe recipe);
    History() : History(Recipe()) {}
    /// Returns nothing unless each entry's parent is an earlier entry, and each of `heads` lies in the tree. The first
    /// head is the version in use.
    static std::optional<History> fromParts(QMap<EntryId, Entry> entries, QList<Head> heads);

    const QMap<EntryId, Entry> &entries() const { return m_entries; }
    const Entry &entry(EntryId id) const { return *m_entries.constFind(id); }
    /// The versions, with the one in use first.
    const QList<Head> &heads() const { return m_heads; }
    EntryId position() const { return m_heads.first().at; }
    const Entry &present() const { return entry(position()); }

    /// Adds an entry after the present one, and goes to it.
    void add(const QString &label, Recipe recipe, const StepId &current = {}, const StepId &currentBefore = {});
    /// Changes the entry that was just added, as during a drag. If the recipe is then the same as before that entry,
    /// this removes the entry and returns false.
    bool amend(Recipe recipe, const StepId &current);

    /// The entries from the start to the last one that redo can reach.
    QList<EntryId> line() const { return lineTo(m_heads.first().end); }
    /// Where undo and redo lead, or `none`.
    EntryId previous() const { return present().parent; }
    EntryId next() const;
    /// Goes to any entry. Redo then leads along the branch that it is on.
    void goTo(EntryId id);
    /// The last entries of the branches that are on no version's line, newest first.
    QList<EntryId> abandoned() const;

    const QString &versionName() const { return m_heads.first().name; }
    /// In the order in which to list them.
    QStringList versionNames() const;
    /// `wanted`, with a number added if a version has that name.
    QString freeVersionName(const QString &wanted) const;
    /// Starts a new version at the present entry, and switches to it. The name must be unused.
    void addVersion(const QString &name);
    /// Adds `version` without switching to it. The name must be unused.
    void keepVersion(const Version &version, const QString &label);
    void useVersion(const QString &name);
    void renameVersion(const QString &name) { m_heads.first().name = name; }
    /// Removes the version in use, which must not be the only one. Its entries stay, as an abandoned branch.
    void removeVersion();

    /// Fills in the values that the versions' recipes lack, for example after a plugin has gained a parameter. This
    /// does not change the edit, so it adds no entry.
    void complete(const Filters &filters);
    /// The present state of each version.
    SavedEdit edit() const;
    /// Whether there is anything to save: an edit, or a change that can be undone or redone.
    bool hasWork() const { return m_entries.size() > 1 || !edit().isEmpty(); }
    /// Updates the versions to match `edit`, which may have changed since this history was saved. A recipe that differs
    /// from its version's present one is added as a new entry called `label`.
    void catchUpWith(const SavedEdit &edit, const QString &label);

    /// Drops the oldest entries until `most` are left. An entry that a version shows is never dropped.
    void trim(int most);
    bool operator==(const History &) const = default;

private:
    QList<EntryId> lineTo(EntryId end) const;

    QMap<EntryId, Entry> m_entries;
    QList<Head> m_heads;
    EntryId m_endBeforeAdding = none;
};

} // namespace pixkiln
