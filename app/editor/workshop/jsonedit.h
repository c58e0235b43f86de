#pragma once

#include <QJsonValue>
#include <QVariantList>

namespace pixkiln {

/// `text` with one member set, or removed if `value` is undefined. The rest of the text keeps its formatting. `object`
/// is the path to the member's object, as keys and indexes. If there is no such object, the text is returned unchanged.
QString withMember(const QString &text, const QVariantList &object, const QString &key, const QJsonValue &value);

/// `text` with `value` added to the end of the list that is its member `key`, on a line of its own.
QString withItemAdded(const QString &text, const QString &key, const QJsonValue &value);
/// `text` without the item at `index` of that list.
QString withItemRemoved(const QString &text, const QString &key, int index);

} // namespace pixkiln
