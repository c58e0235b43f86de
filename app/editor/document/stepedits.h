#pragma once

#include "editor/document/document.h"

// Changes to the shape of a document's tree of steps. Each is one history entry. A step that lies in a group that is
// also among `ids` goes with that group.

namespace pixkiln {

/// The step that takes the place of the first of them becomes current, if the current one goes.
void removeSteps(Document &document, const QList<StepId> &ids);

/// Whether `place` is outside all of `ids`, as it must be for moving them there.
bool canMoveSteps(const Recipe &recipe, const QList<StepId> &ids, const StepPlace &place);
/// `place` counts as the recipe is before the move.
void moveSteps(Document &document, const QList<StepId> &ids, const StepPlace &place);

enum class Direction { Up, Down, In, Out };
/// Where one move takes a step, if it can move that way. Up and Down pass a neighbor, or leave the group at its ends.
/// In leads to the end of the group just above, and Out to just below the group that the step is in.
std::optional<StepPlace> placeToward(const Recipe &recipe, const StepId &id, Direction direction);

/// Puts the steps into a new group, where the first of them was.
void groupSteps(Document &document, const QList<StepId> &ids);
/// Puts the steps of a group in its place. A lone step takes over the group's amount, mode and mask if it has none of
/// its own. Returns false if those had to be dropped, so that the picture changed.
bool ungroup(Document &document, const StepId &id);

} // namespace pixkiln
