#pragma once

#include "core/recipe/geometry.h"
#include "plan/picture.h"

namespace pixkiln {

/// The scale at which a layer's own steps are rendered, if the picture under it has `scale`.
double layerScale(const Layer &layer, const StepGeometry &geometry, double scale);

/// Moves `content`, the premultiplied result of a layer's steps, to its place in a transparent picture of `size`.
NodeId addPlacedLayer(const Operations &operations, NodeId content, const Layer &layer, const StepGeometry &geometry,
                      QSize size);

/// Lays `placed` over `below` with the blend mode and the opacity of `step`. Both have straight alpha.
NodeId addLayerOver(const Operations &operations, NodeId below, NodeId placed, NodeId mask, const Step &step);

/// The engine's function for a blend mode other than Normal.
Function blendFunction(Blend blend);

} // namespace pixkiln
