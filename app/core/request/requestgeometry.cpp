#include "core/request/requestgeometry.h"

#include "core/base/text.h"
#include "core/recipe/startingsteps.h"
#include "core/recipe/steptree.h"

namespace pixkiln {

Result<Geometry> geometryOf(const RenderRequest &request)
{
    const Inspection &inspection = request.inspection;
    const Capture &capture = request.source.capture();
    const Recipe recipe = withStartingSteps(request.recipe, request.filters, capture, request.lastStartingStep);
    const Step *inspected = inspection.pass < 0 ? nullptr : findStep(recipe, inspection.step);
    PK_TRY(geometry, geometryOf(inspected ? outputOf(recipe, request.filters, inspection.step) : recipe,
                                request.filters, request.source.size(), request.assets, request.tuning.runNeutral,
                                captureValues(capture, request.headroom)));
    if (!inspected)
        return geometry;

    StepGeometry &shape = geometry.steps[inspection.step];
    if (inspection.pass >= shape.passes.size())
        return fail(Error::Kind::Invalid,
                    Text::tr("pass %1 does not run with these settings").arg(inspection.pass + 1));
    shape.passes.resize(inspection.pass + 1);
    geometry.size = shape.size = shape.passes.last().size;
    geometry.toSource = shape.toSource = shape.inputToSource * shape.passes.last().toStepInput;
    return geometry;
}

} // namespace pixkiln
