#include "recorder/recorder.h"

#include "platform/atomicfile.h"
#include "recorder/recorderbar.h"
#include "testkit/copying.h"
#include "testkit/editdifference.h"
#include "ui/browse/loupe.h"

#include <QJsonDocument>
#include <QMenuBar>

namespace pixkiln::testkit {

namespace {

/// Longer lists are checked only by their length.
constexpr qsizetype mostListed = 12;

/// How far another device's picture may be from the expected one, in 8-bit levels.
constexpr int pictureTolerance = 2;

QString stringListText(const QStringList &texts)
{
    return texts.isEmpty() ? "QStringList()" : "QStringList(" + cppText(texts) + u')';
}

/// A QCOMPARE() of what `read` returns with `expected`. `actual` and `expectedText` are the two as C++.
template <typename T>
Line comparison(const QString &actual, const QString &expectedText, const T &expected, const auto &read)
{
    return {.kind = Line::Kind::Check,
            .source = QStringLiteral("QCOMPARE(%1, %2);").arg(actual, expectedText),
            .replay = [=](Driver &app) { return read(app) == expected ? QString() : "the two differ"; }};
}

/// Keeps only the last of several values in a row for one parameter, unless an undo may go back to the others.
QList<Line> withoutOverwrittenValues(QList<Line> lines)
{
    const auto usesHistory = [](const Line &line) {
        return line.call == u"undo" || line.subject.startsWith("history") || line.is("press", "Ctrl+Z");
    };
    for (qsizetype i = lines.size() - 1; i > 0 && !usesHistory(lines[i]); --i) {
        if (lines[i].call == u"setParameter" && lines[i - 1].is("setParameter", lines[i].subject))
            lines.removeAt(i - 1);
    }
    return lines;
}

QString problemOf(const Result<> &result)
{
    return result ? QString() : result.error().message;
}

} // namespace

Recorder::Recorder(Driver &app, Prompts &dialogs, TestFiles files)
    : m_driver(Driver::Private::of(app)), m_files(std::move(files)), m_prompts(dialogs, m_script, m_files)
{
    m_driver.prompts = &m_prompts;
}

Recorder::~Recorder()
{
    m_input.reset();
    m_driver.running.reset();
    m_driver.prompts = &m_driver.answers;
    // This removes the folder only if a failed start has left it empty.
    QDir().rmdir(m_files.path());
}

Result<std::unique_ptr<Recorder>> Recorder::start(Driver &app, Prompts &dialogs, const Options &options)
{
    for (const QString &path : options.files + options.pluginFolders) {
        if (!QFileInfo::exists(path))
            return fail(Error::Kind::File, path + ": there is no such file or folder");
    }
    PK_TRY(files, TestFiles::create(options.source, app.path()));
    std::unique_ptr<Recorder> recorder(new Recorder(app, dialogs, files));
    Script &script = recorder->m_script;

    script.add(PK_CALL(setAutoWait, true));
    for (const QString &folder : options.pluginFolders) {
        const QString whole = QDir(folder).absolutePath();
        app.addPluginFolder(whole);
        Line line = PK_CALL(addPluginFolder, whole);
        line.source = "app.addPluginFolder(here.filePath(" + cppText(files.fromTest(whole)) + "));";
        script.add(line);
    }
    QList<File> copies;
    QStringList paths;
    for (const QString &path : options.files) {
        PK_TRY(copy, recorder->m_files.input(path));
        copies << copy;
        paths << files.pathOf(copy);
    }
    script.add(copies.isEmpty() ? PK_CALL(start) : PK_CALL(start, copies));
    script.beginTurn();
    if (!app.start(paths))
        return fail(Error::Kind::Invalid, app.failure());
    recorder->watchEditor();
    return recorder;
}

void Recorder::watchEditor()
{
    Workspace &workspace = m_driver.editor().workspace;
    MainWindow &window = m_driver.editor().window;
    auto *bar = new RecorderBar(m_script);
    window.menuBar()->setCornerWidget(bar);
    bar->show();
    connect(bar, &RecorderBar::checkWanted, this, [this] { checkAll(true); });
    window.installEventFilter(this);
    connect(bar, &RecorderBar::finishWanted, &window, &QWidget::close);
    m_input.emplace(m_driver, m_script, m_files, m_prompts, bar);

    const Document *document = workspace.document();
    const auto noteEdit = [this, document] {
        m_edit.recipe = m_driver.comparableEdit();
        m_edit.stepNames.clear();
        for (const Step *step : allSteps(document->recipe()))
            m_edit.stepNames << document->stepName(step->id);
        m_edit.hasProblem = std::ranges::any_of(enabledSteps(document->recipe()), [&](const Step *step) {
            return document->problem(step->id).has_value();
        });
    };
    noteEdit();
    connect(document, &Document::problemsChanged, this, noteEdit);
    connect(document, &Document::recipeChanged, this, [this, noteEdit] {
        noteEdit();
        m_edit.needsCheck = !std::exchange(m_isNewPicture, false);
    });
    connect(&workspace, &Workspace::openingChanged, this, [this, &workspace] {
        if (workspace.isOpening() && m_edit.needsCheck)
            checkEdit();
    });
    connect(document, &Document::sourceChanged, this, [this] {
        if (m_edit.needsCheck)
            checkEdit();
        m_isNewPicture = true;
    });
    connect(workspace.exporter(), &Exporter::finished, this, &Recorder::checkExport);
}

bool Recorder::eventFilter(QObject *, QEvent *event)
{
    // Closing changes what the window shows, so the checks come first.
    if (event->type() == QEvent::Close)
        checkAll(false);
    return false;
}

Recording Recorder::finish()
{
    if (m_driver.editor().window.isVisible())
        checkAll(false);
    const auto isAnswer = [](const Line &line) { return line.call.startsWith("answer"); };
    if (std::ranges::any_of(m_script.lines(), isAnswer)) {
        Line line = PK_CALL(verifyAnswersUsed);
        line.kind = Line::Kind::Check;
        m_script.add(line);
    }
    m_input.reset();
    return {m_files, withoutOverwrittenValues(m_script.lines())};
}

void Recorder::checkAll(bool evenIfUnchanged)
{
    m_input->flush();
    if (!m_driver.document().isEmpty() && (evenIfUnchanged || m_edit.needsCheck || m_checks == 0))
        checkEdit();
    checkPhotos();
}

/// The expected files are written by the trial run, since the test's drags are not quite the user's. It writes them
/// only if its edit is as good as the user's own. Otherwise the test is left to expect the user's edit, and fails.
void Recorder::checkEdit()
{
    m_edit.needsCheck = false;
    const QString number = QString::number(++m_checks);
    const QString editFile = m_files.path("edit-" + number + ".json");
    const QString pictureFile = m_files.path("picture-" + number + ".png");
    const auto save = [editFile](const QJsonObject &edit) {
        return problemOf(writeFileAtomically(editFile, QJsonDocument(edit).toJson()));
    };
    if (const QString problem = save(m_edit.recipe); !problem.isEmpty())
        return m_script.addGap("a check, whose file could not be written: " + problem);

    const auto inTest = [this](const QString &path) {
        return "here.filePath(" + cppText(m_files.fromTest(path)) + u')';
    };
    const auto replayEdit = [save, made = m_edit.recipe](Driver &app) {
        app.stepNames(); // It waits.
        const QJsonObject replayed = Driver::Private::of(app).comparableEdit();
        const QString difference = editDifference(replayed, made, Closeness::Loose);
        return difference.isEmpty() ? save(replayed) : difference;
    };
    const auto replayPicture = [pictureFile](Driver &app) {
        const QImage result = app.result();
        return result.isNull() || result.save(pictureFile) ? QString() : pictureFile + ": cannot be written";
    };

    QList<Line> lines;
    if (m_edit.hasProblem)
        lines << PK_CALL(waitForProblem);
    lines << comparison("app.stepNames()", stringListText(m_edit.stepNames), m_edit.stepNames,
                        [](Driver &app) { return app.stepNames(); })
          << Line{.source = "app.compareEdit(" + inTest(editFile) + ");", .replay = replayEdit}
          << Line{.source = QStringLiteral("app.compare(app.result(), QImage(%1), %2);")
                                .arg(inTest(pictureFile), cppText(pictureTolerance)),
                  .replay = replayPicture};
    for (Line &line : lines) {
        line.kind = Line::Kind::Check;
        m_script.addBeforeTurn(line);
    }
}

void Recorder::checkPhotos()
{
    Workspace &workspace = m_driver.editor().workspace;
    const FolderModel &folder = *workspace.folder();
    if (workspace.isBrowsing() && !m_driver.editor().window.isChanging()) {
        QStringList names = m_driver.loupe() ? m_driver.loupe()->shownPaths() : folder.paths();
        std::ranges::transform(names, names.begin(), nameOfFile);
        if (names.size() <= mostListed)
            m_script.add(comparison("app.shownPhotos()", stringListText(names), names,
                                    [](Driver &app) { return app.shownPhotos(); }));
        else
            m_script.add(comparison("app.shownPhotos().size()", cppText(int(names.size())), names.size(),
                                    [](Driver &app) { return app.shownPhotos().size(); }));
    }
    for (const QString &path : folder.allPaths()) {
        const QJsonObject now = m_driver.annotationsOf(path);
        if (std::exchange(m_checkedAnnotations[path], now) == now)
            continue;
        const QString name = photoName(path, m_driver);
        m_script.add(comparison("app.annotations(" + cppText(name) + u')', cppText(QJsonValue(now)), now,
                                [name](Driver &app) { return app.annotations(name); }));
    }
}

void Recorder::checkExport(const ExportSummary &summary)
{
    if (!summary.failures.isEmpty() || summary.canceled > 0)
        return m_script.addGap("that an export failed or was canceled");
    // Copying a picture is an export that writes nothing.
    if (summary.written.isEmpty())
        return;
    if (summary.written.size() > mostListed || !m_files.isThrowaway(summary.written.first())) {
        return m_script.add(comparison("app.waitForExport().size()", cppText(int(summary.written.size())),
                                       summary.written.size(), [](Driver &app) { return app.waitForExport().size(); }));
    }
    QList<File> files;
    for (const QString &path : summary.written)
        files << m_files.output(path);
    m_script.add(comparison("app.waitForExport()", "QStringList(" + cppText(files) + u')', true,
                            [files](Driver &app) { return app.waitForExport() == valueIn(app, files); }));
}

} // namespace pixkiln::testkit
