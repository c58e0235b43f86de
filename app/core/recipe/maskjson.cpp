#include "core/recipe/maskjson.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/members.h"

#include <QJsonArray>

namespace pixkiln {
namespace {

using Form = decltype(MaskShape::form);

const QStringList formNames{"gradient", "ellipse",   "luminance", "color",  "brush",
                            "picture",  "rectangle", "polygon",   "object", "sky"};
const QStringList combineNames{"add", "subtract", "intersect"};

void members(GradientMask &mask, auto &&visit)
{
    visit("from", mask.from);
    visit("to", mask.to);
}

void members(EllipseMask &mask, auto &&visit)
{
    visit("center", mask.center);
    visit("radiusX", mask.radiusX, 0, farthestPlace);
    visit("radiusY", mask.radiusY, 0, farthestPlace);
    visit("angle", mask.angle, -720, 720);
    visit("softness", mask.softness, 0, 1);
}

void members(LuminanceMask &mask, auto &&visit)
{
    visit("low", mask.low, 0, 1);
    visit("high", mask.high, 0, 1);
    visit("softness", mask.softness, 0, 1);
}

void members(ColorMask &mask, auto &&visit)
{
    visit("color", mask.color);
    visit("tolerance", mask.tolerance, 0, 1);
    visit("softness", mask.softness, 0, 1);
}

void members(BrushStroke &stroke, auto &&visit)
{
    visit("points", stroke.points);
    visit("radius", stroke.radius, 0, farthestPlace);
    visit("softness", stroke.softness, 0, 1);
    visit("erase", stroke.erase);
    visit("flow", stroke.flow, 0, 1);
    visit("pressures", stroke.pressures, 0, 1);
    visit("color", stroke.color);
}

void members(BrushMask &mask, auto &&visit)
{
    visit("strokes", mask.strokes);
}

void members(PictureMask &mask, auto &&visit)
{
    visit("file", mask.file);
}

void members(RectangleMask &mask, auto &&visit)
{
    visit("box", mask.box);
}

void members(PolygonMask &mask, auto &&visit)
{
    visit("points", mask.points);
}

void members(ObjectMask &mask, auto &&visit)
{
    visit("box", mask.box);
    visit("strokes", mask.strokes);
}

void members(SkyMask &, auto &&) {}

/// The members that a mask of one shape may have too, beside those of the shape.
void members(Mask &mask, auto &&visit)
{
    visit("feather", mask.feather, 0, 1);
    visit("grow", mask.grow, -0.25, 0.25);
    visit("refine", mask.refine, 0, 0.25);
    visit("isolate", mask.isolate);
    visit("followsWarps", mask.followsWarps);
}

/// Removes those of `keys` that have the values of a new `Struct`, since few masks use them.
template <typename Struct>
QJsonObject withoutUsual(QJsonObject json, const QStringList &keys)
{
    static const QJsonObject usual = [] {
        Struct fresh;
        MemberWriter writer;
        members(fresh, writer);
        return writer.json;
    }();
    for (const QString &key : keys) {
        if (json.value(key) == usual.value(key))
            json.remove(key);
    }
    return json;
}

struct Reader : MemberReader {
    using MemberReader::operator();
    void operator()(const char *key, QList<BrushStroke> &strokes)
    {
        qsizetype points = 0;
        for (const JsonReader &entry : at(key).items(limits::brushPoints)) {
            MemberReader reader{entry};
            members(strokes.emplace_back(), reader);
            entry.allowOnly(reader.keys);
            if (!strokes.last().pressures.isEmpty() && strokes.last().pressures.size() != strokes.last().points.size())
                entry.complain(Text::tr("a stroke has a pressure for each point, or none"));
            points += strokes.last().points.size();
            if (points > limits::brushPoints)
                entry.complain(Text::tr("a brush holds at most %1 points").arg(limits::brushPoints),
                               Error::Kind::Limit);
        }
    }
};

struct Writer : MemberWriter {
    using MemberWriter::operator();
    void operator()(const char *key, const QList<BrushStroke> &strokes)
    {
        QJsonArray array;
        for (BrushStroke stroke : strokes) {
            MemberWriter writer;
            members(stroke, writer);
            array << withoutUsual<BrushStroke>(writer.json, {"flow"});
        }
        json[key] = array;
    }
};

/// `otherKeys` may be in `json` too.
MaskShape readShape(const JsonReader &json, const QStringList &otherKeys = {})
{
    static const Form forms[] = {GradientMask(), EllipseMask(),   LuminanceMask(), ColorMask(),  BrushMask(),
                                 PictureMask(),  RectangleMask(), PolygonMask(),   ObjectMask(), SkyMask()};
    MaskShape shape{forms[json["type"].oneOf(formNames, 0)],
                    json["combine"].oneOf(combineNames, MaskShape::Combine::Add), json["invert"].boolean(false)};
    Reader reader{{json, QStringList{"type", "combine", "invert"} + otherKeys}};
    json.required("type");
    std::visit([&](auto &form) { members(form, reader); }, shape.form);
    json.allowOnly(reader.keys);
    return shape;
}

} // namespace

Mask readMask(const JsonReader &json)
{
    Mask mask;
    MemberReader reader{json};
    members(mask, reader);
    if (json["type"].exists()) {
        mask.shapes << readShape(json, reader.keys);
        return mask;
    }
    json.allowOnly(reader.keys + QStringList{"shapes", "invert"});
    mask.invert = json["invert"].boolean(false);
    for (const JsonReader &shape : json["shapes"].items(limits::maskShapes))
        mask.shapes << readShape(shape);
    return mask;
}

QJsonObject toJson(const Mask &mask)
{
    QJsonArray shapes;
    for (MaskShape shape : mask.shapes) {
        Writer writer{
            {{{"type", typeNameOf(shape)}, {"combine", combineNames[int(shape.combine)]}, {"invert", shape.invert}}}};
        std::visit([&](auto &form) { members(form, writer); }, shape.form);
        shapes << writer.json;
    }
    MemberWriter writer{{{"shapes", shapes}, {"invert", mask.invert}}};
    Mask whole = mask;
    members(whole, writer);
    return withoutUsual<Mask>(writer.json, {"grow", "refine", "isolate", "followsWarps"});
}

QString typeNameOf(const MaskShape &shape)
{
    return formNames[qsizetype(shape.form.index())];
}

} // namespace pixkiln
