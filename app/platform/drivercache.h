#pragma once

#include <QDir>

// An OpenCL driver's own cache is a subfolder of a folder of compiled kernels. Another program may be using it, so none
// is emptied in place: `driver` is followed by `driver-TIME`, and each is removed a day after its successor has come.

namespace pixkiln {

/// The path of the cache to use. Removes those whose day has passed.
QString newestDriverCache(const QDir &folder);

/// Gives the workers that start from now on an empty one.
void renewDriverCache(const QDir &folder);

} // namespace pixkiln
