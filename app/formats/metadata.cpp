#include "formats/metadata.h"

#include "core/recipe/geometry.h"

namespace pixkiln {

Metadata afterEdit(Metadata metadata, const Geometry &geometry)
{
    if (!geometry.last)
        return metadata;
    const QSize sourceSize = metadata.sourceSize;
    const Matrix3 toSource = Matrix3::scaling(1. / sourceSize.width(), 1. / sourceSize.height()) * geometry.toSource
                             * Matrix3::scaling(geometry.size.width(), geometry.size.height());
    metadata.fromSource = geometry.isWarped ? std::nullopt : toSource.inverted();
    return metadata;
}

} // namespace pixkiln
