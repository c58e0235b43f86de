#include "core/recipe/layer.h"

#include <QtMath>

namespace pixkiln {

Matrix3 Layer::placement(QSizeF size, QSizeF under) const
{
    const double factor = width > 0 ? width * under.width() / size.width() : 1;
    const double c = factor * std::cos(qDegreesToRadians(angle)), s = factor * std::sin(qDegreesToRadians(angle));
    return Matrix3{{c, -s, center.x() * under.width(), s, c, center.y() * under.height(), 0, 0, 1}}
           * Matrix3{{1, 0, -anchor.x() * size.width(), 0, 1, -anchor.y() * size.height(), 0, 0, 1}};
}

} // namespace pixkiln
