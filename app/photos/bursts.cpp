#include "photos/bursts.h"

#include "photos/photocache.h"
#include "photos/photofiles.h"

#include <QDateTime>

#include <cmath>

namespace pixkiln {
namespace {

constexpr int gridSide = 8;

/// Calls `visit(x, y, detail)` with the size of the Laplacian of the gray, in levels, for all but the outermost pixels.
void forEachDetail(const QImage &picture, const auto &visit)
{
    const QImage gray = picture.convertToFormat(QImage::Format_RGB32);
    for (int y = 1; y + 1 < gray.height(); ++y) {
        const auto *row = reinterpret_cast<const QRgb *>(gray.constScanLine(y));
        const QRgb *above = row - gray.width(), *below = row + gray.width();
        for (int x = 1; x + 1 < gray.width(); ++x)
            visit(x, y,
                  std::abs(4 * qGray(row[x]) - qGray(row[x - 1]) - qGray(row[x + 1]) - qGray(above[x])
                           - qGray(below[x])));
    }
}

} // namespace

// Only the cells with the most detail count, since a background may be blurred on purpose.
Appearance appearanceOf(const QImage &picture)
{
    constexpr int noise = 8, bestCells = 8;
    if (picture.isNull())
        return {};
    std::array<double, size_t(gridSide) * gridSide> cells{};
    forEachDetail(picture, [&, size = picture.size()](int x, int y, int detail) {
        if (detail > noise)
            cells[y * gridSide / size.height() * gridSide + x * gridSide / size.width()] += detail * detail;
    });
    std::ranges::sort(cells, std::greater());
    const QImage grid = picture.scaled(gridSide, gridSide, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                            .convertToFormat(QImage::Format_RGB888);
    return {
        {reinterpret_cast<const char *>(grid.constBits()), grid.sizeInBytes()},
        std::sqrt(std::accumulate(cells.begin(), cells.begin() + bestCells, 0.) / picture.width() / picture.height())};
}

Appearance readAppearance(const QString &path)
{
    constexpr int side = 1400;
    const QString key = "appearance " + stampOf(path) + path;
    if (const QByteArrayList known = cachedBytes(key).split(' '); known.size() == 2)
        return {QByteArray::fromHex(known[0]), known[1].toDouble()};
    Appearance found = appearanceOf(readThumbnail(path, side).value_or(QImage()));
    if (!found.colors.isEmpty())
        cacheBytes(key, found.colors.toHex() + ' ' + QByteArray::number(found.sharpness));
    return found;
}

std::optional<qint64> secondsOf(const ShootingData &shot)
{
    const QDate date = QDate::fromString(shot.taken.left(10), Qt::ISODate);
    if (!date.isValid())
        return {};
    return QDate(1970, 1, 1).daysTo(date) * 86400
           + QTime::fromString(shot.taken.mid(11, 8), Qt::ISODate).msecsSinceStartOfDay() / 1000;
}

bool lookAlike(const Appearance &a, const Appearance &b)
{
    constexpr qsizetype mostLevels = 16;
    if (a.colors.isEmpty() || a.colors.size() != b.colors.size())
        return false;
    qsizetype sum = 0;
    for (qsizetype index = 0; index < a.colors.size(); ++index)
        sum += std::abs(uchar(a.colors[index]) - uchar(b.colors[index]));
    return sum <= mostLevels * a.colors.size();
}

QImage focusOverlay(const QImage &picture, QRgb color)
{
    constexpr int sharp = 48;
    QImage overlay(picture.size(), QImage::Format_ARGB32_Premultiplied);
    overlay.fill(Qt::transparent);
    auto *pixels = reinterpret_cast<QRgb *>(overlay.bits());
    forEachDetail(picture, [&, width = qsizetype(overlay.width())](int x, int y, int detail) {
        pixels[y * width + x] = detail > sharp ? color : 0;
    });
    return overlay;
}

} // namespace pixkiln
