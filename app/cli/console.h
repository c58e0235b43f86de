#pragma once

#include "core/base/result.h"

#include <QJsonDocument>
#include <QStringList>

namespace pixkiln::cli {

/// A line of results, on standard output.
void print(const QString &line);
void print(const QJsonDocument &json);

/// A message, on standard error.
void tell(const QString &message);
/// Prints the error's message and details. Prints nothing for Kind::Canceled.
void tell(const Error &error);

/// `rows` in aligned columns, as lines that start with `indent` spaces.
QString table(const QList<QStringList> &rows, int indent = 0);

} // namespace pixkiln::cli
