#include "editor/plugins/advisor.h"

#include "editor/document/document.h"

namespace pixkiln {

Advisor::Advisor(Document *document, QObject *parent) : QObject(parent), m_document(document)
{
    m_lull.setSingleShot(true);
    m_lull.setInterval(500);
    m_lull.callOnTimeout(this, &Advisor::look);
    connect(document, &Document::renderableChanged, this, &Advisor::follow);
}

void Advisor::setPaused(bool paused)
{
    m_paused = paused;
    if (!paused && m_wanted)
        m_lull.start();
}

void Advisor::setDevice(const QString &choice)
{
    m_device = choice;
    follow();
}

void Advisor::follow()
{
    QHash<StepId, FilterPtr> suspects;
    for (const Step *step : enabledSteps(m_document->renderableRecipe())) {
        if (const FilterPtr filter = m_document->filters().value(step->filter); filter && !filter->builtIn)
            suspects.insert(step->id, filter);
    }
    const QHash<StepId, FilterPtr> earlier = std::exchange(m_suspects, suspects);
    m_wanted = !suspects.isEmpty();
    if (!m_wanted && earlier.isEmpty())
        return;

    m_tasks.cancel();
    if (m_wanted)
        m_lull.start();
    else
        m_tasks.run([this](auto &) { return std::exchange(m_renderer, {}) != nullptr; }, [](bool) {});

    // Keep a warning while its step's sliders move, so that the message bar does not flicker.
    QList<Mistake> lasting = m_mistakes;
    lasting.removeIf([&](const Mistake &old) { return suspects.value(old.step) != earlier.value(old.step); });
    setMistakes(lasting);
}

void Advisor::look()
{
    if (m_paused || !std::exchange(m_wanted, false))
        return;
    m_tasks.run(
        [this, request = m_document->request(), device = m_device](const std::stop_token &stop) {
            if (!m_renderer)
                m_renderer = std::make_unique<Renderer>(RendererOptions{.device = device});
            m_renderer->setDevice(device);
            QList<Mistake> found = findMistakes(*m_renderer, request, stop);
            for (Mistake &mistake : found)
                mistake.text = withoutFilterId(mistake.text, *findStep(request.recipe, mistake.step));
            return found;
        },
        [this](const QList<Mistake> &found) { setMistakes(found); });
}

void Advisor::setMistakes(QList<Mistake> mistakes)
{
    if (mistakes == m_mistakes)
        return;
    m_mistakes = std::move(mistakes);
    Q_EMIT changed();
}

QString withoutFilterId(const QString &message, const Step &step)
{
    const QString prefix = step.filter + ": ";
    return message.startsWith(prefix) ? message.mid(prefix.size()) : message;
}

} // namespace pixkiln
