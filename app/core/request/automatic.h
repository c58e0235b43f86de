#pragma once

#include "core/request/request.h"

// How a filter's Auto and its picker choose values for a step. Both give numbers that the parameters allow.

namespace pixkiln {

/// The request that measures, for `filter`'s Auto, the picture that `input` renders.
RenderRequest measuringRequest(RenderRequest input, const Filter &filter);
/// The values in the `table` that such a request has rendered, by parameter id.
Result<QJsonObject> automaticValues(const Filter &filter, const Image &table);

/// The values for a click on `color`, which is in linear light.
Result<QJsonObject> pickedValues(const Filter &filter, const Color &color);

} // namespace pixkiln
