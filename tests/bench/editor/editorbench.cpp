// Times the real editor window on a 24 MP photo, beside a memory copy and a JPEG decode from the same run.
//
//     pixkiln-bench-editor [--stalls] [PHOTO]
//
// --stalls measures only the stalls of the UI thread. The photo is scaled to 6000 × 4000. Without one it takes the
// corpus's, or else a synthetic picture.

#include "color/qimagebridge.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "formats/samples.h"
#include "support/support.h"
#include "ui/application.h"
#include "ui/canvas/canvas.h"
#include "ui/mainwindow.h"

#include <pixkiln/testkit.h>

#include <QApplication>
#include <QProcess>
#include <QSlider>
#include <QTest>

#include <cstdio>
#include <cstring>
#include <ctime>

using namespace pixkiln;

namespace {

constexpr QSize photoSize(6000, 4000);
constexpr QSize canvasSize(1920, 1080);
constexpr const char *launchVariable = "PIXKILN_BENCH_LAUNCH";
const QStringList stack{"exposure", "curves", "saturation", "unsharp-mask", "vignette"};

double msSince(qint64 startNs)
{
    return double(nowNs() - startNs) / 1e6;
}

/// The processor time that this thread has used, which other programs' load does not change.
double threadMs()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
}

double percentile(std::vector<double> values, double fraction)
{
    std::ranges::sort(values);
    return values.at(size_t(std::ceil(fraction * double(values.size()))) - 1);
}

double medianMs(int runs, const std::function<void()> &work)
{
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        const qint64 start = nowNs();
        work();
        times.push_back(msSince(start));
    }
    return percentile(times, 0.5);
}

double memoryCopyMs()
{
    const std::vector<char> from(size_t(photoSize.width()) * photoSize.height() * 4, 1);
    std::vector<char> to(from.size(), 2);
    void *(*volatile copy)(void *, const void *, size_t) = std::memcpy; // So that it is not optimized away.
    return medianMs(21, [&] { copy(to.data(), from.data(), from.size()); });
}

void require(bool condition, const char *what)
{
    if (!condition)
        qFatal("%s", what);
}

Canvas &canvasOf(testkit::Driver &app)
{
    auto *canvas = qobject_cast<Canvas *>(app.widget("canvas"));
    require(canvas, "no picture is open");
    return *canvas;
}

