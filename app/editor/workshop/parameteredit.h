#pragma once

#include <QString>

// Changes to the parameters in the text of a plugin.json. Each leaves a valid parameter, and the rest of the text as it
// was.

namespace pixkiln {

/// Adds a parameter of the named type, with a free id and the usual settings of that type.
QString withNewParameter(const QString &manifest, const QString &type);

/// Gives a parameter another id, and lists the old one under "formerly", so that saved values carry over. An id that is
/// taken or not allowed changes nothing.
QString withParameterRenamed(const QString &manifest, int index, const QString &id);

/// Sets a default from text as the command line takes it, such as "#ff8000" or "[0, 1]". A value that the parameter
/// does not allow changes nothing.
QString withDefault(const QString &manifest, int index, const QString &typed);

/// Sets the choices from a list such as "soft, hard light".
QString withChoices(const QString &manifest, int index, const QString &typed);

} // namespace pixkiln
