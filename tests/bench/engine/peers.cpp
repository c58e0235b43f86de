#include "bench.h"
#include "jobs.h"
#include "peer.h"

#include <QCoreApplication>
#include <QLibrary>

#include <cstdio>

namespace pixkiln::bench {
namespace {

struct Peer {
    QString name;
    decltype(&runPeerJob) run;
};

std::vector<Peer> peersFor(const DeviceInfo &device)
{
    std::vector<Peer> peers;
    for (const QString &name : device.isCpu() ? QStringList{"OpenCV", "libvips", "Halide"} : QStringList{"NPP"})
        if (const auto run =
                QLibrary::resolve(QCoreApplication::applicationDirPath() + "/peer-" + name.toLower(), "runPeerJob"))
            peers.push_back({name, reinterpret_cast<decltype(&runPeerJob)>(run)});
    return peers;
}

/// The greatest difference in color but for a share of `outliers`, where our picture is opaque: the peers do not
/// premultiply.
int disagreement(const Image &ours, const Image &theirs, double outliers)
{
    std::array<qint64, 256> counts{};
    for (int y = 0; y < ours.height(); ++y) {
        const uchar *a = ours.row(y), *b = theirs.row(y);
        for (int x = 0, end = 4 * ours.width(); x < end; ++x)
            if (a[x] != b[x] && a[x | 3] == 255 && x % 4 != 3)
                ++counts[std::abs(a[x] - b[x])];
    }
    double spare = outliers * 3 * ours.width() * ours.height();
    int most = 255;
    while (most > 0 && (spare -= double(counts[most])) >= 0)
        --most;
    return most;
}

Image withTransparency(const Image &source)
{
    Image image = repeated(source, source.size());
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            image.row(y)[4 * x + 3] = uchar(std::min(255, 400 * x / image.width()));
    image.setKnownOpaque(false);
    return image;
}

} // namespace

bool compareWithPeers(Bench &bench, const QStringList &wanted, bool variants)
{
    const std::vector<Peer> peers = peersFor(bench.device);
    QStringList header{"Job", "ms", "copy, ms", "× a copy"};
    for (const Peer &peer : peers)
        header << peer.name + ": ms, its time over ours, levels apart";
    std::vector<Image> others;
    if (variants) {
        others = {withTransparency(bench.source)};
        for (const Depth depth : {Depth::Bits16, Depth::Float}) {
            RenderRequest deepen = bench.rig.request(bench.source, {});
            deepen.depth = depth;
            others.push_back(orExit(bench.rig.render(deepen)));
            others.back().setKnownOpaque(true);
        }
        header << QStringList{"translucent, ms", "16 bits, ms", "floats, ms"};
    }
    printHeader(header);

    bool agree = true;
    for (const Job &job : jobs()) {
        if (!isWanted(job.name, wanted))
            continue;
        const RenderRequest request = bench.rig.request(bench.source, job.steps);
        const Image ours = orExit(bench.rig.render(request));
        Image theirs = orExit(Image::create(ours.size(), Depth::Bits8));
        const QByteArray name = job.name.toUtf8();
        const PeerPicture in{bench.source.row(0), bench.source.width(), bench.source.height()},
            out{theirs.row(0), theirs.width(), theirs.height()};
        std::vector<Timed> runners{bench.engine(request), bench.copy};
        std::vector<int> gaps;
        for (const Peer &peer : peers) {
            gaps.push_back(peer.run(name.constData(), in, out, nullptr) ? disagreement(ours, theirs, job.outliers)
                                                                        : -1);
            const int tolerance = job.tolerances.value(peer.name, 1);
            agree &= tolerance < 0 || gaps.back() <= tolerance;
            runners.emplace_back([&] {
                double deviceMs = -1;
                const double ms = byTheClock([&] { peer.run(name.constData(), in, out, &deviceMs); })();
                return deviceMs < 0 ? ms : deviceMs;
            });
        }
        const std::vector<double> ms = race(runners, bench.rounds);
        QStringList row{job.name, figure(ms[0]), figure(ms[1]), figure(ms[0] / ms[1])};
        for (size_t i = 0; i < gaps.size(); ++i)
            row << (gaps[i] < 0
                        ? QString()
                        : QString("%1, %2×, %3").arg(figure(ms[i + 2]), figure(ms[i + 2] / ms[0])).arg(gaps[i]));
        for (const Image &other : others)
            row << figure(race({bench.engine(bench.rig.request(other, job.steps))}, std::min(bench.rounds, 3)).front());
        printRow(row);
    }
    return agree;
}

} // namespace pixkiln::bench
