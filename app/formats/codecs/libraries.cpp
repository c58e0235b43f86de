#include "formats/codecs/libraries.h"

#include "formats/codecs/vips.h"

#include <QBuffer>
#include <QImageReader>

#include <OpenEXRConfig.h>
#include <jxl/decode.h>
#include <lcms2.h>
#include <libheif/heif.h>
#include <libraw/libraw.h>
#include <librsvg/rsvg.h>
#include <png.h>
#include <tiffio.h>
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

void loadCodecPlugins()
{
    heif_init(nullptr);
    QImageReader::setAllocationLimit(0);
    QBuffer nothing;
    QImageReader icons(&nothing, "ico");
    icons.setAutoDetectImageFormat(false);
    icons.canRead();
}

QJsonObject libraryVersions()
{
    const int lcms = cmsGetEncodedCMMversion();
    return {{"libvips", vipsVersion()},
            {"Little CMS", QString("%1.%2").arg(lcms / 1000).arg(lcms % 1000 / 10)},
            {"libpng", png_get_libpng_ver(nullptr)},
            {"LibTIFF", QString(TIFFGetVersion()).section('\n', 0, 0).section(' ', -1)},
            {"libwebp", dotted(WebPGetDecoderVersion(), 256)},
            {"libheif", heif_get_version()},
            {"libjxl", dotted(int(JxlDecoderVersion()), 1000)},
            {"OpenEXR", OPENEXR_VERSION_STRING},
            {"LibRaw", dotted(libraw_versionNumber(), 256)},
            {"librsvg", QString("%1.%2.%3").arg(rsvg_major_version).arg(rsvg_minor_version).arg(rsvg_micro_version)},
            {"zlib", zlibVersion()}};
}

} // namespace pixkiln
