#include "ui/controls/layereditor.h"

#include "core/base/text.h"
#include "core/recipe/layerjson.h"
#include "editor/document/document.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QJsonArray>
#include <QPushButton>

namespace pixkiln {

namespace {

using Type = Parameter::Type;

Parameter percent(const char *id, const QString &label, double usual, double least, double softMost, double most)
{
    Parameter parameter = percentParameter(label, usual, most);
    parameter.id = id;
    parameter.min = parameter.softMin = least;
    parameter.softMax = softMost;
    return parameter;
}

Parameter plain(const char *id, Type type, const QString &label, const QJsonValue &usual,
                const QList<Parameter::Choice> &choices = {})
{
    return {.id = id, .type = type, .label = label, .defaultValue = usual, .choices = choices};
}

QList<Parameter> placing()
{
    return {{.id = "angle",
             .type = Type::Angle,
             .label = Text::tr("Angle"),
             .unit = "°",
             .defaultValue = 0,
             .min = -720,
             .max = 720,
             .softMin = -180,
             .softMax = 180},
            plain("center", Type::Point, Text::tr("Center"), QJsonArray{0.5, 0.5})};
}

QList<Parameter> parametersOf(const PictureSource &)
{
    return QList{plain("picture", Type::Image, Text::tr("Picture"), ""),
                 percent("width", Text::tr("Width"), 50, 0, 100, 10'000)}
           + placing();
}

QList<Parameter> parametersOf(const TextSource &text)
{
    QList<Parameter::Choice> fonts{{"", Text::tr("The system’s")}};
    if (!text.font.isEmpty() && !QFontDatabase::families().contains(text.font))
        fonts << Parameter::Choice{text.font, Text::tr("%1 (not installed)").arg(text.font)};
    for (const QString &family : QFontDatabase::families())
        fonts << Parameter::Choice{family, family};
    return QList{plain("font", Type::Choice, Text::tr("Font"), "", fonts),
                 percent("size", Text::tr("Size"), 5, 0.1, 25, 200),
                 plain("color", Type::Color, Text::tr("Color"), "#ffffff"),
                 plain("align", Type::Choice, Text::tr("Align"), "center",
                       {{"left", Text::tr("Left")}, {"center", Text::tr("Center")}, {"right", Text::tr("Right")}}),
                 plain("bold", Type::Bool, Text::tr("Bold"), false),
                 plain("italic", Type::Bool, Text::tr("Italic"), false),
                 percent("shadow", Text::tr("Shadow"), 0, 0, 100, 100),
                 percent("outline", Text::tr("Outline"), 0, 0, 15, 50),
                 plain("outlineColor", Type::Color, Text::tr("Outline color"), "#000000"),
                 plain("background", Type::Color, Text::tr("Background"), "#00000000")}
           + placing();
}

QList<Parameter> parametersOf(const ShapeSource &shape)
{
    using Kind = ShapeSource::Kind;
    QList parameters{plain("color", Type::Color, Text::tr("Color"), ShapeSource().color.toText())};
    if (shape.kind != Kind::Cover)
        parameters << percent("thickness", shape.kind == Kind::Marker ? Text::tr("Size") : Text::tr("Thickness"), 0.8,
                              0.01, 3, 20);
    if (shape.kind == Kind::Box || shape.kind == Kind::Ellipse)
        parameters << plain("fill", Type::Color, Text::tr("Fill"), "#00000000");
    return parameters;
}

bool isPercent(const Control &control)
{
    return control.parameter().unit == u"%";
}

} // namespace

LayerEditor::LayerEditor(Canvas *canvas, StepId step, const QString &name)
    : m_document(canvas->document()), m_step(std::move(step))
{
    named(this, name, tr("Layer"));
    QBoxLayout *rows = column(this, {}, 7);
    const Layer shown = layer();
    if (std::holds_alternative<TextSource>(shown.source)) {
        auto *edit = named(new QPushButton(lineIcon(QStringLiteral("text")), tr("Edit the text")), name + ".edit",
                           tr("Edit the text"));
        connect(edit, &QPushButton::clicked, canvas->tools(), &CanvasTools::editContent);
        rows->addWidget(edit);
    }
    for (const Parameter &parameter :
         std::visit([](const auto &source) { return parametersOf(source); }, shown.source)) {
        Control *control = makeControl(parameter, name + u'.' + parameter.id, canvas);
        m_controls << control;
        rows->addWidget(control);
        connect(control, &Control::edited, this, [this, control](const QJsonValue &value) { change(*control, value); });
        connect(control, &Control::finished, m_document, &Document::endGesture);
    }
}

Layer LayerEditor::layer() const
{
    return m_document->step(m_step).layer.value_or(Layer());
}

void LayerEditor::refresh()
{
    const QJsonObject json = toJson(layer());
    for (Control *control : std::as_const(m_controls)) {
        const QString &key = control->parameter().id;
        const QJsonValue value = json.contains(key) ? json[key] : json["source"][key];
        control->setValue(isPercent(*control) ? roundedTo(value.toDouble() * 100, 4) : value);
    }
}

void LayerEditor::change(const Control &control, const QJsonValue &value)
{
    if (!m_document->hasStep(m_step))
        return;
    QJsonObject json = toJson(layer()), source = json["source"].toObject();
    const QString &key = control.parameter().id;
    (json.contains(key) ? json : source)[key] = isPercent(control) ? roundedTo(value.toDouble() / 100, 6) : value;
    json["source"] = source;
    const JsonReader reader = JsonReader::of(json);
    Step step = m_document->step(m_step);
    step.layer = readLayer(reader);
    // A layer cannot be without its picture.
    if (!reader.status())
        return refresh();
    m_document->setStep(std::move(step), tr("%1: %2").arg(m_document->stepName(m_step), control.parameter().label),
                        control.objectName());
}

} // namespace pixkiln
