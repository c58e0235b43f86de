#pragma once

#include <QStringList>

namespace pixkiln::test {

/// Compares a part of the public interface with its list, tests/compatibility/released/NAME.txt, and returns a line for
/// each entry that is gone or not listed. With PIXKILN_RECORD set, it adds the latter to the list; it never drops one.
QString differenceFromRelease(const QString &name, const QStringList &present);

} // namespace pixkiln::test
