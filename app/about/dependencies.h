#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

struct Dependency {
    QString name;
    QString version;
    QString license; ///< In SPDX's terms.
};

/// What Pixkiln itself calls. A version is that of the library in use, or of the build where a library does not tell.
QList<Dependency> dependencies();

} // namespace pixkiln
