#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

struct Dependency {
    QString name;
    QString version;
    QString license; ///< An SPDX identifier.
};

/// The libraries that Pixkiln calls directly. The version is the one loaded at run time or, for a library that cannot
/// report it, the one built against.
QList<Dependency> dependencies();

} // namespace pixkiln
