// Starting and quitting the editor, and reporting failures.

#include "testkit/driver_p.h"

#include "platform/files.h"
#include "platform/module.h"
#include "platform/process.h"
#include "testkit/copying.h"
#include "testkit/quietplatform.h"
#include "ui/commands/plugincommands.h"
#include "ui/panels/messagebar.h"
#include "ui/theme/theme.h"

#include <QRegularExpression>
#include <QTest>

namespace pixkiln::testkit {

using namespace std::chrono_literals;

namespace {

/// Finds Pixkiln's bin folder from the location of this library, which is in lib or lib/<triplet> next to it.
QString programFolder()
{
    const QString library = ownModulePath();
    require(!library.isEmpty(), "the test kit cannot find its own file");
    // The recorder has the driver built in, and is known by its bare name if it was found on PATH.
    const QString file = library.contains(u'/') ? library : QCoreApplication::applicationFilePath();
    const QDir folder = QFileInfo(QFileInfo(file).canonicalFilePath()).dir();
    for (const char *bin : {"../bin", "../../bin"}) {
        if (QFileInfo::exists(folder.filePath(bin) + "/pixkiln-worker"))
            return QDir::cleanPath(folder.filePath(bin));
    }
    throw Failure{"there is no bin/pixkiln-worker beside " + folder.path() + "; is Pixkiln installed in full?"};
}

/// The same steps, in the same order, as runEditor() takes before it makes the window.
Workspace *prepared(Workspace &workspace, const QStringList &files)
{
    workspace.open(PluginCommands::others(files));
    applyTheme(workspace.settings()->usesLightTheme() ? Theme::Light : Theme::Dark);
    return &workspace;
}

/// Such as "tst_plugin.cpp:12: ", or empty if the place is not known.
QString prefixFor(const Caller &caller)
{
    return caller.file ? QStringLiteral("%1:%2: ").arg(QFileInfo(caller.file).fileName()).arg(caller.line) : QString();
}

QString complaintAbout(const Answers::Answer &unused)
{
    return prefixFor(unused.caller) + "no dialog took the answer " + jsonText(QJsonValue::fromVariant(unused.value));
}

} // namespace

void require(bool condition, const QString &reason)
{
    if (!condition)
        throw Failure{reason};
}

void settle()
{
    // Each round lets one more level of nested layouts catch up.
    for (int round = 0; round < 4; ++round)
        QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

Driver::Private::Editor::Editor(const QStringList &pluginFolders, const QStringList &files, Prompts *prompts)
    : workspace(pluginFolders), previewer(workspace.document(), {.device = workspace.device()}),
      window(prepared(workspace, files), &previewer, prompts)
{
    window.takePlugins(files);
    QObject::connect(&previewer, &Previewer::timed, &window, [this](const Timings &frame) { timings = frame; });
    QObject::connect(workspace.exporter(), &Exporter::finished, &window,
                     [this](const ExportSummary &summary) { exported = summary; });
}

Driver::Private::Private()
{
    if (!home.isValid())
        qFatal("the test kit cannot make its throwaway folder: %s", qPrintable(home.errorString()));
    if (Private *earlier = std::exchange(s_newest, this))
        earlier->retire();
    setVariable("XDG_DATA_HOME", home.filePath("data"));
    if (qEnvironmentVariableIsEmpty("XDG_CACHE_HOME"))
        setVariable("XDG_CACHE_HOME", home.filePath("cache"));
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.filePath("config"));

    Settings settings;
    settings.setShowsThumbnails(false);
    settings.setValue(Settings::Key::NoSidecars, true);
    settings.setValue(Settings::Key::ExportFolder, home.filePath("Exported"));
    settings.setValue(Settings::Key::Device, qEnvironmentVariable("PIXKILN_TEST_DEVICE"));
}

Driver::Private::~Private()
{
    retire();
    if (s_newest == this)
        s_newest = nullptr;
}

void Driver::Private::retire()
{
    pointer.release();
    running.reset();
    // This is neither a failure nor a warning, which QTest::failOnWarning() would turn into one: a test may well queue
    // an answer for a dialog that opens only sometimes.
    for (const Answers::Answer &unused : std::exchange(answers.waiting, {}))
        qInfo("%s", qUtf8Printable(complaintAbout(unused)));
    for (auto old = m_variables.cbegin(); old != m_variables.cend(); ++old)
        old->isNull() ? qunsetenv(old.key()) : qputenv(old.key(), *old);
    m_variables.clear();
}

void Driver::Private::setVariable(const char *name, const QString &value)
{
    if (!m_variables.contains(name))
        m_variables.insert(name, qgetenv(name));
    qputenv(name, QFile::encodeName(value));
}

bool Driver::Private::run(const Caller &caller, const char *call, const QString &argument,
                          const std::function<void()> &body)
{
    const auto checkedBody = [&] {
        body();
        require(answers.complaint.isEmpty(), answers.complaint);
    };
    if (m_inCall) {
        checkedBody();
        return true;
    }
    if (QTest::currentTestFunction() && !isQuiet ? QTest::currentTestFailed() : !failure.isEmpty())
        return false;

    const QScopedValueRollback inCall(m_inCall, true);
    const QuietPlatform quiet;
    m_loopLevel = QThread::currentThread()->loopLevel();
    // This timer also wakes any wait whose condition changes without an event.
    QTimer watch;
    watch.callOnTimeout([this] { closeBlockingDialog(); });
    watch.start(50ms);
    const QString spelled = QStringLiteral("%1(%2)").arg(call, argument), place = noteCall(spelled);
    try {
        require(s_newest == this, "a newer Driver has taken this one's place");
        if (waitsByItself && running && running->window.isVisible()) {
            waitUntil("the export", [this] { return !running->workspace.exporter()->isBusy(); });
            waitUntil("the merge", [this] { return !running->workspace.merger()->isBusy(); });
            awaitPicture();
            awaitPhotos();
        }
        checkedBody();
        return true;
    } catch (const Failure &caught) {
        const QString complaint = std::exchange(answers.complaint, {});
        report(caller, spelled + ": " + (complaint.isEmpty() ? caught.reason : complaint) + "\n   " + place);
        return false;
    }
}

QString Driver::Private::noteCall(const QString &call)
{
    const QString test = QStringLiteral("%1:%2").arg(QTest::currentTestFunction(), QTest::currentDataTag());
    m_calls = std::exchange(m_test, test) == test ? m_calls + 1 : 1;
    const QString before = std::exchange(m_lastCall, call);
    return m_calls == 1 ? QStringLiteral("the test's first call")
                        : QStringLiteral("the test's call %1, after %2").arg(QString::number(m_calls), before);
}

void Driver::Private::closeBlockingDialog()
{
    QWidget *dialog = QApplication::activeModalWidget();
    if (dialog && QThread::currentThread()->loopLevel() > m_loopLevel) {
        answers.complaint = "unexpected dialog \"" + dialog->windowTitle() + '"';
        dialog->hide(); // Hiding it ends its event loop.
    }
}

void Driver::Private::report(const Caller &caller, const QString &reason)
{
    failure = isQuiet ? reason : prefixFor(caller) + reason;
    if (running && !isQuiet)
        failure += "\n   " + keep(screenshot(), "window");
    // Clean up, so that this call's leftovers do not affect the next test function.
    answers.waiting.clear();
    holdsButton = false;
    pointer.release();
    for (int depth = 0; depth < 8 && QApplication::activePopupWidget(); ++depth)
        QApplication::activePopupWidget()->close();

    if (isQuiet)
        return;
    if (QTest::currentTestFunction())
        QTest::qVerify(false, "pixkiln::testkit::Driver", qUtf8Printable(failure), caller.file, caller.line);
    else
        qCritical("%s", qUtf8Printable(failure));
}

QString Driver::Private::keep(const QImage &picture, const char *what) const
{
    QStringList parts{QFileInfo(QCoreApplication::applicationFilePath()).baseName(), QTest::currentTestFunction(),
                      QTest::currentDataTag(), what};
    parts.removeAll(QString());
    const QString path = failureFolder + u'/' + parts.join(u'-').replace(QRegularExpression("[^\\w-]"), "_") + ".png";
    return QDir().mkpath(failureFolder) && picture.save(path) ? path : "cannot write " + path;
}

Driver::Private::Editor &Driver::Private::editor() const
{
    require(running != nullptr, "the editor is not running; call start() first");
    return *running;
}

std::optional<Message> Driver::Private::message(const QString &topic) const
{
    for (const Message &shown : editor().window.messages()->messages()) {
        if (shown.topic == topic)
            return shown;
    }
    return std::nullopt;
}

Driver::Driver() : m_private(std::make_unique<Private>()) {}

Driver::~Driver() = default;

void Driver::addPluginFolder(const QString &folder)
{
    m_private->pluginFolders.append(folder);
}

void Driver::setDevice(const QString &device)
{
    Settings().setValue(Settings::Key::Device, device);
}

void Driver::setKernelCache(const QString &folder)
{
    m_private->setVariable("XDG_CACHE_HOME", QDir(folder).absolutePath());
}

void Driver::setThumbnails(bool shown)
{
    Settings().setShowsThumbnails(shown);
}

void Driver::setWindowSize(QSize size)
{
    m_private->windowSize = size;
}

void Driver::setTimeLimit(std::chrono::milliseconds limit)
{
    m_private->timeLimit = limit;
}

void Driver::setFailureFolder(const QString &folder)
{
    m_private->failureFolder = QDir(folder).absolutePath();
}

void Driver::setAutoWait(bool waits)
{
    m_private->waitsByItself = waits;
}

void Driver::setOpenGl(bool used)
{
    m_private->needsOpenGl = used;
    m_private->setVariable("PIXKILN_CANVAS", used ? "opengl" : "painter");
}

QString Driver::path(const QString &name) const
{
    return QDir::cleanPath(m_private->home.filePath(name));
}

QString Driver::copyIn(const QString &original, Caller caller)
{
    return m_private->attempt(caller, "copyIn", original, [&] {
        const QString copy = path("files/" + nameOfFile(original));
        if (const Result<> copied = copyFiles(original, copy); !copied)
            throw Failure{copied.error().message};
        return copy;
    });
}

QString Driver::failure() const
{
    return m_private->failure;
}

bool Driver::start(const QStringList &files, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "start", files.join(", "), [&] {
        require(qobject_cast<QApplication *>(QCoreApplication::instance()), "there is no QApplication; use QTEST_MAIN");
        quit();
        setProgramFolder(programFolder());
        d.running = std::make_unique<Private::Editor>(d.pluginFolders, files, d.prompts);
        MainWindow &window = d.running->window;
        const auto isOpenGl = [](const QObject *child) { return child->inherits("QOpenGLWidget"); };
        require(!d.needsOpenGl || std::ranges::any_of(d.canvas().children(), isOpenGl),
                "there is no OpenGL 3 on the platform " + QGuiApplication::platformName() + "; try xvfb-run");
        window.resize(d.windowSize);
        window.show();
        d.waitUntil("the window to show", [&] { return window.windowHandle()->isExposed(); });
        d.keyWindow();
        d.waitUntil("the picture to be read", [&] { return !d.running->workspace.isChanging(); });
    });
}

