#pragma once

#include <QDir>

// The OpenCL driver keeps its own cache in a subfolder of our folder of compiled kernels. Another process may be using
// that cache, so it is never emptied in place. Instead, `driver` is replaced by a new subfolder `driver-TIME`, and each
// old cache is deleted a day after it was replaced.

namespace pixkiln {

/// The path of the current cache. Also deletes the old caches that were replaced over a day ago.
QString newestDriverCache(const QDir &folder);

/// Creates a new, empty cache, which workers started from now on will use.
void renewDriverCache(const QDir &folder);

} // namespace pixkiln
