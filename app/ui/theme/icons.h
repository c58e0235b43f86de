#pragma once

#include <QIcon>

namespace pixkiln {

/// The line icon resources/icons/NAME.svg, in `color`, or else in the text color of whichever theme is in use.
QIcon lineIcon(const QString &name, const QColor &color = {});

} // namespace pixkiln
