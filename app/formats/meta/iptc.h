#pragma once

#include <QByteArray>

namespace pixkiln {

/// The IIM records in `block`, which holds either bare records or Photoshop resources that contain them.
QByteArray iptcRecords(QByteArrayView block);

/// Photoshop resources that hold `records` and nothing else.
QByteArray photoshopResources(const QByteArray &records);

/// `records` without previews and, unless `keepLocation`, without those that name a place.
QByteArray exportedIptc(QByteArrayView records, bool keepLocation);

} // namespace pixkiln
