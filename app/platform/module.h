#pragma once

#include <QString>

namespace pixkiln {

/// The file of the program or shared library that this function is linked into; empty if the system does not tell.
QString ownModulePath();

} // namespace pixkiln
