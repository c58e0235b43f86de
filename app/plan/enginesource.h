#pragma once

#include <QString>

namespace pixkiln {

/// The text of a file in the kernels folder, with its includes expanded.
QString engineSource(const QString &path);

} // namespace pixkiln
