#pragma once

#include "formats/codecs/codec.h"

namespace pixkiln {

struct Decoder {
    QString format; ///< For people.
    Result<Decoded> (*decode)(const DecodeRequest &);
};

/// The decoder for a file's content, or what the file is instead.
Result<Decoder> detectFormat(QByteArrayView bytes);

} // namespace pixkiln
