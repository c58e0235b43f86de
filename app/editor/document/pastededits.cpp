#include "editor/document/pastededits.h"

#include "core/base/text.h"

namespace pixkiln {

bool suitsOtherPictures(const Step &step, const Filters &filters)
{
    const FilterPtr filter = filters.value(step.filter);
    return filter && step.enabled && !filter->changesGeometry() && step.mask.isEmpty();
}

PastedEdits::PastedEdits(QList<Target> targets, Apply apply) : m_targets(std::move(targets)), m_apply(std::move(apply))
{
    setText(m_targets.size() == 1 ? Text::tr("Paste edits")
                                  : Text::tr("Paste edits onto %1 pictures").arg(m_targets.size()));
}

std::unique_ptr<PastedEdits> PastedEdits::carriedOver() const
{
    QList<Target> targets = m_targets;
    targets.removeIf([](const Target &target) { return target.path.isEmpty(); });
    if (targets.isEmpty())
        return nullptr;
    auto copy = std::make_unique<PastedEdits>(std::move(targets), m_apply);
    copy->m_applied = true;
    return copy;
}

void PastedEdits::undo()
{
    m_applied = false;
    for (const Target &target : std::as_const(m_targets))
        m_apply(target.path, target.before);
}

void PastedEdits::redo()
{
    if (std::exchange(m_applied, true))
        return;
    for (const Target &target : std::as_const(m_targets))
        m_apply(target.path, target.after);
}

} // namespace pixkiln
