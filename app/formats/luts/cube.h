#pragma once

#include "core/image/lut.h"

namespace pixkiln {

/// Reads the text of a .cube file, in Adobe's dialect or Resolve's. Errors start with `fileName` and the line.
Result<Lut> parseCube(QStringView text, const QString &fileName);

} // namespace pixkiln
