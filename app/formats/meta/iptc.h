#pragma once

#include "formats/annotations.h"

namespace pixkiln {

/// The IIM records in `block`, which holds either bare records or Photoshop resources that contain them.
QByteArray iptcRecords(QByteArrayView block);

/// Photoshop resources that hold `records` and nothing else.
QByteArray photoshopResources(const QByteArray &records);

/// `records` without previews and, unless `keepLocation`, without those that name a place. Those that
/// `annotations` outdate go too.
QByteArray exportedIptc(QByteArrayView records, bool keepLocation, const Annotations &annotations = {});

} // namespace pixkiln
