// pixkiln-bench-files [--small] [PHOTO]: commands and exports at 24 MP, beside their peers in the same run. Linux only.
// --small takes a hundredth of the pixels, which shows only that it runs.

#include "color/qimagebridge.h"
#include "formats/reader.h"
#include "formats/samples.h"
#include "formats/writer.h"
#include "platform/atomicfile.h"
#include "support/support.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <cstdio>
#include <random>

using namespace pixkiln;
using test::readFile;

namespace {

template <typename T>
T must(const Result<T> &result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    if constexpr (!std::is_void_v<T>)
        return *result;
}

/// `photo` scaled to the size, or else smooth shapes; with a sensor's noise, which scaling takes away.
Image makePicture(const QString &photo, QSize size)
{
    std::minstd_rand random(1);
    QImage base(size / 40, QImage::Format_RGB32);
    std::generate_n(reinterpret_cast<QRgb *>(base.bits()), base.width() * base.height(),
                    [&] { return QRgb(random()) | 0xff000000; });
    if (!photo.isEmpty())
        base = toQImage(must(readPicture(photo)).image).convertToFormat(QImage::Format_RGB32);
    QImage picture = base.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    uchar *samples = picture.bits();
    for (qsizetype index = 0; index < picture.sizeInBytes(); ++index) {
        if (index % 4 != 3)
            samples[index] = uchar(std::clamp(samples[index] + int(random() % 5) - int(random() % 5), 0, 255));
    }
    return must(fromQImage(picture));
}

template <typename Work>
double millisecondsOf(const Work &work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return double(clock.nsecsElapsed()) / 1e6;
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The proportional set size of a process and all below it.
double megabytesOf(const QByteArray &id)
{
    const QByteArray rollup = readFile("/proc/" + id + "/smaps_rollup");
    const qsizetype line = rollup.indexOf("\nPss:");
    double megabytes = line < 0 ? 0 : rollup.mid(line + 5).simplified().split(' ').first().toDouble() * 1024 / 1e6;
    const QDir tasks("/proc/" + id + "/task");
    for (const QString &task : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QByteArray &child : readFile(tasks.filePath(task + "/children")).split(' '))
            megabytes += child.isEmpty() ? 0 : megabytesOf(child);
    }
    return megabytes;
}

/// Runs a command. If `watched`, which slows it, returns its peak memory.
double run(const QStringList &command, bool watched = false)
{
    QProcess process;
    process.start(command.first(), command.mid(1));
    double peak = 0;
    while (process.waitForStarted() && !process.waitForFinished(watched ? 2 : -1))
        peak = std::max(peak, megabytesOf(QByteArray::number(process.processId())));
    if (process.error() == QProcess::FailedToStart || process.exitStatus() != QProcess::NormalExit
        || process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(command.join(' ')), process.readAllStandardError().constData());
    return peak;
}

double meanLevelsApart(const Image &a, const Image &b)
{
    if (a.size() != b.size())
        return INFINITY;
    double sum = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int index = 0; index < 4 * a.width(); ++index)
            sum += std::abs(a.row(y)[index] - b.row(y)[index]);
    }
    return sum / 3 / a.width() / a.height();
}

QString program()
{
    return QCoreApplication::applicationDirPath() + "/pixkiln";
}

QStringList ourBlur(const QString &input, const QString &output, const QString &quality)
{
    return {program(), "apply", input, "-o", output, "-f", "gaussian-blur:sigma=5", "--quality", quality};
}

QStringList theirBlur(const QString &input, const QString &output, const QString &quality)
{
    return {"vips", "gaussblur", input, output + "[Q=" + quality + "]", "5", "--min-ampl", "0.011"};
}

/// Makes a folder of `count` links to `file`, and returns their paths.
QStringList linksTo(const QString &file, const QString &folder, int count)
{
    QDir().mkdir(folder);
    QStringList links;
    for (int index = 0; index < count; ++index) {
        links << QString("%1/%2.jpg").arg(folder).arg(index);
        QFile::link("../" + file, links.last());
    }
    return links;
}

void wholeCommand()
{
    for (const QString quality : {"75", "92"}) {
        const QStringList ours = ourBlur("in.jpg", "ours.jpg", quality),
                          theirs = theirBlur("in.jpg", "theirs.jpg", quality);
        run(ours);
        run(theirs);
        std::vector<double> ourTimes, theirTimes;
        for (int round = 0; round < 9; ++round) {
            ourTimes.push_back(millisecondsOf([&] { run(ours); }));
            theirTimes.push_back(millisecondsOf([&] { run(theirs); }));
        }
        const double peak = std::max({run(ours, true), run(ours, true), run(ours, true)});
        std::printf("JPEG, blur, JPEG at quality %s: %.0f ms, vips %.0f ms: %.2f times as fast (goal: at least 1.8)\n",
                    qPrintable(quality), median(ourTimes), median(theirTimes), median(theirTimes) / median(ourTimes));
        std::printf("    peak summed PSS %.0f MB (goal: at most 450); the results are %.2f levels apart on average\n",
                    peak, meanLevelsApart(must(readPicture("ours.jpg")).image, must(readPicture("theirs.jpg")).image));
    }
}

