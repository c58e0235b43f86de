// Times Browse in the real window on 24 MP JPEG files, beside their decoding and vipsthumbnail in the same run.
//
//     pixkiln-bench-browse PHOTO
//
// The folders hold hard links to one file, which Pixkiln takes for different photos. So the disk plays no part.

#include "color/qimagebridge.h"
#include "core/request/timings.h"
#include "editor/browse/foldermodel.h"
#include "formats/writer.h"
#include "support/support.h"
#include "ui/browse/loupe.h"

#include <pixkiln/testkit.h>

#include <QAbstractItemView>
#include <QApplication>
#include <QDir>
#include <QProcess>
#include <QScrollBar>
#include <QTest>
#include <QThread>

#include <cstdio>
#include <filesystem>

using namespace pixkiln;

namespace {

constexpr int tileSide = 175;

double msOf(const std::function<void()> &work)
{
    const qint64 start = nowNs();
    work();
    return double(nowNs() - start) / 1e6;
}

void report(const char *what, double value, const char *against, double other)
{
    std::printf("| %s | %.1f | %s | %.1f | %.2f |\n", what, value, against, other, value / other);
    std::fflush(stdout);
}

/// The pictures that this takes are freed when it returns, so they do not count as the editor's memory.
void writeLargePhoto(const QString &original, const QString &path)
{
    const Result<Picture> source = readPicture(original);
    if (!source)
        qFatal("usage: pixkiln-bench-browse PHOTO");
    const Result<Image> enlarged =
        fromQImage(toQImage(source->image).scaled(6000, 4000, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    if (!enlarged || !writePicture(path, *enlarged, {}, {.quality = 92}) || !readPicture(path))
        qFatal("cannot make a photo of 24 MP");
}

QString folderOfLinks(const QString &photo, int count)
{
    QString folder = QFileInfo(photo).dir().filePath(QString::number(count));
    QDir().mkdir(folder);
    for (int number = 0; number < count; ++number)
        std::filesystem::create_hard_link(photo.toStdString(),
                                          QStringLiteral("%1/IMG_%2.jpg").arg(folder).arg(number).toStdString());
    return folder;
}

/// The proportional set size of a process and its descendants.
double megabytesOf(const QString &process)
{
    const QByteArray text = test::readFile("/proc/" + process + "/smaps_rollup");
    double sum = text.mid(text.indexOf("Pss:") + 4).simplified().split(' ').first().toDouble() * 1024 / 1e6;
    for (const QString &thread : QDir("/proc/" + process + "/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QString &child : QString(test::readFile("/proc/" + process + "/task/" + thread + "/children"))
                                        .split(' ', Qt::SkipEmptyParts))
            sum += megabytesOf(child);
    }
    return sum;
}

struct Browser {
    explicit Browser(testkit::Driver &driver) : app(driver)
    {
        app.start();
        app.press("G");
        QTest::qWait(2000);
        grid = qobject_cast<QAbstractItemView *>(app.widget("browse.grid"));
        folder = qobject_cast<FolderModel *>(grid->model());
    }

    bool isScreenFull() const
    {
        const int first = grid->indexAt({10, 10}).row();
        int row = std::max(first, 0);
        for (; row < folder->rowCount() && grid->visualRect(folder->index(row)).top() < grid->viewport()->height();
             ++row) {
            if (!folder->pictures()->thumbnail(folder->paths()[row], tileSide).isFinal)
                return false;
        }
        return first >= 0;
    }

    double firstScreenMs(const QString &path) const
    {
        return msOf([&] {
            app.drop({path});
            app.waitUntil([this] { return isScreenFull(); });
            grid->viewport()->repaint();
        });
    }

    testkit::Driver &app;
    QAbstractItemView *grid;
    FolderModel *folder;
};

void scroll(const Browser &browser)
{
    double longest = 0;
    std::array<double, 4> megabytes{};
    QScrollBar *bar = browser.grid->verticalScrollBar();
    for (double &peak : megabytes) {
        // Runs of quick scrolling, each followed by a rest in which the screen fills.
        for (int run = 0; run < 15; ++run) {
            for (int tick = 0; tick < 30 || !browser.isScreenFull(); ++tick) {
                QThread::msleep(10);
                longest = std::max(longest, msOf([&] {
                                       bar->setValue(bar->value() + (tick < 30 ? 170 : 0));
                                       QCoreApplication::processEvents();
                                   }));
            }
            peak = std::max(peak, megabytesOf("self"));
        }
    }
    report("the longest stall while scrolling, ms", longest, "the goal", 50);
    report("peak MB of all processes in the last quarter of the scrolling", megabytes[3], "the second quarter",
           megabytes[1]);
}

void flip(const Browser &browser, const char *what, double decodeMs)
{
    browser.app.press("Home");
    browser.app.press("E");
    browser.app.waitForPhotos();
    auto *loupe = qobject_cast<Loupe *>(browser.app.widget("browse.loupe"));
    std::vector<double> times;
    for (int photo = 0; photo < 20; ++photo) {
        QTest::qWait(500);
        times.push_back(msOf([&] {
            QTest::keyClick(loupe, Qt::Key_Right);
            while (!loupe->isComplete())
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            loupe->repaint();
        }));
    }
    std::ranges::sort(times);
    report(what, times[18], "decoding", decodeMs);
    browser.app.press("G");
}

void makeThumbnails(const Browser &browser, const QString &path)
{
    browser.app.drop({path});
    QStringList left = listFolder(path).pictures;
    const QStringList files = left;
    const double ours = msOf([&] {
        browser.app.waitUntil([&] {
            while (!left.isEmpty() && browser.folder->pictures()->thumbnail(left.first(), tileSide).isFinal)
                left.removeFirst();
            for (const QString &file : left.mid(0, 8))
                browser.folder->pictures()->thumbnail(file, tileSide);
            return left.isEmpty();
        });
    });
    const double theirs = msOf([&] {
        std::vector<QProcess> peers(QThread::idealThreadCount());
        const qsizetype share = files.size() / std::ssize(peers) + 1;
        for (qsizetype start = 0; QProcess & peer : peers) {
            peer.start("vipsthumbnail", files.mid(std::exchange(start, start + share), share)
                                            << "--size" << QString::number(PhotoPictures::thumbnailSide) << "-o"
                                            << browser.app.path("%s.small.jpg"));
        }
        for (QProcess &peer : peers) {
            if (!peer.waitForFinished(-1) || peer.exitCode() != 0)
                qFatal("vipsthumbnail failed");
        }
    });
    report("500 thumbnails, ms", ours, "vipsthumbnail, a process for each core", theirs);
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    testkit::Driver app;
    app.setKernelCache(app.path("cache"));
    const QString photo = app.path("photo.jpg");
    writeLargePhoto(QApplication::arguments().value(1), photo);
    std::array<double, 5> decodes{};
    std::ranges::generate(decodes, [&] { return msOf([&] { std::ignore = readPicture(photo); }); });
    std::ranges::sort(decodes);
    const double decodeMs = decodes[2];

    std::printf("| What | | Against | | Ratio |\n|---|---|---|---|---|\n");
    const QString large = folderOfLinks(photo, 10'000);
    report("the first screen of a new folder of 10,000, ms", Browser(app).firstScreenMs(large), "decoding", decodeMs);
    const Browser browser(app);
    report("the same in a known folder", browser.firstScreenMs(large), "decoding", decodeMs);
    scroll(browser);
    makeThumbnails(browser, folderOfLinks(photo, 500));
    browser.firstScreenMs(folderOfLinks(photo, 30));
    flip(browser, "the next photo in the loupe, 95th percentile, ms", decodeMs);
    app.press("Ctrl+A");
    app.trigger("chooseLook");
    app.trigger("look.Noir");
    app.waitForPhotos();
    flip(browser, "the same with a look on each", decodeMs);
    report("MB after that, with a worker that renders the edits", megabytesOf("self"), "the goal for scrolling", 500);
    return app.failure().isEmpty() ? 0 : 1;
}