void writePhoto(const QString &source, const QString &path)
{
    const Result<Picture> read = readPicture(source);
    require(read || source.isEmpty(), "cannot read the photo");
    const QImage picture = toQImage(read ? read->image : test::testPicture(photoSize));
    const Result<Image> scaled = fromQImage(picture.scaled(photoSize, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    require(scaled && writePicture(path, *scaled, {}, {.quality = 92}), "cannot write the photo");
}

/// In the editor that launchMs() starts: prints the time at which the photo is painted, and quits.
void reportFirstPicture()
{
    if (!qEnvironmentVariableIsSet(launchVariable))
        return;
    const auto watch = [] {
        for (QWidget *widget : QApplication::topLevelWidgets()) {
            if (auto *window = qobject_cast<MainWindow *>(widget)) {
                QObject::connect(window->canvas()->previewer(), &Previewer::upToDate, window, [] {
                    std::printf("%lld\n", nowNs());
                    QCoreApplication::exit();
                });
            }
        }
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), watch, Qt::QueuedConnection);
}
Q_COREAPP_STARTUP_FUNCTION(reportFirstPicture)

double launchMs(const QString &photo, const QString &configFolder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(launchVariable, "1");
    environment.insert("XDG_CONFIG_HOME", configFolder);
    std::vector<double> times;
    for (int run = 0; run < 8; ++run) {
        QProcess editor;
        editor.setProcessEnvironment(environment);
        const qint64 start = nowNs();
        editor.start(QCoreApplication::applicationFilePath(), {photo});
        require(editor.waitForFinished(120'000), "the editor did not show the photo");
        const qint64 shown = editor.readLine().trimmed().toLongLong();
        require(shown > start, "the editor did not show the photo");
        if (run > 0) // The first one warms the caches.
            times.push_back(double(shown - start) / 1e6);
    }
    return percentile(times, 0.5);
}

void waitUntilPainted(Previewer &previewer)
{
    QEventLoop loop;
    QObject::connect(&previewer, &Previewer::upToDate, &loop, &QEventLoop::quit);
    QObject::connect(&previewer, &Previewer::errorChanged, &loop, &QEventLoop::quit);
    if (!previewer.isUpToDate())
        loop.exec();
    require(!previewer.error(), "the edit cannot be rendered");
}

void idle(int ms)
{
    QEventLoop loop;
    QTimer::singleShot(ms, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Waits for the programs that are being built in the background, for a minute at most.
void waitForIdleMachine()
{
    for (int calm = 0, round = 0; calm < 5 && round < 2000; ++round) {
        idle(30);
        // The fourth field starts with the number of running threads.
        calm = test::readFile("/proc/loadavg").split(' ').value(3).startsWith("1/") ? calm + 1 : 0;
    }
}

struct Drag {
    std::vector<double> frameMs;
    double uiMs = 0;     ///< The UI thread's work for each frame.
    QStringList kernels; ///< Of the last frame.
};

/// Drags a slider of `step` to and fro, moving again as soon as each frame is painted. It is the first unless `name` is
/// given.
Drag dragSlider(testkit::Driver &app, int step, int moves, const QString &name = {})
{
    app.selectStep(step);
    const QWidget *form = app.widget(QStringLiteral("step%1").arg(step));
    auto *slider = form ? form->findChild<QSlider *>(name) : nullptr;
    require(slider && app.waitForPicture(), "the step has no slider");

    Drag drag;
    const Document &document = *canvasOf(app).document();
    Previewer &previewer = *canvasOf(app).previewer();
    const QObject listener;
    QObject::connect(&previewer, &Previewer::timed, &listener, [&](const Timings &timings) {
        drag.kernels.clear();
        for (const Timing &timing : summarized(timings)) {
            if (timing.category == Timing::Category::Kernel)
                drag.kernels.append(timing.name);
        }
    });
    QWindow *window = slider->window()->windowHandle();
    const QPoint start = slider->mapTo(slider->window(), QPoint(slider->width() * 11 / 20, slider->height() / 2));
    QTest::mousePress(window, Qt::LeftButton, {}, start);
    waitUntilPainted(previewer);
    const double workBefore = threadMs();
    for (int move = 1; move <= moves; ++move) {
        const Recipe before = document.recipe();
        const qint64 moved = nowNs();
        QTest::mouseMove(window, start + QPoint(3 * std::abs((move + 20) % 40 - 20), 0));
        waitUntilPainted(previewer);
        if (document.recipe() != before)
            drag.frameMs.push_back(msSince(moved));
    }
    drag.uiMs = (threadMs() - workBefore) / moves;
    QTest::mouseRelease(window, Qt::LeftButton, {}, start);
    require(drag.frameMs.size() > size_t(moves / 2), "the slider did not move");
    return drag;
}

/// Each filter at its defaults, or at its example where those do nothing.
void buildStack(testkit::Driver &app)
{
    const Document &document = *canvasOf(app).document();
    for (const QString &id : stack) {
        const FilterPtr filter = document.filters().value(id);
        require(filter != nullptr, "a filter of the stack is missing");
        app.addFilter(id);
        if (isNeutral(document.step(document.currentStep()), *filter))
            for (auto value = filter->example.begin(); value != filter->example.end(); ++value)
                app.setParameter(value.key(), value.value());
        require(app.waitForPicture(), "the stack cannot be rendered");
        require(!isNeutral(document.step(document.currentStep()), *filter), "a step does nothing");
    }
}

void timeDrags(testkit::Driver &app, double copyMs)
{
    std::printf("\nSlider change to painted frame (goal: 95th percentile within 4 × copy)\n");
    std::printf("%-5s %-13s %9s %9s %8s %6s  %s\n", "zoom", "slider of", "median ms", "p95 ms", "× copy", "UI ms",
                "kernels run");
    for (const bool fit : {true, false}) {
        fit ? canvasOf(app).zoomToFit() : canvasOf(app).setZoom(1);
        for (const int step : {0, 3, 4}) {
            // Fused programs build in the background meanwhile.
            dragSlider(app, step, 20);
            idle(3000);
            const Drag drag = dragSlider(app, step, 120);
            const double slow = percentile(drag.frameMs, 0.95);
            std::printf("%-5s %-13s %9.1f %9.1f %7.2f %6.1f  %s\n", fit ? "fit" : "100%", qPrintable(stack.at(step)),
                        percentile(drag.frameMs, 0.5), slow, slow / copyMs, drag.uiMs,
                        qPrintable(drag.kernels.join("; ")));
        }
    }
}

/// Each slider of the panel on a raw file: alone, and with all the others in use too.
void timePanel(testkit::Driver &app, double copyMs)
{
    const Image photo = canvasOf(app).document()->source();
    require(app.open(test::writeFile(app.path("c.dng"), test::dngOf(photo))), "cannot open the raw file");
    Document &document = *canvasOf(app).document();
    const FilterPtr panel = filterFor(Filter::Role::Adjust, document.filters());
    QList<Parameter> sliders = panel->parameters;
    sliders.removeIf([](const Parameter &parameter) { return !parameter.neutral.isDouble(); });

    QMap<QString, QList<double>> copies;
    for (const double others : {0., 0.2}) {
        for (const bool fit : {true, false}) {
            fit ? canvasOf(app).zoomToFit() : canvasOf(app).setZoom(1);
            for (const Parameter &moved : sliders) {
                Step step = makeStep(*panel);
                for (const Parameter &parameter : sliders)
                    step.values[parameter.id] = others;
                document.setRecipe(withIds({.steps = {step}}), {}, panel->name);
                const QString slider = "step0." + moved.id + ".slider";
                dragSlider(app, 0, 10, slider);
                waitForIdleMachine();
                copies[moved.id] << percentile(dragSlider(app, 0, 40, slider).frameMs, 0.95) / copyMs;
            }
        }
    }
    std::printf("\nThe same for %s on a raw file, 95th percentile in copies\n%-13s %6s %6s   with the others in use\n",
                qPrintable(panel->name), "slider", "fit", "100%");
    for (const Parameter &parameter : sliders) {
        const QList<double> row = copies[parameter.id];
        std::printf("%-13s %6.2f %6.2f %6.2f %6.2f\n", qPrintable(parameter.id), row[0], row[1], row[2], row[3]);
    }
}

/// How long this thread has been ready to run while other threads had the processors.
double crowdedOutMs()
{
    return test::readFile("/proc/thread-self/schedstat").split(' ').value(1).toDouble() / 1e6;
}

/// The longest that a fast timer on the UI thread was kept waiting during `work`.
void timeStall(const char *name, const std::function<void()> &work)
{
    constexpr int beatMs = 2;
    double longest = 0, longestWork = 0;
    double lastWork = threadMs(), lastCrowded = crowdedOutMs(), crowdedInLongest = 0;
    qint64 last = nowNs();
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    heartbeat.callOnTimeout([&] {
        const double gap = msSince(std::exchange(last, nowNs())),
                     crowdedBefore = std::exchange(lastCrowded, crowdedOutMs());
        if (gap > longest)
            longest = gap, crowdedInLongest = lastCrowded - crowdedBefore;
        const double workBefore = std::exchange(lastWork, threadMs());
        longestWork = std::max(longestWork, lastWork - workBefore);
    });
    heartbeat.start(beatMs);
    work();
    idle(500);
    std::printf("%-38s %6.1f ms, %.1f of them without a processor (longest work: %.1f ms)\n", name, longest,
                crowdedInLongest, longestWork);
}

void timeStalls(testkit::Driver &app)
{
    std::printf("\nLongest stall of the UI thread (goal: 30 ms)\n");
    const auto press = [&](const char *keys) {
        app.press(keys);
        require(app.waitForPicture(), "the edit cannot be rendered");
    };
    timeStall("dragging a slider", [&] { dragSlider(app, 0, 50); });
    timeStall("zooming and undoing", [&] {
        for (const char *keys : {"F6", "Ctrl+0", "Ctrl+1", "Ctrl+0", "Ctrl+Z"})
            press(keys);
    });
    timeStall("comparing", [&] {
        for (const char *keys : {"Y", "N", "D", "A"})
            press(keys);
    });
    timeStall("opening a photo and adding filters", [&] {
        press("Alt+Right");
        buildStack(app);
    });
    timeStall("exporting", [&] {
        app.press("Ctrl+E");
        app.click("export.accept");
        require(!app.waitForExport().isEmpty(), "the export failed");
    });
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): ending the benchmark is the right answer to one
int main(int argc, char **argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    if (qEnvironmentVariableIsSet(launchVariable))
        return runEditor(argc, argv);

    const QApplication application(argc, argv);
    testkit::Driver app;
    QStringList arguments = QApplication::arguments();
    const bool onlyStalls = arguments.removeOne("--stalls");
    const QString source =
        arguments.value(1, test::hasCorpus() ? test::corpusPath("photos/pier_sunset_20mp.jpg") : QString());
    const QString photo = app.path("a.jpg");
    writePhoto(source, photo);
    require(QFile::copy(photo, app.path("b.jpg")), "cannot copy the photo");

    const double decodeMs = medianMs(7, [&] { require(readPicture(photo).has_value(), "cannot read the photo"); });
    const double launch = onlyStalls ? 0 : launchMs(photo, app.path("launch"));

    app.setThumbnails(true);
    app.start({photo});
    require(app.waitForPicture(), "the photo cannot be rendered");
    buildStack(app);
    QWidget *window = canvasOf(app).window();
    window->resize(window->size() + canvasSize - canvasOf(app).size());
    require(app.waitForPicture() && canvasOf(app).size() == canvasSize, "the screen is too small");
    const double copyMs = memoryCopyMs();

    std::printf("Device: %s\nWindow system: %s\nPhoto: %s\n",
                qPrintable(canvasOf(app).previewer()->device().value_or(DeviceInfo()).name),
                qPrintable(QApplication::platformName()), qPrintable(source.isEmpty() ? "synthetic" : source));
    std::printf("Memory copy of 24 MP: %.1f ms\nJPEG decode: %.0f ms\n", copyMs, decodeMs);
    if (onlyStalls) {
        waitForIdleMachine();
        timeStalls(app);
        return 0;
    }
    std::printf("\nLaunch to painted photo: %.0f ms, %.2f × decode (goal: 3)\n", launch, launch / decodeMs);
    timeDrags(app, copyMs);
    timeStalls(app);
    timePanel(app, copyMs);
}