void rawCommand(const Image &picture)
{
    if (QStandardPaths::findExecutable("darktable-cli").isEmpty()) {
        std::printf("DNG to JPEG: not timed, since darktable-cli is not installed\n");
        return;
    }
    must(writeFileAtomically("in.dng", test::dngOf(picture)));
    const QStringList ours{program(), "apply", "in.dng", "-o", "developed.jpg", "--quality", "92"};
    const QStringList theirs = QProcess::splitCommand(
        u"darktable-cli in.dng darktable.jpg --core --disable-opencl --configdir darktable --cachedir darktable "
        "--conf plugins/imageio/format/jpeg/quality=92");
    run(ours);
    run(theirs);
    std::vector<double> ourTimes, theirTimes;
    for (int round = 0; round < 5; ++round) {
        QFile::remove("darktable.jpg");
        ourTimes.push_back(millisecondsOf([&] { run(ours); }));
        theirTimes.push_back(millisecondsOf([&] { run(theirs); }));
    }
    std::printf("DNG to JPEG: %.0f ms, darktable-cli %.0f ms: %.2f times as fast (goal: at least 4)\n",
                median(ourTimes), median(theirTimes), median(theirTimes) / median(ourTimes));
    std::printf("    peak summed PSS %.0f MB (goal: under 1,000), against %.0f MB\n", run(ours, true),
                run(theirs, true));
}

void fiftyFiles()
{
    const QStringList inputs = linksTo("in.jpg", "fifty", 50);
    QDir().mkpath("theirs/fifty");
    const double ours = millisecondsOf([] { run(ourBlur("fifty", "ours/", "92")); });
    const double theirs = millisecondsOf([&] {
        for (const QString &input : inputs)
            run(theirBlur(input, "theirs/" + input, "92"));
    });
    if (readFile("ours/49.jpg") != readFile("ours.jpg"))
        qFatal("a batch and a single command wrote different files");
    std::printf("The same over 50 files: %.1f s, vips in a loop %.1f s: %.2f times as fast (goal: at least 1.5)\n",
                ours / 1000, theirs / 1000, theirs / ours);
}

void refusal()
{
    QByteArray bytes = readFile("in.jpg");
    bytes.replace(bytes.indexOf("\xff\xc0") + 5, 4, QByteArray::fromHex("fde8fde8")); // The frame's height and width.
    must(writeFileAtomically("huge.jpg", bytes));
    QProcess process;
    const double time = millisecondsOf([&] {
        process.start(program(), ourBlur("huge.jpg", "none.jpg", "92").mid(1));
        process.waitForFinished(-1);
    });
    if (!process.readAllStandardError().contains("past the limit"))
        qFatal("a picture past the limit was not refused");
    std::printf("Refusing 65,000 pixels squared: %.0f ms (goal: under 1,000)\n", time);
}

void pngExport(const Image &picture)
{
    const QImage opaque = toQImage(picture).convertToFormat(QImage::Format_RGB32);
    std::vector<double> ourTimes, theirTimes;
    for (int round = 0; round < 3; ++round) {
        ourTimes.push_back(
            millisecondsOf([&] { must(writePicture("ours.png", picture, {}, {.format = FileFormat::Png})); }));
        theirTimes.push_back(millisecondsOf([&] { opaque.save("theirs.png"); }));
    }
    if (QImage("ours.png") != opaque)
        qFatal("the PNG file does not hold the picture");
    const auto megabytes = [](const char *path) { return double(QFileInfo(path).size()) / 1e6; };
    std::printf("PNG export: %.0f ms, QImage::save %.0f ms: %.1f times as fast (goal: at least 3)\n", median(ourTimes),
                median(theirTimes), median(theirTimes) / median(ourTimes));
    std::printf("    %.1f MB against %.1f MB: %.2f of its size (goal: at most 1.2)\n", megabytes("ours.png"),
                megabytes("theirs.png"), megabytes("ours.png") / megabytes("theirs.png"));
}

void batchMemory(const Image &picture)
{
    must(writePicture("small.jpg", picture, {}, {.longestSide = picture.width() / 5}));
    const auto peakOver = [](int files) {
        const QString folder = QString::number(files);
        linksTo("small.jpg", folder, files);
        return run(ourBlur(folder, "out/", "92"), true);
    };
    peakOver(2); // Compiles what this size needs.
    const double few = peakOver(100), many = peakOver(1000);
    std::printf("Batch of 1 MP files: peak summed PSS %.0f MB over 1,000, %.0f MB over 100: %.2f times (goal: flat)\n",
                many, few, many / few);
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QStringList arguments = QCoreApplication::arguments();
    const QSize size = arguments.removeOne("--small") ? QSize(600, 400) : QSize(6000, 4000);
    const Image picture = makePicture(arguments.value(1), size);
    const QTemporaryDir folder;
    QDir::setCurrent(folder.path());
    must(writePicture("in.jpg", picture, {}, {.quality = 92}));
    wholeCommand();
    rawCommand(picture);
    fiftyFiles();
    refusal();
    pngExport(picture);
    batchMemory(picture);
}
