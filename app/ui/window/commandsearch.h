#pragma once

#include "editor/plugins/filterlistentry.h"

class QMenuBar;

namespace pixkiln {

/// The commands of the menus that can be used now, as entries for a search.
QList<FilterListEntry> commandsIn(const QMenuBar &menus);

/// Triggers one of commandsIn(), unless it has become unusable since.
void runCommand(const QMenuBar &menus, const FilterListEntry &command);

} // namespace pixkiln
