#pragma once

#include <QJsonObject>

namespace pixkiln {

/// Loads what the codecs would otherwise load from files when they are first used, which a confined process cannot do.
void loadCodecPlugins();

/// The version of each library as it is loaded, by name.
QJsonObject libraryVersions();

} // namespace pixkiln
