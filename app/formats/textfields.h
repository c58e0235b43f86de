#pragma once

#include <QMap>

namespace pixkiln {

/// What {name}, {date} and the like stand for in a text on the picture at `path`. What the file does not say is empty.
QMap<QString, QString> textFieldsOf(const QString &path);

} // namespace pixkiln
