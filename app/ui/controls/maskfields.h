#pragma once

#include "core/plugin/parameter.h"
#include "core/recipe/mask.h"

namespace pixkiln {

/// One setting of a mask's shape, described as a parameter so that the usual controls can edit it.
struct MaskField {
    Parameter parameter;
    std::function<QJsonValue(const MaskShape &)> read;
    std::function<void(MaskShape &, const QJsonValue &)> write;
};

/// The fields for the kind of shape that `shape` is.
QList<MaskField> fieldsOf(const MaskShape &shape);

/// Such as "Gradient".
QString nameOf(const MaskShape &shape);

} // namespace pixkiln
