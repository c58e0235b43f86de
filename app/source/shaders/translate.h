#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace pixkiln {

/// Answers a request of catalog/shaderplugins.cpp.
///
/// The request has a `path`, the name of its `folder`, and all the `files` by their paths. With `functions` (each a
/// name, a kind and a number of inputs) and `params`, the file holds a plugin's functions, and the answer has their
/// OpenCL as `source`. Otherwise it is a whole shader, and the answer also has the keys of a manifest as `manifest`.
/// Errors start with the file and, if known, the line.
Result<QJsonObject> translateShader(const QJsonObject &request);

} // namespace pixkiln
