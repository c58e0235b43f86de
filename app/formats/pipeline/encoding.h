#pragma once

#include "formats/codecs/codec.h"
#include "formats/exportoptions.h"

namespace pixkiln {

/// What encodePicture() does, inside the decoder.
Result<Encoded> encodeExport(const Image &image, const Metadata &metadata, const ExportOptions &options);

} // namespace pixkiln
