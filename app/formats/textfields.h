#pragma once

#include <QMap>

namespace pixkiln {

struct ShootingData;

/// What {name}, {date} and the like stand for in a text on the picture at `path`. What the file does not say is empty.
QMap<QString, QString> textFieldsOf(const QString &path);
/// All but {name}.
QMap<QString, QString> textFieldsOf(const ShootingData &shot);

} // namespace pixkiln
