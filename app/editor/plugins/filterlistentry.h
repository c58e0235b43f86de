#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

/// Something that can be added to an edit: a filter, a look or a preset. A search also finds commands.
struct FilterListEntry {
    /// Stable between runs: "filter/ID", "look/FILE", "preset/FILE", or "command/" and the name of an action.
    QString key;
    QString name;
    QString category; ///< For a command, the menus that lead to it.
    QString description;
    QStringList keywords;
    FilterPtr filter;  ///< Null unless it is a filter.
    QList<Step> steps; ///< The steps that it adds to an edit. A look adds one group.
    bool isUserPreset = false;
    QString shortcut; ///< The keys of a command.

    bool isCommand() const { return key.startsWith(u"command/"); }
    /// Whether it is a look or a preset.
    bool isLook() const { return !filter && !isCommand(); }
};

/// How well `entry` matches `query`; 0 if any word of the query is not found. Case and accents are ignored.
int searchScore(const FilterListEntry &entry, const QString &query);

} // namespace pixkiln
