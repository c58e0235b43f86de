#include "core/recipe/layerjson.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/members.h"

namespace pixkiln {
namespace {

void members(PictureSource &source, auto &&visit)
{
    visit("picture", source.file);
}

void members(TextSource &source, auto &&visit)
{
    visit("text", source.text);
    visit("font", source.font);
    visit("size", source.size, 0.001, 2);
    visit("color", source.color);
    visit("align", source.align, QStringList{"left", "center", "right"});
    visit("bold", source.bold);
    visit("italic", source.italic);
    visit("outline", source.outline, 0, 0.5);
    visit("outlineColor", source.outlineColor);
    visit("shadow", source.shadow, 0, 1);
    visit("background", source.background);
}

void members(ShapeSource &source, auto &&visit)
{
    visit("shape", source.kind, shapeNames());
    visit("points", source.points);
    visit("color", source.color);
    visit("thickness", source.thickness, 0.0001, 0.2);
    visit("fill", source.fill);
    visit("label", source.label);
}

void members(Layer &layer, auto &&visit)
{
    visit("center", layer.center);
    visit("width", layer.width, 0, farthestPlace);
    visit("angle", layer.angle, -720, 720);
    visit("anchor", layer.anchor);
}

void checkShape(const JsonReader &step, const ShapeSource &shape)
{
    using Kind = ShapeSource::Kind;
    const qsizetype wanted = shape.kind == Kind::Marker ? 1
                             : shape.kind == Kind::Pen  ? std::max<qsizetype>(shape.points.size(), 1)
                                                        : 2;
    if (shape.points.size() != wanted)
        step["source"].complain(
            Text::tr("this shape has %1 \"points\", and needs %2").arg(shape.points.size()).arg(wanted));
    for (const QString &key : layerKeys().mid(1)) {
        if (step[key].exists())
            step[key].complain(Text::tr("a shape is placed by its \"points\", and has no \"%1\"").arg(key));
    }
}

} // namespace

const QStringList &layerKeys()
{
    static const QStringList keys{"source", "center", "width", "angle", "anchor"};
    return keys;
}

const QStringList &shapeNames()
{
    static const QStringList names{"arrow", "line", "box", "ellipse", "pen", "marker", "cover"};
    return names;
}

Layer readLayer(const JsonReader &step)
{
    const JsonReader json = step["source"];
    Layer layer;
    if (json["text"].exists())
        layer.source = TextSource();
    else if (json["shape"].exists())
        layer.source = ShapeSource();
    else if (json["picture"].string().isEmpty())
        json.complain(Text::tr("a source needs a \"picture\", a \"text\" or a \"shape\""));
    MemberReader ofSource{json};
    std::visit([&](auto &source) { members(source, ofSource); }, layer.source);
    json.allowOnly(ofSource.keys);
    members(layer, MemberReader{step});

    if (const auto *shape = std::get_if<ShapeSource>(&layer.source))
        checkShape(step, *shape);
    for (const char *key : {"text", "label"}) {
        if (json[key].string().size() > limits::textLength)
            json[key].complain(Text::tr("a text holds at most %1 characters").arg(limits::textLength),
                               Error::Kind::Limit);
    }
    return layer;
}

QJsonObject toJson(Layer layer)
{
    MemberWriter whole, ofSource;
    std::visit([&](auto &source) { members(source, ofSource); }, layer.source);
    if (!std::holds_alternative<ShapeSource>(layer.source))
        members(layer, whole);
    whole.json["source"] = ofSource.json;
    return whole.json;
}

} // namespace pixkiln
