#pragma once

#include "core/image/image.h"
#include "core/plugin/spots.h"

namespace pixkiln {

/// `spots` with a source for each that has none. That is a nearby part of `picture` which is clear of all spots, has a
/// rim like the spot's own, and has no blemish itself.
QList<Spot> withSources(QList<Spot> spots, const Image &picture);

} // namespace pixkiln