bool Driver::quit(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "quit", {}, [&] {
        d.holdsButton = false;
        d.pointer.release();
        require(!d.running || d.running->window.close(), "the window stayed open");
        d.running.reset();
    });
}

void Driver::answerFiles(const QStringList &paths, Caller caller)
{
    m_private->answers.waiting.append({paths, caller});
}

void Driver::answerText(const QString &text, Caller caller)
{
    m_private->answers.waiting.append({text, caller});
}

void Driver::answerConfirmation(bool yes, Caller caller)
{
    m_private->answers.waiting.append({yes, caller});
}

bool Driver::verifyAnswersUsed(Caller caller)
{
    return m_private->attempt(caller, "verifyAnswersUsed", {}, [&] {
        QStringList complaints;
        for (const Answers::Answer &unused : std::as_const(m_private->answers.waiting))
            complaints << complaintAbout(unused);
        require(complaints.isEmpty(), complaints.join("\n   "));
    });
}

QStringList Driver::questions() const
{
    return m_private->answers.asked;
}

bool Driver::killWorkers(Caller caller)
{
    return m_private->attempt(caller, "killWorkers", {},
                              [] { require(ChildProcess::killAll("pixkiln-worker") > 0, "no worker is running"); });
}

bool Driver::killDecoders(Caller caller)
{
    return m_private->attempt(caller, "killDecoders", {},
                              [] { require(ChildProcess::killAll("pixkiln-decode") > 0, "no decoder is running"); });
}

} // namespace pixkiln::testkit
