#pragma once

#include <QJsonValue>
#include <QVariantList>

namespace pixkiln {

/// `text` with one member set, or removed for an undefined `value`, and every other character as its author left it.
///
/// `object` leads from the top to the member's object, by keys and indexes. A text without that object comes back
/// unchanged.
QString withMember(const QString &text, const QVariantList &object, const QString &key, const QJsonValue &value);

} // namespace pixkiln
