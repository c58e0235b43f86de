#include "editor/preview/kerneloutput.h"

#include "core/recipe/steptree.h"

namespace pixkiln {

KernelOutput outputAfter(KernelOutput output, const Frame &shown, const Frame &next)
{
    const RenderRequest &before = shown.request, &after = next.request;
    // The steps before the first changed one may have been cached, so their earlier output still applies.
    QList<const Step *> changed = enabledSteps(before.recipe), now = enabledSteps(after.recipe);
    for (QList<const Step *> *steps : {&changed, &now})
        steps->removeIf([](const Step *step) { return step->isGroup(); });
    QSet<StepId> unchanged;
    while (before.source.id() == after.source.id() && !changed.isEmpty() && !now.isEmpty()
           && *changed.first() == *now.first()
           && before.filters.value(now.first()->filter) == after.filters.value(now.first()->filter)) {
        unchanged << changed.takeFirst()->id;
        now.removeFirst();
    }

    const QList<Readback> &fresh = next.rendering.readbacks;
    output.readbacks.removeIf([&](const Readback &old) {
        return !unchanged.contains(old.step) || std::ranges::count(fresh, old.step, &Readback::step) > 0;
    });
    output.readbacks += fresh;

    const bool printerChanged =
        std::ranges::any_of(changed, [&](const Step *step) { return !before.filters.value(step->filter)->builtIn; });
    if (printerChanged || !next.rendering.printed.isEmpty() || shown.isNull())
        output.printed = next.rendering.printed;
    return output;
}

QString readbackText(const Readback &readback, qsizetype most)
{
    const int lanes = std::max(readback.lanes, 1);
    QStringList elements, numbers;
    for (const double value :
         readback.values.first(std::min(readback.values.size(), std::max<qsizetype>(most, lanes)))) {
        numbers.append(QString::number(value, 'g', value == std::floor(value) ? 17 : 7));
        if (numbers.size() == lanes) {
            const QString joined = std::exchange(numbers, {}).join(", ");
            elements.append(lanes == 1 ? joined : readback.asJson ? u'[' + joined + u']' : u'(' + joined + u')');
        }
    }
    if (elements.size() * lanes < readback.values.size())
        elements.append("…");
    return readback.name + ": " + (readback.asJson ? u'[' + elements.join(", ") + u']' : elements.join(u' '));
}

} // namespace pixkiln
