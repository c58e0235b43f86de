#include "bench.h"

#include "authoring/trials.h"
#include "devicecopy.h"

#include <QImage>
#include <QJsonDocument>

#include <cstdio>
#include <cstring>

namespace pixkiln::bench {
namespace {

constexpr QSize pictureSize(6000, 4000);

Image pictureFrom(const QString &path)
{
    if (path.isEmpty())
        return orExit(benchmarkPicture(pictureSize));
    const QImage photo = QImage(path).convertToFormat(QImage::Format_RGB32);
    Image image = orExit(photo.isNull() ? fail(Error::Kind::File, "cannot read " + path)
                                        : Image::create(photo.size(), Depth::Bits8));
    for (int y = 0; y < image.height(); ++y)
        std::memcpy(image.row(y), photo.constScanLine(y), size_t(4) * image.width());
    image.setKnownOpaque(true);
    return repeated(image, pictureSize);
}

} // namespace

Image repeated(const Image &image, QSize size)
{
    Image large = orExit(Image::create(size, Depth::Bits8));
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); x += image.width())
            std::memcpy(large.row(y) + 4 * x, image.row(y % image.height()),
                        size_t(4) * std::min(image.width(), size.width() - x));
    large.setKnownOpaque(image.isKnownOpaque());
    return large;
}

bool isWanted(const QString &name, const QStringList &wanted)
{
    return wanted.isEmpty() || std::ranges::any_of(wanted, [&](const QString &part) { return name.contains(part); });
}

Bench::Bench(const QString &choice, const QString &picture, int roundCount)
    : source(pictureFrom(picture)), rounds(roundCount)
{
    rig.renderer.setDevice(choice);
    device = orExit(rig.renderer.device());
    const size_t bytes = source.stride() * source.height();
    const auto spare = std::make_shared<std::vector<uchar>>(bytes);
    hostCopy = byTheClock([=, this] { std::memcpy(spare->data(), source.row(0), bytes); });
    copy = device.isCpu() ? hostCopy : deviceCopy(device, bytes);
    std::printf("%s, %s; median of %d\n\n", qPrintable(device.name), qPrintable(device.platform + ' ' + device.driver),
                rounds);
}

Timed Bench::wholeCall(const RenderRequest &request)
{
    return byTheClock([=, this] { orExit(rig.render(request)); });
}

Timed Bench::engine(const RenderRequest &request)
{
    if (device.isCpu())
        return wholeCall(request);
    return [=, this] { return totalMs(orExit(rig.renderer.render(request)).timings, Timing::Category::Kernel); };
}

void listFilters(Bench &bench, const QStringList &wanted)
{
    bench.rig.assets = exampleAssets({1500, 1000});
    printHeader({"Filter", "Settings other than the defaults", "ms", "× a copy"});
    for (const FilterPtr &filter : bench.rig.catalog.sorted()) {
        if (!isWanted(filter->id, wanted))
            continue;
        RenderRequest request = bench.rig.request(exampleSource(*filter, bench.source), {});
        request.recipe.steps = {exampleStep(*filter)};
        const std::vector<double> ms = race({bench.engine(request), bench.copy}, bench.rounds);
        const QString settings = QJsonDocument(filter->example).toJson(QJsonDocument::Compact).mid(1).chopped(1);
        printRow({'`' + filter->id + '`', QString(settings).remove('"').replace(':', '='), figure(ms[0]),
                  figure(ms[0] / ms[1])});
    }
}

} // namespace pixkiln::bench
