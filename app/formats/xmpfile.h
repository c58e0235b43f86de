#pragma once

#include "core/base/result.h"
#include "formats/annotations.h"

// XMP sidecars, which the decoder parses. Errors name the file.

namespace pixkiln {

Result<Annotations> readXmpFile(const QString &path);
/// Lays `change` over the file, atomically, or creates it. A file that cannot be parsed is left alone.
Result<> annotateXmpFile(const QString &path, const Annotations &change);

} // namespace pixkiln
