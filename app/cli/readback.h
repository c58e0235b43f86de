#pragma once

#include "core/request/request.h"

namespace pixkiln::cli {

/// `sum: 12.5 3`, or one line of JSON. It names `input` unless that is empty.
QString readbackLine(const Readback &readback, const QString &input);

} // namespace pixkiln::cli
