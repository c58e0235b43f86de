#pragma once

#include "core/base/result.h"
#include "formats/annotations.h"

// Annotations in the XMP properties that other photo programs use. An empty packet counts as one without properties.

namespace pixkiln {

Result<Annotations> annotationsIn(QByteArrayView packet);
/// `packet` with `change`, and with all its other properties.
Result<QByteArray> annotatedPacket(QByteArrayView packet, const Annotations &change);

} // namespace pixkiln
