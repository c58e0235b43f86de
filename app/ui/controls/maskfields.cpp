#include "ui/controls/maskfields.h"

#include "core/base/text.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"

#include <QJsonArray>

namespace pixkiln {

namespace {

using Type = Parameter::Type;

template <typename Form, typename Member, typename ToJson, typename FromJson>
MaskField field(const char *id, Parameter parameter, Member Form::*member, ToJson toValue, FromJson fromValue)
{
    parameter.id = QLatin1String(id);
    parameter.defaultValue = toValue(Form().*member);
    return {std::move(parameter), [=](const MaskShape &shape) { return toValue(std::get<Form>(shape.form).*member); },
            [=](MaskShape &shape, const QJsonValue &value) { std::get<Form>(shape.form).*member = fromValue(value); }};
}

template <typename Form>
MaskField percent(const char *id, const QString &label, double Form::*member, double most = 100)
{
    Parameter parameter = percentParameter(label, 0, most);
    parameter.softMax = 100;
    return field(
        id, parameter, member, [](double number) { return QJsonValue(roundedTo(number * 100, 4)); },
        [](const QJsonValue &value) { return roundedTo(value.toDouble() / 100, 6); });
}

template <typename Form>
MaskField point(const char *id, const QString &label, QPointF Form::*member)
{
    return field(
        id, {.type = Type::Point, .label = label}, member,
        [](QPointF place) {
            return QJsonValue(QJsonArray{place.x(), place.y()});
        },
        toPoint);
}

QList<MaskField> fields(const GradientMask &)
{
    return {point("from", Text::tr("Full at"), &GradientMask::from),
            point("to", Text::tr("None at"), &GradientMask::to)};
}

QList<MaskField> fields(const EllipseMask &)
{
    const Parameter angle{
        .type = Type::Angle, .label = Text::tr("Angle"), .min = -720, .max = 720, .softMin = -180, .softMax = 180};
    return {percent("softness", Text::tr("Softness"), &EllipseMask::softness),
            percent("radiusX", Text::tr("Radius across"), &EllipseMask::radiusX, 10'000),
            percent("radiusY", Text::tr("Radius down"), &EllipseMask::radiusY, 10'000),
            field(
                "angle", angle, &EllipseMask::angle, [](double degrees) { return QJsonValue(degrees); },
                [](const QJsonValue &value) { return value.toDouble(); }),
            point("center", Text::tr("Center"), &EllipseMask::center)};
}

QList<MaskField> fields(const LuminanceMask &)
{
    // Moving either end past the other moves that one too.
    MaskField low = percent("low", Text::tr("Darkest"), &LuminanceMask::low);
    MaskField high = percent("high", Text::tr("Brightest"), &LuminanceMask::high);
    low.write = [write = low.write](MaskShape &shape, const QJsonValue &value) {
        write(shape, value);
        auto &range = std::get<LuminanceMask>(shape.form);
        range.high = std::max(range.low, range.high);
    };
    high.write = [write = high.write](MaskShape &shape, const QJsonValue &value) {
        write(shape, value);
        auto &range = std::get<LuminanceMask>(shape.form);
        range.low = std::min(range.low, range.high);
    };
    return {low, high, percent("softness", Text::tr("Softness"), &LuminanceMask::softness)};
}

QList<MaskField> fields(const ColorMask &)
{
    return {field(
                "color", {.type = Type::Color, .label = Text::tr("Color")}, &ColorMask::color,
                [](const Color &color) { return QJsonValue(color.toText()); }, toColor),
            percent("tolerance", Text::tr("Tolerance"), &ColorMask::tolerance),
            percent("softness", Text::tr("Softness"), &ColorMask::softness)};
}

/// The others are drawn on the canvas alone.
QList<MaskField> fields(const auto &)
{
    return {};
}

QList<MaskField> fields(const PictureMask &)
{
    return {field(
        "file", {.type = Type::Image, .label = Text::tr("White where the step applies")}, &PictureMask::file,
        [](const QString &path) { return QJsonValue(path); },
        [](const QJsonValue &value) { return value.toString(); })};
}

} // namespace

QList<MaskField> fieldsOf(const MaskShape &shape)
{
    return std::visit([](const auto &form) { return fields(form); }, shape.form);
}

QString nameOf(const MaskShape &shape)
{
    const std::array names{Text::tr("Gradient"),    Text::tr("Ellipse"), Text::tr("Brightness range"),
                           Text::tr("Color range"), Text::tr("Brush"),   Text::tr("Picture"),
                           Text::tr("Rectangle"),   Text::tr("Lasso"),   Text::tr("Object"),
                           Text::tr("Sky")};
    static_assert(std::tuple_size_v<decltype(names)> == std::variant_size_v<decltype(shape.form)>);
    return names[shape.form.index()];
}

} // namespace pixkiln
