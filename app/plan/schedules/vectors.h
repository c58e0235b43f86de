#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// An area function that has no vector form is unrolled if its reach covers at most so many pixels.
constexpr int mostUnrolledTaps = 15 * 15;

/// The source of an area pass in its vector form, if it has one; see source/vectorform.h.
std::optional<QString> vectorSourceOf(const Filter &filter, const Pass &pass);

/// For a node on a CPU whose function is in vector form.
Schedule vectorSchedule(Fusion fusion);

} // namespace pixkiln
