#pragma once

#include <QString>

namespace pixkiln {

/// A file of the kernels folder, with its includes.
QString engineSource(const QString &path);

} // namespace pixkiln
