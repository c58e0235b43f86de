#include "formats/luts/lutfile.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/pixels.h"
#include "formats/luts/cube.h"
#include "formats/luts/threedl.h"
#include "formats/picturefiles.h"
#include "formats/reader.h"
#include "platform/files.h"

#include <QFileInfo>

#include <cmath>

namespace pixkiln {
namespace {

/// A HaldCLUT of level n is a square of n³ pixels a side. Row by row, they are the entries of a cube of n² a side.
Result<Lut> readHaldClut(const QString &path)
{
    PK_TRY(picture, readPicture(path, {.refuseDoubtful = true}));
    const Image &image = picture.image;
    const int level = int(std::lround(std::cbrt(image.width())));
    if (image.size() != QSize(1, 1) * (level * level * level) || level < 2 || level * level > limits::lutSide)
        return fail(
            Error::Kind::Invalid,
            Text::tr("%1: this picture of %2 × %3 is no HaldCLUT, which is a square whose side is the cube of a "
                     "level from 2 to 16, such as 512 or 1728")
                .arg(path, QString::number(image.width()), QString::number(image.height())));
    Lut lut{.cube = {level * level}};
    std::vector<Rgba> row(image.width());
    for (int y = 0; y < image.height(); ++y) {
        loadRow(image, y, row);
        for (const Rgba &pixel : row)
            lut.cube.entries.push_back({pixel[0], pixel[1], pixel[2]});
    }
    return lut;
}

} // namespace

Result<Lut> readLut(const QString &path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (readableSuffixes().contains(suffix))
        return readHaldClut(path);
    constexpr qint64 mostBytes = 1 << 30; // A side of 256 takes about 450 MB.
    PK_TRY(bytes, readSmallFile(path, mostBytes));
    return (suffix == "3dl" ? parse3dl : parseCube)(decodeText(bytes), path);
}

} // namespace pixkiln
