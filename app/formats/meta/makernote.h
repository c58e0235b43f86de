#pragma once

#include "formats/meta/tiffdirectory.h"

namespace pixkiln {

/// The lens that a maker note names; empty if it names none, or only by a number. `note` is a field of `structure`.
QString lensInMakerNote(QByteArrayView structure, const TiffField &note, const QString &make);

/// A name such as "18-55mm f/3.5-5.6", from a field of four fractions: the two ends of the zoom range, and the largest
/// aperture at each.
QString lensOfRanges(const TiffDirectory &fields, quint16 id);

} // namespace pixkiln
