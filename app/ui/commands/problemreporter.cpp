#include "ui/commands/problemreporter.h"

#include "core/recipe/steptext.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/messagebar.h"

#include <QFileInfo>

namespace pixkiln {

ProblemReporter::ProblemReporter(const CommandContext &context) : Commands(context)
{
    connect(workspace->advisor(), &Advisor::changed, this, &ProblemReporter::reportMistakes);
    connect(workspace->document(), &Document::problemsChanged, this, &ProblemReporter::reportSteps);
    connect(workspace->document(), &Document::stepFailed, this, [this](const StepId &step, const Error &error) {
        if (!step)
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
    if (const QList<Error> problems = workspace->plugins()->problems(); !problems.isEmpty()) {
        messages->post({Message::Level::Warning,
                        "plugins",
                        problems.size() == 1 ? tr("A plugin did not load: %1").arg(problems.first().message)
                                             : tr("%1 plugins did not load. The others work.").arg(problems.size()),
                        {},
                        {{"list", tr("Show plugins"), [this] { Q_EMIT pluginsWanted(); }}}});
    }
    QStringList reasons;
    for (const Error &error : workspace->presets()->problems())
        reasons.append(error.message);
    if (!reasons.isEmpty())
        messages->post({Message::Level::Warning, "presets",
                        reasons.size() == 1 ? tr("A preset did not load: %1").arg(reasons.first())
                                            : tr("Some presets did not load."),
                        reasons.join(u'\n')});
}

void ProblemReporter::setIgnoredFilter(const QString &id)
{
    if (std::exchange(m_excused, id) == id)
        return;
    reportSteps();
    reportMistakes();
}

void ProblemReporter::reportSteps()
{
    const Document &document = *workspace->document();
    Message message{Message::Level::Notice, "step"};
    QStringList lines;
    for (const Step *step : enabledSteps(document.recipe())) {
        const std::optional<Error> problem = document.problem(step->id);
        const QString id = step->filter;
        if (!problem || (id == m_excused && problem->kind == Error::Kind::Compile))
            continue;
        lines.append(
            tr("“%1” is switched off: %2").arg(document.stepName(step->id), withoutFilterId(problem->message, *step)));
        message.details += problem->details;
        if (problem->kind == Error::Kind::Canceled)
            continue;
        message.level = Message::Level::Error;

        // A saved edit is untrusted, so a plugin that it names by path runs only after the user approves it.
        const FilterPtr filter = document.filterOf(step->id);
        if (!filter && isPluginPath(id) && QFileInfo::exists(id)) {
            message.actions = {{"load", tr("Trust it and run it"), [this, id] {
                                    if (const Result<FilterPtr> loaded = workspace->plugins()->link(id); !loaded)
                                        messages->post(Message::from("step", loaded.error()));
                                }}};
        } else if (filter && !filter->builtIn && id != m_excused) {
            message.actions = {{"edit", tr("Show the code"), [this, id] { Q_EMIT codeWanted(id); }}};
        }
    }
    message.text = lines.join(u'\n');
    if (std::exchange(m_reportedSteps, message.text) == message.text)
        return;
    if (lines.isEmpty())
        messages->withdraw("step");
    else
        messages->post(message);
}

void ProblemReporter::reportMistakes()
{
    const Document &document = *workspace->document();
    QStringList lines;
    QString id;
    for (const Mistake &mistake : workspace->advisor()->mistakes()) {
        if (!document.hasStep(mistake.step) || document.step(mistake.step).filter == m_excused)
            continue;
        lines.append(tr("“%1”: %2").arg(document.stepName(mistake.step), mistake.message()));
        id = document.step(mistake.step).filter;
    }
    const QString text = lines.join(u'\n');
    if (std::exchange(m_reportedMistakes, text) == text)
        return;
    if (lines.isEmpty())
        return messages->withdraw("mistakes");
    messages->post({Message::Level::Warning, "mistakes", text, {}, {{"edit", tr("Show the code"), [this, id] {
                                                                         Q_EMIT codeWanted(id);
                                                                     }}}});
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
void ProblemReporter::reportNotices(PreviewSlot slot)
{
    const QStringList &notices = canvas->previewer()->frame(slot).rendering.notices;
    if (!notices.isEmpty() && std::exchange(m_reportedNotices, notices) != notices)
        messages->post({Message::Level::Notice, "render", notices.join(u'\n')});
}

} // namespace pixkiln
