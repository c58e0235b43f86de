#include "core/recipe/maskjson.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/parameter.h"

#include <QJsonArray>

namespace pixkiln {
namespace {

using Form = decltype(MaskShape::form);

const QStringList formNames{"gradient", "ellipse", "luminance", "color", "brush", "picture"};
const QStringList combineNames{"add", "subtract", "intersect"};

constexpr double farthest = 100;

// Each kind of shape lists its members once, for both the Reader and the Writer. A call passes the key, the member and,
// for a number, its range.

void members(GradientMask &mask, auto &&visit)
{
    visit("from", mask.from);
    visit("to", mask.to);
}

void members(EllipseMask &mask, auto &&visit)
{
    visit("center", mask.center);
    visit("radiusX", mask.radiusX, 0, farthest);
    visit("radiusY", mask.radiusY, 0, farthest);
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
    visit("radius", stroke.radius, 0, farthest);
    visit("softness", stroke.softness, 0, 1);
    visit("erase", stroke.erase);
}

void members(BrushMask &mask, auto &&visit)
{
    visit("strokes", mask.strokes);
}

void members(PictureMask &mask, auto &&visit)
{
    visit("file", mask.file);
}

QPointF readPoint(const JsonReader &json, QPointF fallback)
{
    if (!json.exists())
        return fallback;
    if (json.value().toArray().size() != 2) {
        json.complain(Text::tr("%1 is not a point, [x, y]").arg(jsonExcerpt(json.value())));
        return fallback;
    }
    const QList<JsonReader> parts = json.items(2);
    return {parts[0].number(0, -farthest, farthest), parts[1].number(0, -farthest, farthest)};
}

struct Reader {
    const JsonReader &json;
    QStringList keys;

    JsonReader at(const char *key)
    {
        keys << key;
        return json[key];
    }
    void operator()(const char *key, double &value, double min, double max) { value = at(key).number(value, min, max); }
    void operator()(const char *key, bool &value) { value = at(key).boolean(value); }
    void operator()(const char *key, QString &value) { value = at(key).string(); }
    void operator()(const char *key, QPointF &value) { value = readPoint(at(key), value); }
    void operator()(const char *key, Color &value)
    {
        const JsonReader entry = at(key);
        if (const auto color = checkValue({.type = Parameter::Type::Color}, entry.string(value.toText())))
            value = toColor(*color);
        else
            entry.complain(color.error().message);
    }
    void operator()(const char *key, QList<QPointF> &points)
    {
        for (const JsonReader &point : at(key).items(limits::brushPoints))
            points << readPoint(point, {});
    }
    void operator()(const char *key, QList<BrushStroke> &strokes)
    {
        qsizetype points = 0;
        for (const JsonReader &entry : at(key).items(limits::brushPoints)) {
            Reader reader{entry};
            members(strokes.emplace_back(), reader);
            entry.allowOnly(reader.keys);
            if ((points += strokes.last().points.size()) > limits::brushPoints)
                entry.complain(Text::tr("a brush holds at most %1 points").arg(limits::brushPoints),
                               Error::Kind::Limit);
        }
    }
};

struct Writer {
    QJsonObject json;

    void operator()(const char *key, double value, double, double) { json[key] = value; }
    void operator()(const char *key, bool value) { json[key] = value; }
    void operator()(const char *key, const QString &value) { json[key] = value; }
    void operator()(const char *key, QPointF value) { json[key] = QJsonArray{value.x(), value.y()}; }
    void operator()(const char *key, const Color &value) { json[key] = value.toText(); }
    void operator()(const char *key, const QList<QPointF> &points)
    {
        QJsonArray array;
        for (const QPointF point : points)
            array << QJsonArray{point.x(), point.y()};
        json[key] = array;
    }
    void operator()(const char *key, const QList<BrushStroke> &strokes)
    {
        QJsonArray array;
        for (BrushStroke stroke : strokes) {
            Writer writer;
            members(stroke, writer);
            array << writer.json;
        }
        json[key] = array;
    }
};

MaskShape readShape(const JsonReader &json)
{
    static const Form forms[] = {GradientMask(), EllipseMask(), LuminanceMask(),
                                 ColorMask(),    BrushMask(),   PictureMask()};
    MaskShape shape{forms[json["type"].oneOf(formNames, 0)],
                    json["combine"].oneOf(combineNames, MaskShape::Combine::Add), json["invert"].boolean(false)};
    Reader reader{json, {"type", "combine", "invert"}};
    json.required("type");
    std::visit([&](auto &form) { members(form, reader); }, shape.form);
    json.allowOnly(reader.keys);
    return shape;
}

} // namespace

Mask readMask(const JsonReader &json)
{
    if (json["type"].exists())
        return {{readShape(json)}};
    json.allowOnly({"shapes", "feather", "invert"});
    Mask mask{{}, json["feather"].number(0, 0, 1), json["invert"].boolean(false)};
    for (const JsonReader &shape : json["shapes"].items(limits::maskShapes))
        mask.shapes << readShape(shape);
    return mask;
}

QJsonObject toJson(const Mask &mask)
{
    QJsonArray shapes;
    for (MaskShape shape : mask.shapes) {
        Writer writer{{{"type", formNames[qsizetype(shape.form.index())]},
                       {"combine", combineNames[int(shape.combine)]},
                       {"invert", shape.invert}}};
        std::visit([&](auto &form) { members(form, writer); }, shape.form);
        shapes << writer.json;
    }
    return {{"shapes", shapes}, {"feather", mask.feather}, {"invert", mask.invert}};
}

} // namespace pixkiln
