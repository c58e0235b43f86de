#pragma once

#include "core/image/lut.h"

namespace pixkiln {

/// Reads the text of a .3dl file, in the dialect of Flame or of Lustre. Errors start with `fileName` and the line.
Result<Lut> parse3dl(QStringView text, const QString &fileName);

} // namespace pixkiln
