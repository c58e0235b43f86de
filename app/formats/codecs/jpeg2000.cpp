#include "formats/codecs/vips.h"

namespace pixkiln {

Result<Decoded> decodeJpeg2000(const DecodeRequest &request)
{
    // Coded data never holds the marker that ends it, and only metadata can follow that.
    const bool truncated = request.bytes.lastIndexOf("\xff\xd9") < request.bytes.lastIndexOf("\xff\x93");
    Result<Decoded> decoded = decodeWithVips({.loader = "jp2kload_buffer"}, request);
    if (!decoded && truncated)
        return fail(Error::Kind::Truncated, {});
    return decoded;
}

} // namespace pixkiln
