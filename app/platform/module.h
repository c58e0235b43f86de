#pragma once

#include "core/base/result.h"

namespace pixkiln {

/// The path of the program or shared library that this function is linked into; empty if it cannot be determined.
QString ownModulePath();

/// Loads a shared library for the rest of the process's life, and returns the address of one of its functions. The
/// error is the dynamic linker's own message.
Result<void *> loadFunction(const QString &library, const char *name);

} // namespace pixkiln
