#pragma once

#include "core/base/result.h"

#include <QCoreApplication>
#include <QStringList>

namespace pixkiln {

/// Gives free functions a `Text::tr()`.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(pixkiln)
};

/// A text file's bytes as text with "\n" line ends: UTF-8, or the UTF-16 or UTF-32 that a byte order mark names.
QString decodeText(const QByteArray &bytes);

/// The entry of `known` that is the fewest edits from `name`; empty if there are none.
QString nearestName(const QString &name, const QStringList &known);

/// `unknown filter "blurr"; did you mean "blur"?`, for `what` = "filter". If none is near, it lists a few `known` in
/// full.
QString unknownName(const QString &what, const QString &name, const QStringList &known);

/// The shortest text that reads back as `value`, with a decimal point in every locale.
QString numberText(double value);

} // namespace pixkiln
