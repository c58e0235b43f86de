#pragma once

#include "formats/codecs/codec.h"

class LibRaw;

namespace pixkiln {

/// The error for one of LibRaw's return codes.
Result<> checkedRaw(int code);
/// Reads the samples of an opened file.
Result<> unpackRaw(LibRaw &raw, QByteArrayView bytes);
/// Copies what LibRaw has developed into an image of 16 bits.
Result<Image> developedImage(LibRaw &raw);

/// Fills in the size, the samples and the capture of an opened file, as Capture::Kind::Sensor describes them. `decoded`
/// has its metadata and orientation already.
Result<> decodeSensorData(LibRaw &raw, const DecodeRequest &request, Decoded &decoded);

} // namespace pixkiln
