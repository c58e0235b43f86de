#pragma once

#include "core/base/result.h"
#include "core/image/capture.h"

#include <QSize>
#include <QStringList>

// The measurements of lenses in lensfun's database, which is loaded at its first use. These functions are thread-safe.

namespace pixkiln {

/// Starts loading the database in the background, as is worth doing while a raw file is decoded.
void warmUpLenses();

/// Sorted.
QStringList lensNames();

/// The database's name for the lens that took a picture; empty if it does not know that lens.
QString matchingLens(const Capture &capture);

/// The values of the names "lens.scale0" and so on, for a picture of `size`. `chosen` is one of lensNames(), or empty
/// for matchingLens(). There are no values if nothing matches.
Result<QMap<QString, double>> lensValues(const Capture &capture, QSize size, const QString &chosen);

} // namespace pixkiln
