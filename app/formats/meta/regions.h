#pragma once

#include "formats/meta/xmptree.h"
#include "formats/metadata.h"

#include <QStringList>

namespace pixkiln {

/// Whether each pixel of a picture of `size` is where it was in the source's file.
bool keepsPixelsInPlace(const Metadata &source, QSize size);

/// Makes the face regions and panorama sizes in `xmp` true of the exported picture, which has `size`. A region that was
/// cropped away goes. So does whatever cannot follow the edit, with a notice.
void followGeometry(XmpNode &xmp, const Metadata &source, QSize size, QStringList &notices);

} // namespace pixkiln
