#pragma once

#include "core/base/jsonreader.h"
#include "core/recipe/layer.h"

#include <QJsonObject>

namespace pixkiln {

/// The keys that a layer adds to a group.
const QStringList &layerKeys();
/// The names that recipes use, in the order of ShapeSource::Kind.
const QStringList &shapeNames();

/// Reads the layerKeys() of a step.
Layer readLayer(const JsonReader &step);
QJsonObject toJson(Layer layer);

} // namespace pixkiln
