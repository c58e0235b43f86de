#include "editor/preview/kerneloutput.h"

namespace pixkiln {

KernelOutput outputAfter(KernelOutput output, const Frame &shown, const Frame &next)
{
    const RenderRequest &before = shown.request, &after = next.request;
    const QList<Step> &steps = before.recipe.steps;
    int same = 0;
    while (before.source.id() == after.source.id() && same < std::min(steps.size(), after.recipe.steps.size())
           && steps.at(same) == after.recipe.steps.at(same)
           && before.filters.value(steps.at(same).filter) == after.filters.value(steps.at(same).filter))
        ++same;

    const QList<Readback> &fresh = next.rendering.readbacks;
    output.readbacks.removeIf([&](const Readback &old) {
        return old.step >= same || std::ranges::count(fresh, old.step, &Readback::step) > 0;
    });
    output.readbacks += fresh;

    const bool printerChanged = std::any_of(steps.begin() + same, steps.end(), [&](const Step &step) {
        return step.enabled && !before.filters.value(step.filter)->builtIn;
    });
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
