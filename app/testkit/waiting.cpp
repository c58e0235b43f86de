// Handling events until the editor has done something.

#include "testkit/driver_p.h"

#include "editor/workshop/workshop.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

namespace pixkiln::testkit {

void Driver::Private::waitUntil(const QString &what, const std::function<bool()> &condition)
{
    const QDeadlineTimer deadline(timeLimit);
    for (settle(); !condition(); QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete)) {
        require(answers.complaint.isEmpty(), answers.complaint);
        require(!deadline.hasExpired(),
                QStringLiteral("waited %1 s for %2").arg(double(timeLimit.count()) / 1000).arg(what));
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

QString Driver::Private::awaitPicture()
{
    find("window");
    const Previewer &previewer = editor().previewer;
    const auto isDone = [&] {
        const bool isPainted = previewer.isUpToDate() && previewer.isAnswered(PreviewSlot::Sample)
                               && previewer.isAnswered(PreviewSlot::Probe)
                               && previewer.isAnswered(PreviewSlot::Automatic);
        return !editor().window.isChanging()
               && (document().isEmpty() || editor().workspace.isBrowsing() || isPainted || previewer.error());
    };
    // A frame's side effects, such as a message that takes room from the canvas, may trigger another frame.
    do {
        waitUntil("the picture to be painted", isDone);
        settle();
    } while (!isDone());

    const auto describe = [](const Error &error) { return (error.message + u'\n' + error.details).trimmed(); };
    if (document().isEmpty())
        return message("open").value_or(Message{.text = "no picture is open"}).text;
    if (const std::optional<Error> &error = previewer.error())
        return describe(*error);
    for (const Step *step : enabledSteps(document().recipe())) {
        if (const std::optional<Error> problem = document().problem(step->id))
            return QStringLiteral("step %1 (%2): %3")
                .arg(QString::number(stepIndex(document().recipe(), step->id)), document().stepName(step->id),
                     describe(*problem));
    }
    const Workshop &workshop = editor().window.workshop();
    if (const Diagnostic first = workshop.diagnostics().value(0, {.isError = false}); first.isError) {
        const QString place =
            first.file.isEmpty() ? QString() : QStringLiteral("%1:%2: ").arg(first.file).arg(first.line);
        return "the workshop's code does not run: " + place + first.text;
    }
    return {};
}

void Driver::Private::awaitPhotos()
{
    find("window");
    Workspace &workspace = editor().workspace;
    // A change to the open picture's edit reaches Browse by way of the disk.
    const auto isDone = [&] {
        return !editor().window.isChanging() && !workspace.folder()->photos()->isBusy()
               && !(workspace.isBrowsing() && (workspace.isSaving() || workspace.folder()->pictures()->isBusy()));
    };
    // Painting a photo asks for the next thing that it lacks.
    do {
        waitUntil("the photos", isDone);
        settle();
    } while (!isDone());
}

const QList<DeviceInfo> &Driver::Private::awaitDevices()
{
    const Previewer &previewer = editor().previewer;
    waitUntil("the devices", [&] { return !previewer.devices().isEmpty() || previewer.error(); });
    return previewer.devices();
}

bool Driver::waitForPicture(Caller caller)
{
    return m_private->attempt(caller, "waitForPicture", {}, [&] {
        const QString problem = m_private->awaitPicture();
        require(problem.isEmpty(), problem);
    });
}

bool Driver::waitForPhotos(Caller caller)
{
    return m_private->attempt(caller, "waitForPhotos", {}, [&] {
        m_private->waitUntil("the photos", [&] { return !m_private->editor().workspace.isSaving(); });
        m_private->awaitPhotos();
    });
}

QString Driver::waitForProblem(Caller caller)
{
    return m_private->attempt(caller, "waitForProblem", {}, [&] {
        m_private->expectedProblem = m_private->awaitPicture();
        require(!m_private->expectedProblem.isEmpty(), "the edit was painted without a problem");
        return m_private->expectedProblem;
    });
}

QStringList Driver::waitForMistakes(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "waitForMistakes", {}, [&] {
        waitForPicture();
        const Advisor &advisor = *d.editor().workspace.advisor();
        d.waitUntil("the search for mistakes", [&] { return !advisor.isBusy(); });
        QStringList found;
        for (const Mistake &mistake : advisor.mistakes())
            found.append(mistake.message());
        return found;
    });
}

QString Driver::waitForMessage(const QString &topic, Caller caller)
{
    return m_private->attempt(caller, "waitForMessage", topic, [&] {
        m_private->waitUntil("the message", [&] { return m_private->message(topic).has_value(); });
        return message(topic);
    });
}

QStringList Driver::waitForExport(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "waitForExport", {}, [&] {
        d.waitUntil("the export", [&] { return !d.editor().workspace.exporter()->isBusy(); });
        const std::optional<ExportSummary> summary = std::exchange(d.editor().exported, std::nullopt);
        if (!summary)
            throw Failure{"no export was started"};
        require(summary->failures.isEmpty(), summary->failures.value(0).message);
        return summary->written;
    });
}

bool Driver::waitUntilSaved(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "waitUntilSaved", {}, [&] {
        d.waitUntil("the edits to be saved", [&] { return !d.editor().workspace.isSaving(); });
        const Message news = d.message("save").value_or(Message());
        require(news.level != Message::Level::Error, news.text);
    });
}

bool Driver::waitUntil(const std::function<bool()> &condition, Caller caller)
{
    return m_private->attempt(caller, "waitUntil", {}, [&] { m_private->waitUntil("the condition", condition); });
}

} // namespace pixkiln::testkit
