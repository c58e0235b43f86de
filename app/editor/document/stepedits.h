#pragma once

#include "editor/document/document.h"

// Changes to the structure of a document's tree of steps. Each makes one history entry. If `ids` holds both a group and
// a step inside it, the step just stays with its group.

namespace pixkiln {

/// If the current step is removed, the step that takes the place of the first removed one becomes current.
void removeSteps(Document &document, const QList<StepId> &ids);

/// Whether `place` is outside all of `ids`, as it must be for moving them there.
bool canMoveSteps(const Recipe &recipe, const QList<StepId> &ids, const StepPlace &place);
/// `place` refers to the recipe as it is before the move.
void moveSteps(Document &document, const QList<StepId> &ids, const StepPlace &place);

enum class Direction { Up, Down, In, Out };
/// Where a step ends up after one move in `direction`; nothing if it cannot move that way. Up and Down swap it with a
/// neighbor, or take it out of its group if it is the first or last child. In moves it to the end of the group just
/// above it, and Out to just below its own group.
std::optional<StepPlace> placeToward(const Recipe &recipe, const StepId &id, Direction direction);

/// Puts the steps into a new group, where the first of them was.
void groupSteps(Document &document, const QList<StepId> &ids);
/// Replaces a group with its children. An only child inherits the group's opacity, blend mode and mask if it has none
/// of its own. Returns false if those had to be dropped, which changes the picture.
bool ungroup(Document &document, const StepId &id);

} // namespace pixkiln
