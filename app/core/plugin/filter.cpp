#include "core/plugin/filter.h"

#include <algorithm>

namespace pixkiln {

const QStringList &channelOrderNames()
{
    static const QStringList names{"usual", "rgba", "bgra"};
    return names;
}

const Parameter *Filter::parameter(const QString &parameterId) const
{
    const auto found = std::ranges::find_if(
        parameters, [&](const Parameter &one) { return one.id == parameterId || one.formerIds.contains(parameterId); });
    return found == parameters.end() ? nullptr : &*found;
}

const Parameter *Filter::spots() const
{
    const auto found = std::ranges::find(parameters, Parameter::Type::Spots, &Parameter::type);
    return found == parameters.end() ? nullptr : &*found;
}

QStringList Filter::parameterIds() const
{
    QStringList ids;
    for (const Parameter &entry : parameters)
        ids << entry.id;
    return ids;
}

bool Filter::changesGeometry() const
{
    // A resampled copy that only serves as input to a later pass does not count as a change of geometry.
    const Pass &last = passes.last();
    return (passes.size() == 1 && last.block.makes(BlockSignature::Output::Resized))
           || std::ranges::any_of(passes, [&](const Pass &pass) {
                  return pass.kind == Pass::Kind::Transform && (&pass == &last || pass.output.isEmpty());
              });
}

bool Filter::hasKernel() const
{
    return std::ranges::count(passes, Pass::Kind::Kernel, &Pass::kind) > 0;
}

FilterPtr filterFor(Filter::Role role, const Filters &filters)
{
    const auto found =
        std::ranges::find_if(filters, [&](const FilterPtr &filter) { return filter->role == role && filter->builtIn; });
    return found == filters.end() ? nullptr : *found;
}

QString withoutSubscript(const QString &pictureName)
{
    return pictureName.section('[', 0, 0);
}

} // namespace pixkiln
