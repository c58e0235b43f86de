#pragma once

#include <QJsonArray>
#include <QJsonDocument>

namespace pixkiln {

/// `value` as compact JSON. QJsonDocument takes only arrays and objects, so the value goes into an array first.
inline QString jsonText(const QJsonValue &value)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

} // namespace pixkiln
