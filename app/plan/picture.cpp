#include "plan/picture.h"

#include "core/base/text.h"
#include "plan/blocks/resample.h"
#include "plan/schedules/point.h"

namespace pixkiln {
namespace {

NodeId throughCurve(const Operations &operations, const char *function, NodeId node, const TransferCurve &curve)
{
    if (curve.isLinear())
        return node;
    const Constants values{float(curve.gamma), float(curve.a), float(curve.b), float(curve.c), float(curve.d)};
    return addPerChannel(operations, engineFunction(function, values), node);
}

} // namespace

PictureType PictureType::in(const ColorSpace &space, bool linear, bool premultiplied)
{
    return {
        .toXyz = space.toXyz, .curve = linear ? TransferCurve::power(1) : space.curve, .premultiplied = premultiplied};
}

NodeId convert(const Operations &operations, const TypedNode &picture, const PictureType &wanted)
{
    const Operations engine = operations.forOwner({});
    const PictureType &type = picture.type;
    NodeId node = picture.node;
    Q_ASSERT(wanted.channels >= type.channels);
    if (type.isData)
        return node;
    if (type.channels == 1)
        return wanted.channels == 1 ? node : applyFunction(engine, engineFunction("pk_copy"), node);
    if (type.isTable())
        return node;

    const bool changesPrimaries = !samePrimaries(type.toXyz, wanted.toXyz);
    const bool changesCurve = type.curve != wanted.curve && !(type.curve.isLinear() && wanted.curve.isLinear());
    const bool changesColors = changesPrimaries || changesCurve;
    const bool changesAlpha = !engine[node].opaque && (changesColors || type.premultiplied != wanted.premultiplied);
    if (changesAlpha && type.premultiplied)
        node = applyFunction(engine, engineFunction("pk_unpremultiply"), node);
    if (changesColors) {
        node = throughCurve(engine, "pk_to_linear", node, type.curve);
        if (changesPrimaries) {
            const Matrix3 matrix = wanted.toXyz.inverted().value_or(Matrix3()) * type.toXyz;
            node = applyFunction(
                engine, engineFunction("pk_change_primaries", Constants(matrix.m.begin(), matrix.m.end())), node);
        }
        node = throughCurve(engine, "pk_from_linear", node, wanted.curve);
    }
    return changesAlpha && wanted.premultiplied ? applyFunction(engine, engineFunction("pk_premultiply"), node) : node;
}

TypedNode downscaledTo(const Operations &operations, const TypedNode &picture, QSize size, const ColorSpace &space)
{
    if (operations[picture.node].size == size)
        return picture;
    const PictureType type = picture.type.isData ? picture.type : PictureType::in(space, false, true);
    return {addResampling(operations.forOwner({{}, Text::tr("Scale down")}), convert(operations, picture, type), size,
                          Resampling::Method::Area),
            type};
}

} // namespace pixkiln
