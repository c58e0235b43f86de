#pragma once

#include <QString>

namespace pixkiln {

/// The path of the program or shared library that this function is linked into; empty if it cannot be determined.
QString ownModulePath();

} // namespace pixkiln
