#include "core/request/requestgeometry.h"

#include "core/base/text.h"

namespace pixkiln {

Result<Geometry> geometryOf(const RenderRequest &request, bool keepNeutral)
{
    PK_TRY(geometry, keepNeutral ? geometryWithNeutralSteps(request.recipe, request.filters, request.source.size(),
                                                            request.assets)
                                 : geometryOf(request.recipe, request.filters, request.source.size(), request.assets));
    const Inspection &inspection = request.inspection;
    if (inspection.pass < 0 || inspection.step < 0 || inspection.step >= geometry.steps.size())
        return geometry;

    geometry.steps.resize(inspection.step + 1);
    StepGeometry &shape = geometry.steps.last();
    const FilterPtr filter = request.filters.value(request.recipe.steps[inspection.step].filter);
    while (!shape.passes.isEmpty() && shape.passes.last().pass - filter->passes.constData() != inspection.pass)
        shape.passes.removeLast();
    if (shape.passes.isEmpty())
        return fail(Error::Kind::Invalid,
                    Text::tr("pass %1 does not run with these settings").arg(inspection.pass + 1));
    geometry.size = shape.size = shape.passes.last().size;
    geometry.toSource = shape.toSource = shape.inputToSource * shape.passes.last().toStepInput;
    return geometry;
}

} // namespace pixkiln
