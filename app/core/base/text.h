#pragma once

#include "core/base/result.h"

#include <QCoreApplication>
#include <QSize>
#include <QStringList>

namespace pixkiln {

/// Gives free functions a `Text::tr()`.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(pixkiln)
};

/// Decodes a text file and normalizes its line ends to "\n". The encoding is UTF-8, unless a byte order mark indicates
/// UTF-16 or UTF-32.
QString decodeText(const QByteArray &bytes);

/// The entry of `known` with the smallest edit distance from `name`; empty if `known` is empty.
QString nearestName(const QString &name, const QStringList &known);

/// An error message such as `unknown filter "blurr"; did you mean "blur"?`, where `what` is "filter". If no name is
/// similar and `known` is short, the message lists all of `known` instead.
QString unknownName(const QString &what, const QString &name, const QStringList &known);

/// The shortest text that reads back as `value`, with a decimal point in every locale.
QString numberText(double value);

/// A size as people write it: "640 × 480".
QString sizeText(QSize size);

} // namespace pixkiln
