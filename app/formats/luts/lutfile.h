#pragma once

#include "core/image/lut.h"

namespace pixkiln {

/// Reads a look-up table. The name's ending says whether it is a .3dl file or a HaldCLUT picture; any other file is
/// taken for a .cube file.
Result<Lut> readLut(const QString &path);

} // namespace pixkiln
