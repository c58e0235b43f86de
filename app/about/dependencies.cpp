#include "about/dependencies.h"

#include "builtwith.h"
#include "formats/decoder.h"

namespace pixkiln {

QList<Dependency> dependencies()
{
    const QMap<QString, QString> codecs = codecVersions();
    const auto codec = [&](const QString &name, const QString &license) {
        return Dependency{name, codecs.value(name), license};
    };
    QList<Dependency> all{
        {"Qt", qVersion(), "LGPL-3.0-only"},
        {"OpenCL headers", PIXKILN_OPENCL_VERSION, "Apache-2.0"},
        codec("libvips", "LGPL-2.1-or-later"),
        codec("Little CMS", "MIT"),
        {"libjpeg-turbo", PIXKILN_JPEG_VERSION, "IJG AND BSD-3-Clause AND Zlib"},
        codec("libpng", "libpng-2.0"),
        codec("LibTIFF", "libtiff"),
        codec("libwebp", "BSD-3-Clause"),
        codec("libheif", "LGPL-3.0-or-later"),
        codec("libjxl", "BSD-3-Clause"),
        codec("OpenEXR", "BSD-3-Clause"),
        codec("LibRaw", "LGPL-2.1-only OR CDDL-1.0"),
        codec("librsvg", "LGPL-2.1-or-later"),
        {"Lensfun", PIXKILN_LENSFUN_VERSION, "LGPL-3.0-only AND CC-BY-SA-3.0"},
        {"Exempi", PIXKILN_EXEMPI_VERSION, "BSD-3-Clause"},
        {"glslang", PIXKILN_GLSLANG_VERSION, "BSD-3-Clause AND Apache-2.0"},
        codec("zlib", "Zlib"),
        {"QuaZip", PIXKILN_QUAZIP_VERSION, "LGPL-2.1-or-later"},
        {"libseccomp", PIXKILN_SECCOMP_VERSION, "LGPL-2.1-only"},
        {"tl::expected", PIXKILN_EXPECTED_VERSION, "CC0-1.0"},
    };
    all.removeIf([](const Dependency &library) { return library.version.isEmpty(); });
    return all;
}

} // namespace pixkiln
