#include "about/dependencies.h"

#include "builtwith.h"

#include <jxl/decode.h>
#include <lcms2.h>
#include <libheif/heif.h>
#include <libraw/libraw.h>
#include <png.h>
#include <vips/vips.h>
#include <webp/decode.h>
#include <zlib.h>

namespace pixkiln {
namespace {

/// Formats a version whose three numbers are packed as digits in `base`.
QString dotted(int packed, int base)
{
    return QString("%1.%2.%3").arg(packed / base / base).arg(packed / base % base).arg(packed % base);
}

} // namespace

QList<Dependency> dependencies()
{
    const int lcms = cmsGetEncodedCMMversion();
    QList<Dependency> all{
        {"Qt", qVersion(), "LGPL-3.0-only"},
        {"OpenCL headers", PIXKILN_OPENCL_VERSION, "Apache-2.0"},
        {"libvips", QString("%1.%2.%3").arg(vips_version(0)).arg(vips_version(1)).arg(vips_version(2)),
         "LGPL-2.1-or-later"},
        {"Little CMS", QString("%1.%2").arg(lcms / 1000).arg(lcms % 1000 / 10), "MIT"},
        {"libjpeg-turbo", PIXKILN_JPEG_VERSION, "IJG AND BSD-3-Clause AND Zlib"},
        {"libpng", png_get_libpng_ver(nullptr), "libpng-2.0"},
        {"libwebp", dotted(WebPGetDecoderVersion(), 256), "BSD-3-Clause"},
        {"libheif", heif_get_version(), "LGPL-3.0-or-later"},
        {"libjxl", dotted(int(JxlDecoderVersion()), 1000), "BSD-3-Clause"},
        {"LibRaw", dotted(libraw_versionNumber(), 256), "LGPL-2.1-only OR CDDL-1.0"},
        {"zlib", zlibVersion(), "Zlib"},
        {"QuaZip", PIXKILN_QUAZIP_VERSION, "LGPL-2.1-or-later"},
        {"libseccomp", PIXKILN_SECCOMP_VERSION, "LGPL-2.1-only"},
        {"tl::expected", PIXKILN_EXPECTED_VERSION, "CC0-1.0"},
    };
    all.removeIf([](const Dependency &library) { return library.version.isEmpty(); });
    return all;
}

} // namespace pixkiln
