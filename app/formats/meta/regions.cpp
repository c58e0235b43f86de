#include "formats/meta/regions.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

// Places are in fractions of a picture's sides here. Regions refer to the picture as it is stored, before it is turned
// upright.

constexpr QStringView mwgSpace = u"http://www.metadataworkinggroup.com/schemas/regions/",
                      microsoftSpace = u"http://ns.microsoft.com/photo/1.2/",
                      panoramaSpace = u"http://ns.google.com/photos/1.0/panorama/";
constexpr QRectF whole(0, 0, 1, 1);
constexpr double rounding = 1e-6;

Matrix3 turnUpright(int orientation)
{
    constexpr std::array<std::array<double, 6>, 8> turns{{{1, 0, 0, 0, 1, 0},
                                                          {-1, 0, 1, 0, 1, 0},
                                                          {-1, 0, 1, 0, -1, 1},
                                                          {1, 0, 0, 0, -1, 1},
                                                          {0, 1, 0, 1, 0, 0},
                                                          {0, -1, 1, 1, 0, 0},
                                                          {0, -1, 1, -1, 0, 1},
                                                          {0, 1, 0, -1, 0, 1}}};
    Matrix3 matrix;
    std::ranges::copy(turns[std::clamp(orientation, 1, 8) - 1], matrix.m.begin());
    return matrix;
}

bool isNear(double a, double b)
{
    return std::abs(a - b) < rounding;
}

double numberIn(XmpNode &parent, QStringView name, double otherwise = 0)
{
    const XmpNode *field = parent.find(name);
    return field ? field->value.toDouble() : otherwise;
}

void setIfPresent(XmpNode &parent, QStringView name, double value)
{
    if (XmpNode *field = parent.find(name))
        field->value = QString::number(value, 'g', 7);
}

/// The visible part of a region's new place; nothing if its center is no longer in the picture.
std::optional<QRectF> moved(const QRectF &region, const Matrix3 &matrix)
{
    const std::optional<QRectF> bounds = matrix.mapBounds(region);
    if (!bounds || !whole.contains(matrix.map(region.center())))
        return {};
    return bounds->isEmpty() ? *bounds : *bounds & whole;
}

/// The Metadata Working Group's regions have a center and, unless they are points, a size.
bool followMwgRegion(XmpNode &region, const Matrix3 &matrix)
{
    XmpNode *area = region.find(u"Area");
    if (!area)
        return true;
    QRectF place(0, 0, numberIn(*area, u"w"), numberIn(*area, u"h"));
    place.moveCenter({numberIn(*area, u"x"), numberIn(*area, u"y")});
    const std::optional<QRectF> now = moved(place, matrix);
    if (!now)
        return false;
    setIfPresent(*area, u"x", now->center().x());
    setIfPresent(*area, u"y", now->center().y());
    setIfPresent(*area, u"w", now->width());
    setIfPresent(*area, u"h", now->height());
    // The tilt of a face and the diameter of a circle would be wrong.
    region.keepIf([](const XmpNode &field) { return field.name() != u"Rotation" && field.name() != u"d"; });
    return true;
}

/// Microsoft's have one text: "left, top, width, height".
bool followMicrosoftRegion(XmpNode &region, const Matrix3 &matrix)
{
    XmpNode *rectangle = region.find(u"Rectangle");
    if (!rectangle)
        return true;
    const auto number = [&](int index) { return rectangle->value.section(',', index, index).toDouble(); };
    const std::optional<QRectF> now = moved({number(0), number(1), number(2), number(3)}, matrix);
    if (now)
        rectangle->value = QString("%1, %2, %3, %4").arg(now->x()).arg(now->y()).arg(now->width()).arg(now->height());
    return now.has_value();
}

/// Whether any region is left.
bool followRegions(XmpNode &regions, const Matrix3 &matrix, bool (*follow)(XmpNode &, const Matrix3 &))
{
    regions.keepIf([&](XmpNode &node) { return node.name() != u"li" || follow(node, matrix); });
    return regions.find(u"li");
}

/// A panorama stays one if it is only cropped and scaled. Its fields give the size of the whole sphere, and the part of
/// it that the picture covers, all in the picture's pixels.
bool followPanorama(XmpNode &xmp, const Metadata &source, QSize size)
{
    const std::optional<Matrix3> toSource = source.fromSource ? source.fromSource->inverted() : std::nullopt;
    if (!toSource)
        return false;
    const std::array<double, 9> &m = toSource->m;
    const QRectF part(m[2], m[5], m[0], m[4]);
    if (!isNear(std::abs(m[1]) + std::abs(m[3]) + std::abs(m[6]) + std::abs(m[7]), 0) || !part.isValid()
        || !whole.adjusted(-rounding, -rounding, rounding, rounding).contains(part))
        return false;

    const auto follow = [&](const QString &side, const QString &edge, double start, double share, int before, int now) {
        const QString covered = "CroppedAreaImage" + side + "Pixels", full = "FullPano" + side + "Pixels",
                      offset = "CroppedArea" + edge + "Pixels";
        const double old = std::max(numberIn(xmp, covered, before), 1.), scale = now / (share * old);
        setIfPresent(xmp, full, std::round(numberIn(xmp, full) * scale));
        setIfPresent(xmp, offset, std::round((numberIn(xmp, offset) + start * old) * scale));
        setIfPresent(xmp, covered, now);
        // Without these fields, a viewer takes the picture for the whole sphere.
        return isNear(share, 1) || (xmp.find(full) && xmp.find(offset) && xmp.find(covered));
    };
    return follow("Width", "Left", part.x(), part.width(), source.sourceSize.width(), size.width())
           && follow("Height", "Top", part.y(), part.height(), source.sourceSize.height(), size.height());
}

bool isInPlace(const Metadata &source)
{
    return source.orientation == 1 && source.fromSource
           && std::ranges::equal(source.fromSource->m, Matrix3().m, isNear);
}

} // namespace

bool keepsPixelsInPlace(const Metadata &source, QSize size)
{
    return isInPlace(source) && size == source.sourceSize;
}

void followGeometry(XmpNode &xmp, const Metadata &source, QSize size, QStringList &notices)
{
    if (keepsPixelsInPlace(source, size))
        return;
    bool hasLostRegions = false, hasLostPanorama = false;
    const bool keepsPanorama = followPanorama(xmp, source, size);
    xmp.keepIf([&](XmpNode &node) {
        if (node.space == panoramaSpace) {
            hasLostPanorama |= !keepsPanorama;
            return keepsPanorama;
        }
        const bool isMwg = node.space == mwgSpace && node.name() == u"Regions";
        const bool isMicrosoft = node.space == microsoftSpace && node.name() == u"RegionInfo";
        const bool isOther =
            node.name() == u"ImageRegion" || (node.name() == u"Regions" && node.space.contains("acdsee"));
        if (!isMwg && !isMicrosoft && !isOther)
            return true;
        if (isOther || !source.fromSource) {
            hasLostRegions = true;
            return false;
        }
        if (XmpNode *dimensions = node.find(u"AppliedToDimensions")) {
            setIfPresent(*dimensions, u"w", size.width());
            setIfPresent(*dimensions, u"h", size.height());
        }
        return isInPlace(source)
               || followRegions(node, *source.fromSource * turnUpright(source.orientation),
                                isMwg ? followMwgRegion : followMicrosoftRegion);
    });
    if (hasLostRegions)
        notices << Text::tr("the marked regions, such as faces, cannot follow this edit, and were left out");
    if (hasLostPanorama)
        notices << Text::tr("after this edit it is no longer marked as a panorama");
}

} // namespace pixkiln
