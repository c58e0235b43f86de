#pragma once

#include "formats/codecs/codec.h"

#include <cstdio>

#include <jpeglib.h>

namespace pixkiln::jpeg {

// The markers and prefixes of the JPEG segments that hold metadata. In a file, each prefix is followed by a zero byte.
constexpr int exifMarker = JPEG_APP0 + 1, xmpMarker = JPEG_APP0 + 1, iccMarker = JPEG_APP0 + 2,
              mpfMarker = JPEG_APP0 + 2, photoshopMarker = JPEG_APP0 + 13;
constexpr char exifPrefix[] = "Exif\0";
constexpr char xmpPrefix[] = "http://ns.adobe.com/xap/1.0/";
constexpr char xmpExtensionPrefix[] = "http://ns.adobe.com/xmp/extension/";
constexpr char mpfPrefix[] = "MPF";
constexpr char photoshopPrefix[] = "Photoshop 3.0";
/// After its prefix, each extended XMP segment has a digest, the total size and the segment's offset.
constexpr qsizetype xmpExtensionHeader = 32 + 4 + 4;

/// Turns libjpeg's errors into long jumps, and keeps it from printing.
struct Errors : jpeg_error_mgr {
    Errors() : jpeg_error_mgr()
    {
        jpeg_std_error(this);
        output_message = [](j_common_ptr) {};
        error_exit = [](j_common_ptr info) {
            auto *self = static_cast<Errors *>(info->err);
            self->format_message(info, self->text.data());
            std::longjmp(self->escape, 1);
        };
    }

    std::jmp_buf escape{};
    std::array<char, JMSG_LENGTH_MAX> text{};
};

} // namespace pixkiln::jpeg
