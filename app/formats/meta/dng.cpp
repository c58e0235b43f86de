#include "formats/meta/dng.h"

#include "formats/meta/tiffdirectory.h"

#include <QDataStream>

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

enum : quint16 {
    CropOrigin = 50719,
    CropSize = 50720,
    BaselineExposure = 50730,
    ActiveArea = 50829,
    OpcodesOnLinearSamples = 51009,
    OpcodesAfterDemosaic = 51022,
};

constexpr int farthest = 1 << 20;

/// DNG allows whole numbers or fractions for most fields.
int wholeAt(const TiffDirectory &fields, quint16 id, int index)
{
    const double value = std::max(double(fields.numbers(id).value(index)), fields.fraction(id, index));
    return qRound(std::min<double>(value, farthest));
}

std::optional<ShadingMap> readShadingMap(const QByteArray &bytes)
{
    QDataStream in(bytes);
    const auto whole = [&] {
        quint32 value = 0;
        in >> value;
        return int(std::min<quint32>(value, farthest));
    };
    const auto real = [&] {
        double value = 0;
        in >> value;
        return std::abs(value) < farthest ? value : 0;
    };
    // Each pair has its vertical part first.
    const auto pair = [&] {
        const int down = whole();
        return QSize(whole(), down);
    };
    const auto realPair = [&] {
        const double down = real();
        return QPointF(real(), down);
    };
    const QSize start = pair(), end = pair();
    pair(); // The planes, of which a mosaic has one.
    ShadingMap map{QRect(QPoint(start.width(), start.height()), end - start), pair(), pair()};
    map.spacing = realPair();
    map.origin = realPair();
    const qint64 count = qint64(map.points.width()) * map.points.height();
    if (whole() != 1 || map.pitch.isEmpty() || count == 0 || count > bytes.size())
        return {};
    in.setFloatingPointPrecision(QDataStream::SinglePrecision);
    map.gains.resize(count);
    for (float &gain : map.gains)
        in >> gain;
    const bool isSound = std::ranges::all_of(map.gains, [](float gain) { return gain >= 0 && gain < 1000; });
    return in.status() == QDataStream::Ok && isSound ? std::optional(map) : std::nullopt;
}

void readOpcodes(const QByteArray &list, bool takesShading, DngTags &tags)
{
    constexpr quint32 gainMap = 9;
    constexpr qsizetype mostMaps = 16;
    QDataStream in(list);
    quint32 count = 0;
    for (in >> count; count > 0 && !in.atEnd(); --count) {
        quint32 id = 0, version = 0, flags = 0;
        QByteArray content;
        in >> id >> version >> flags >> content;
        const auto map = takesShading && id == gainMap ? readShadingMap(content) : std::nullopt;
        if (map && tags.shading.size() < mostMaps)
            tags.shading << *map;
        else
            tags.hasOtherCorrections = true;
    }
}

} // namespace

void ShadingMap::apply(std::span<float> samples, QPoint start, QSize size) const
{
    const int y = start.y();
    if (y < area.top() || y > area.bottom() || (y - area.top()) % pitch.height() != 0)
        return;
    const auto onGrid = [](double fraction, double first, double step, int count) {
        return std::clamp((fraction - first) / std::max(step, 1e-9), 0., count - 1.);
    };
    const double row = onGrid((y + 0.5) / size.height(), origin.y(), spacing.y(), points.height());
    const float *above = &gains[size_t(row) * points.width()], *below = &gains[size_t(std::ceil(row)) * points.width()];
    const auto gainAt = [&](double column) {
        return std::lerp(above[size_t(column)], below[size_t(column)], float(row - std::floor(row)));
    };
    const int end = std::min(area.right() + 1, start.x() + int(samples.size()));
    for (int x = area.left(); x < end; x += pitch.width()) {
        const double column = onGrid((x + 0.5) / size.width(), origin.x(), spacing.x(), points.width());
        if (x >= start.x())
            samples[x - start.x()] *=
                std::lerp(gainAt(column), gainAt(std::ceil(column)), float(column - std::floor(column)));
    }
}

DngTags DngTags::read(QByteArrayView file)
{
    constexpr quint64 mosaic = 32803, linearRaw = 34892;
    constexpr qsizetype mostDirectories = 16;
    auto reader = TiffReader::open(file);
    const TiffDirectory first = reader ? reader->directory(reader->firstOffset()) : TiffDirectory();
    if (!reader || !first.contains(tag::DngVersion))
        return {};
    DngTags tags{true, std::clamp(first.fraction(BaselineExposure), -8., 8.)};
    for (const quint64 offset :
         QList{reader->firstOffset()} + first.numbers(tag::SubDirectories).mid(0, mostDirectories)) {
        const TiffDirectory fields = reader->directory(offset);
        const quint64 kind = fields.number(tag::Photometric);
        if (fields.number(tag::SubfileType) != 0 || (kind != mosaic && kind != linearRaw))
            continue;
        const auto at = [&](quint16 id, int index) { return wholeAt(fields, id, index); };
        tags.activeArea = fields.contains(ActiveArea) ? QRect(QPoint(at(ActiveArea, 1), at(ActiveArea, 0)),
                                                              QPoint(at(ActiveArea, 3) - 1, at(ActiveArea, 2) - 1))
                                                      : QRect(0, 0, at(tag::ImageWidth, 0), at(tag::ImageLength, 0));
        tags.crop = QRect(at(CropOrigin, 0), at(CropOrigin, 1), at(CropSize, 0), at(CropSize, 1))
                        .translated(tags.activeArea.topLeft());
        readOpcodes(fields.bytes(OpcodesOnLinearSamples), kind == mosaic && !tags.activeArea.isEmpty(), tags);
        readOpcodes(fields.bytes(OpcodesAfterDemosaic), false, tags);
        break;
    }
    return tags;
}

} // namespace pixkiln
