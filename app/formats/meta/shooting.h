#pragma once

#include "formats/reader.h"

namespace pixkiln {

/// What an EXIF block says about the shot.
ShootingData shootingData(QByteArrayView exifBytes);

} // namespace pixkiln
