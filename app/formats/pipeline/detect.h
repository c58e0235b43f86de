#pragma once

#include "formats/codecs/codec.h"

namespace pixkiln {

struct Decoder {
    QString format; ///< The format's name, for display.
    Result<Decoded> (*decode)(const DecodeRequest &);
};

/// The decoder for a file's content. If there is none, the error says what kind of file it seems to be.
Result<Decoder> detectFormat(QByteArrayView bytes);

} // namespace pixkiln
