// Times the engine beside a copy and its peers in one run, and prints a Markdown table. See docs/performance.md.

#include "devicecopy.h"
#include "jobs.h"
#include "peer.h"
#include "authoring/trials.h"
#include "support/rig.h"

#include <QCommandLineParser>
#include <QImage>
#include <QLibrary>

#include <cstdio>
#include <cstring>

using namespace pixkiln;

namespace {

constexpr QSize pictureSize(6000, 4000);

/// Does something once, and returns its milliseconds.
using Timed = std::function<double()>;

Timed byTheClock(const std::function<void()> &work)
{
    return [=] {
        const qint64 start = nowNs();
        work();
        return double(nowNs() - start) / 1e6;
    };
}

/// The median time of each. They take turns, so that a change in the machine's mood touches all alike.
std::vector<double> race(const std::vector<Timed> &runners, int rounds)
{
    std::vector<std::vector<double>> times(runners.size());
    for (int round = 0; round <= rounds; ++round)
        for (size_t i = 0; i < runners.size(); ++i)
            if (const double ms = runners[i](); round > 0)
                times[i].push_back(ms);
    std::vector<double> medians;
    for (std::vector<double> &list : times) {
        std::ranges::sort(list);
        medians.push_back(list[list.size() / 2]);
    }
    return medians;
}

template <typename T>
T orExit(Result<T> result)
{
    if (!result) {
        std::fprintf(stderr, "%s\n%s\n", qPrintable(result.error().message), qPrintable(result.error().details));
        std::exit(1);
    }
    return std::move(*result);
}

/// The photo, repeated to fill the size; without one, a generated picture.
Image pictureFrom(const QString &path)
{
    if (path.isEmpty())
        return test::testPicture(pictureSize);
    const QImage photo = QImage(path).convertToFormat(QImage::Format_RGB32);
    Image image = orExit(photo.isNull() ? fail(Error::Kind::File, "cannot read " + path)
                                        : Image::create(pictureSize, Depth::Bits8));
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            reinterpret_cast<QRgb *>(image.row(y))[x] = photo.pixel(x % photo.width(), y % photo.height());
    image.setKnownOpaque(true);
    return image;
}

QString figure(double value)
{
    return QString::number(value, 'f', value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
}

void printRow(const QStringList &cells)
{
    std::printf("| %s |\n", qPrintable(cells.join(" | ")));
    std::fflush(stdout);
}

void printHeader(const QStringList &cells)
{
    printRow(cells);
    printRow(QStringList(cells.size(), "---"));
}

/// The greatest difference in color where our picture is opaque: the peers do not premultiply.
int disagreement(const Image &ours, const Image &theirs)
{
    int most = 0;
    for (int y = 0; y < ours.height(); ++y)
        for (int x = 0; x < 4 * ours.width(); ++x)
            if (ours.row(y)[x | 3] == 255)
                most = std::max(most, std::abs(ours.row(y)[x] - theirs.row(y)[x]));
    return most;
}

class Bench
{
public:
    Bench(const QString &device, const QString &picture, int rounds) : m_source(pictureFrom(picture)), m_rounds(rounds)
    {
        m_rig.renderer.setDevice(device);
        const DeviceInfo info = orExit(m_rig.renderer.device());
        m_onCpu = info.isCpu();
        const size_t bytes = m_source.stride() * m_source.height();
        const auto spare = std::make_shared<std::vector<uchar>>(bytes);
        m_copy = m_onCpu ? byTheClock([=, this] { std::memcpy(spare->data(), m_source.row(0), bytes); })
                         : bench::deviceCopy(info, bytes);
        std::printf("%s, %s; median of %d\n\n", qPrintable(info.name), qPrintable(info.platform + ' ' + info.driver),
                    rounds);
    }

    /// Returns whether all outputs agree.
    bool compareWithPeers(const QStringList &wanted)
    {
        std::vector<std::pair<QString, decltype(&runPeerJob)>> peers;
        for (const QString name : {"OpenCV", "libvips"}) {
            const QString module = QCoreApplication::applicationDirPath() + "/peer-" + name.toLower();
            if (const auto run = m_onCpu ? QLibrary::resolve(module, "runPeerJob") : nullptr)
                peers.emplace_back(name, reinterpret_cast<decltype(&runPeerJob)>(run));
        }
        QStringList header{"Job", "ms", "copy, ms", "× a copy"};
        for (const auto &[name, run] : peers)
            header << name + ": ms, its time over ours, levels apart";
        printHeader(header);

        bool agree = true;
        for (const bench::Job &job : bench::jobs()) {
            if (!wanted.isEmpty()
                && std::ranges::none_of(wanted, [&](const QString &part) { return job.name.contains(part); }))
                continue;
            const RenderRequest request = m_rig.request(m_source, job.steps);
            const Image ours = orExit(m_rig.render(request));
            Image theirs = orExit(Image::create(ours.size(), Depth::Bits8));
            const QByteArray name = job.name.toUtf8();
            const PeerPicture in{m_source.row(0), m_source.width(), m_source.height()},
                out{theirs.row(0), theirs.width(), theirs.height()};
            std::vector<Timed> runners{engine(request), m_copy};
            std::vector<int> gaps;
            for (const auto &peer : peers) {
                gaps.push_back(peer.second(name.constData(), in, out) ? disagreement(ours, theirs) : -1);
                agree &= gaps.back() <= job.tolerance;
                runners.push_back(byTheClock([&] { peer.second(name.constData(), in, out); }));
            }
            const std::vector<double> ms = race(runners, m_rounds);
            QStringList row{job.name, figure(ms[0]), figure(ms[1]), figure(ms[0] / ms[1])};
            for (size_t i = 0; i < gaps.size(); ++i)
                row << (gaps[i] < 0
                            ? QString()
                            : QString("%1, %2×, %3").arg(figure(ms[i + 2]), figure(ms[i + 2] / ms[0])).arg(gaps[i]));
            printRow(row);
        }
        return agree;
    }

    void listFilters(const QStringList &wanted)
    {
        m_rig.assets = exampleAssets({1500, 1000});
        printHeader({"Filter", "Settings other than the defaults", "ms", "× a copy"});
        for (const FilterPtr &filter : m_rig.catalog.sorted()) {
            if (!wanted.isEmpty() && !wanted.contains(filter->id))
                continue;
            RenderRequest request = m_rig.request(m_source, {});
            request.recipe.steps = {exampleStep(*filter)};
            const std::vector<double> ms = race({engine(request), m_copy}, m_rounds);
            const QString settings = QJsonDocument(filter->example).toJson(QJsonDocument::Compact).mid(1).chopped(1);
            printRow({'`' + filter->id + '`', QString(settings).remove('"').replace(':', '='), figure(ms[0]),
                      figure(ms[0] / ms[1])});
        }
    }

private:
    /// On a CPU, the whole call. On a GPU, the kernels' events, since the peers there leave their result on the device.
    Timed engine(const RenderRequest &request)
    {
        if (m_onCpu)
            return byTheClock([=, this] { orExit(m_rig.render(request)); });
        return [=, this] { return totalMs(orExit(m_rig.renderer.render(request)).timings, Timing::Category::Kernel); };
    }

    test::Rig m_rig;
    Image m_source;
    int m_rounds;
    bool m_onCpu = true;
    Timed m_copy;
};

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Times the engine on 24 MP beside a copy and its peers.");
    parser.addHelpOption();
    parser.addOptions({{"filters", "Time every filter at its example, rather than the jobs that have peers."},
                       {"picture", "A photo to use, rather than a generated picture.", "file"},
                       {"device", "An index, or part of a name.", "device"},
                       {"rounds", "How often to time each.", "count", "7"}});
    parser.addPositionalArgument("names", "Only these filters, or the jobs whose names hold one of these.");
    parser.process(application);

    Bench bench(parser.value("device"), parser.value("picture"), std::max(parser.value("rounds").toInt(), 1));
    if (parser.isSet("filters")) {
        bench.listFilters(parser.positionalArguments());
    } else if (!bench.compareWithPeers(parser.positionalArguments())) {
        std::fputs("A peer's output is further from ours than its job allows.\n", stderr);
        return 1;
    }
    return 0;
}
