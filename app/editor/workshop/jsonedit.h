#pragma once

#include <QJsonValue>
#include <QVariantList>

namespace pixkiln {

/// `text` with one member set, or removed if `value` is undefined. The rest of the text keeps its formatting. `object`
/// is the path to the member's object, as keys and indexes. If there is no such object, the text is returned unchanged.
QString withMember(const QString &text, const QVariantList &object, const QString &key, const QJsonValue &value);

} // namespace pixkiln
