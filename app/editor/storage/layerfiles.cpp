#include "editor/storage/layerfiles.h"

#include "core/image/pixels.h"
#include "editor/base/settings.h"
#include "formats/writer.h"
#include "platform/atomicfile.h"

#include <QCryptographicHash>
#include <QDir>

#include <cstring>

namespace pixkiln {
namespace {

Result<Image> trimmed(const Image &image)
{
    QRect used;
    std::vector<Rgba> row(image.width());
    for (int y = 0; y < image.height(); ++y) {
        loadRow(image, y, row);
        const auto shows = [](const Rgba &pixel) { return pixel[3] > 0; };
        const auto first = std::ranges::find_if(row, shows), end = std::find_if(row.rbegin(), row.rend(), shows).base();
        used |= first < end ? QRect(int(first - row.begin()), y, int(end - first), 1) : QRect();
    }
    if (used.isEmpty() || used.size() == image.size())
        return image;
    PK_TRY(part, Image::create(used.size(), image.depth()));
    const qsizetype bytes = bytesPerPixel(image.depth());
    for (int y = 0; y < used.height(); ++y)
        std::memcpy(part.row(y), image.row(used.top() + y) + used.left() * bytes, used.width() * bytes);
    part.setColorSpace(image.colorSpace());
    return part;
}

} // namespace

QString layerFolderOf(const QString &picturePath)
{
    return QFileInfo(picturePath).absolutePath() + "/.pixkiln";
}

Result<QString> storeLayer(const Image &pixels, const QString &picturePath, const std::stop_token &stop)
{
    PK_TRY(part, trimmed(pixels));
    PK_TRY(bytes, encodePicture(part, {}, {.format = FileFormat::Png}, stop));
    // The name follows from the content, so a file that an edit refers to never changes.
    const QString name = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(20) + ".png";
    const auto storeIn = [&](const QString &folder) {
        QDir().mkpath(folder);
        return writeFileAtomically(folder + u'/' + name, bytes).map([&] { return folder + u'/' + name; });
    };
    if (Result<QString> beside = picturePath.isEmpty() ? fail(Error()) : storeIn(layerFolderOf(picturePath)))
        return beside;
    return storeIn(userDataPath("layers"));
}

} // namespace pixkiln
