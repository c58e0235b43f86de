#include "plan/layers.h"

#include "plan/schedules/point.h"
#include "plan/schedules/warp.h"
#include "plan/transforms.h"

namespace pixkiln {

double layerScale(const Layer &layer, const StepGeometry &geometry, double scale)
{
    const double wanted = scale * stretchOf(layer.placement(geometry.layerSize, geometry.inputSize));
    return scaledSize(geometry.layerSize, wanted) == geometry.layerSize ? 1 : std::min(1., wanted);
}

NodeId addPlacedLayer(const Operations &operations, NodeId content, const Layer &layer, const StepGeometry &geometry,
                      QSize size)
{
    const QSizeF own = operations[content].size;
    const Matrix3 toPicture = scalingBetween(geometry.inputSize, size)
                              * layer.placement(geometry.layerSize, geometry.inputSize)
                              * scalingBetween(own, geometry.layerSize);
    // An upright layer that already has its size goes to whole pixels, where it stays sharp.
    const QRectF place = toPicture.mapBounds({{}, own}).value_or(QRectF());
    if (layer.angle == 0 && std::abs(place.width() - own.width()) < 1 && std::abs(place.height() - own.height()) < 1) {
        const Matrix3 shift{{1, 0, -std::round(place.x()), 0, 1, -std::round(place.y()), 0, 0, 1}};
        return addTransform(operations, content, size, shift, Edge::Transparent, Sampling::Nearest);
    }
    return addTransform(operations, content, size, toPicture.inverted().value_or(Matrix3()), Edge::Transparent,
                        Sampling::Bilinear);
}

NodeId addLayerOver(const Operations &operations, NodeId below, NodeId placed, NodeId mask, const Step &step)
{
    const QSize size = operations[below].size;
    const auto opaque = [&](NodeId node) { return applyFunction(operations, engineFunction("pk_opaque"), node); };
    const NodeId blended =
        step.blend == Blend::Normal
            ? placed
            : operations.add(pointNode(operations, blendFunction(step.blend), size, {opaque(below), opaque(placed)}));
    Node node = pointNode(operations, engineFunction("pk_lay_over", {float(step.opacity)}), size,
                          {below, placed, blended, mask});
    node.opaque = operations[below].opaque;
    return operations.add(std::move(node));
}

Function blendFunction(Blend blend)
{
    return engineFunction("pk_blend_" + QString(blendNames()[int(blend)]).replace('-', '_'));
}

} // namespace pixkiln
