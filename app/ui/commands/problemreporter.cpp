#include "ui/commands/problemreporter.h"

#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/dialogs/listdialogs.h"
#include "ui/panels/messagebar.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace pixkiln {

ProblemReporter::ProblemReporter(const CommandContext &context) : Commands(context)
{
    on(listPlugins, [this] { showPlugins(window, workspace->catalog()); });
    on(openPluginFolder, [] {
        QDir().mkpath(Catalog::userFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(Catalog::userFolder()));
    });

    connect(workspace->document(), &Document::problemsChanged, this, &ProblemReporter::reportSteps);
    connect(workspace->document(), &Document::stepFailed, this, [this](int step, const Error &error) {
        if (step < 0)
            messages->post(Message::from("edits", error));
    });
    connect(canvas->previewer(), &Previewer::errorChanged, this, &ProblemReporter::reportDevice);
    connect(canvas->previewer(), &Previewer::frameArrived, this, &ProblemReporter::reportNotices);
    reportUnloaded();
    reportSteps();
    reportDevice();
}

void ProblemReporter::reportUnloaded()
{
    if (const QList<Catalog::Problem> &problems = workspace->catalog().problems(); !problems.isEmpty()) {
        messages->post({Message::Level::Warning,
                        "plugins",
                        problems.size() == 1 ? tr("A plugin did not load: %1").arg(problems.first().error.message)
                                             : tr("%1 plugins did not load. The others work.").arg(problems.size()),
                        {},
                        {{"list", tr("Show plugins"), [this] { listPlugins->trigger(); }}}});
    }
    QStringList reasons;
    for (const Error &error : workspace->presets()->problems())
        reasons.append(error.message);
    if (!reasons.isEmpty())
        messages->post({Message::Level::Warning, "presets", tr("Some presets did not load."), reasons.join(u'\n')});
}

void ProblemReporter::reportSteps()
{
    const Document &document = *workspace->document();
    QStringList lines;
    QString details;
    for (int i = 0; i < document.stepCount(); ++i) {
        if (const std::optional<Error> problem = document.problem(i); problem && document.step(i).enabled) {
            lines.append(tr("“%1” is switched off: %2").arg(document.stepName(i), problem->message));
            details += problem->details;
        }
    }
    const QString text = lines.join(u'\n');
    if (std::exchange(m_reportedSteps, text) == text)
        return;
    if (text.isEmpty())
        messages->withdraw("step");
    else
        messages->post({Message::Level::Error, "step", text, details});
}

void ProblemReporter::reportDevice()
{
    const std::optional<Error> &error = canvas->previewer()->error();
    if (!error)
        return messages->withdraw("device");
    Message message = Message::from("device", *error);
    if (!workspace->device().isEmpty())
        message.actions.append({"best", tr("Use the best device"), [this] { workspace->setDevice({}); }});
    else
        message.actions.append({"list", tr("Show devices"), [this] { Q_EMIT devicesWanted(); }});
    messages->post(message);
}

/// A notice that every frame repeats is shown once, so that it can be dismissed.
void ProblemReporter::reportNotices(Layer layer)
{
    const QStringList &notices = canvas->previewer()->frame(layer).rendering.notices;
    if (!notices.isEmpty() && std::exchange(m_reportedNotices, notices) != notices)
        messages->post({Message::Level::Notice, "render", notices.join(u'\n')});
}

} // namespace pixkiln
