// DCTL is C with a few macros, so it needs no compiler of its own. Its controls become parameters, and transform() gets
// them as further arguments. Every line keeps its number.

#include "core/base/text.h"
#include "source/shaders/shaderparts.h"
#include "source/sourcetext.h"

#include <QRegularExpression>

namespace pixkiln::shaders {
namespace {

/// Split at the commas that are not within braces.
QStringList argumentsOf(const QString &text)
{
    static const QRegularExpression argument(R"((?:\{[^}]*\}|[^,])+)");
    QStringList arguments;
    for (const QRegularExpressionMatch &match : argument.globalMatch(text))
        arguments << match.captured().trimmed();
    return arguments;
}

struct Control {
    QString declaration, value; ///< As an argument of transform().
    QString constants;          ///< To stand where the control was defined.
};

Control addControl(const QStringList &words, Translation &made)
{
    const QString name = words.value(0), kind = words.value(2);
    const QJsonObject label{{"label", words.value(1).remove(u'"')}};
    const auto number = [&](int index) {
        return index < words.size() ? std::optional(QString(words[index]).remove(u'f').toDouble()) : std::nullopt;
    };
    const double usual = number(3).value_or(0);
    if (kind == u"DCTLUI_SLIDER_FLOAT" || kind == u"DCTLUI_VALUE_BOX" || kind == u"DCTLUI_SLIDER_INT") {
        const QString type = kind.endsWith("INT") ? "int" : "float";
        const bool hasRange = kind != u"DCTLUI_VALUE_BOX";
        return {type + u' ' + name, made.addNumber(name, type, usual, hasRange ? number(4) : std::nullopt,
                                                   hasRange ? number(5) : std::nullopt, label)};
    }
    QJsonObject parameter = label;
    if (kind == u"DCTLUI_CHECK_BOX") {
        parameter["type"] = "bool";
        parameter["default"] = usual != 0 || words.value(3) == u"true";
        return {"int " + name, made.add(name, parameter)};
    }
    if (kind == u"DCTLUI_COLOR_PICKER") {
        parameter["type"] = "color";
        parameter["default"] = colorText({usual, number(4).value_or(0), number(5).value_or(0)});
        return {"Pixel " + name, made.add(name, parameter)};
    }
    if (kind != u"DCTLUI_COMBO_BOX" || words.size() < 5)
        throw Refusal{Text::tr("\"%1\" is no kind of control, or lacks its values").arg(kind), Error::Kind::Compile};
    const auto listed = [&](int index) {
        return argumentsOf(words.value(index).mid(1).section(u'}', 0, -2).remove(u'"'));
    };
    QList<int> values;
    QString constants;
    for (const QString &constant : listed(4))
        constants += QString("#define %1 %2\n").arg(constant).arg(values.size()), values << int(values.size());
    return {"int " + name, made.addChoice(name, values, listed(5), int(qBound(0., usual, 1e6)), label), constants};
}

/// Takes the definitions of controls out of `text`.
QList<Control> takeControls(QString &text, const QString &path, Translation &made)
{
    static const QRegularExpression definition(
        R"(^[ \t]*(DEFINE_UI_PARAMS|DEFINE_UI_TOOLTIP|DEFINE_LUT|DEFINE_CUBE_LUT)[ \t]*\((.*)\)[ \t;]*$)",
        QRegularExpression::MultilineOption);
    QList<Control> controls;
    for (const QRegularExpressionMatch &match : definition.globalMatch(withoutComments(text))) {
        const QStringList words = argumentsOf(match.captured(2));
        try {
            if (match.captured(1) == u"DEFINE_CUBE_LUT")
                throw Refusal{
                    Text::tr("DEFINE_CUBE_LUT is not supported; put the table in a file, and use DEFINE_LUT")};
            if (match.captured(1) == u"DEFINE_LUT")
                controls.append(
                    {"Lut " + words.value(0),
                     made.add(words.value(0), {{"type", "lut"}, {"default", words.value(1).remove(u'"')}})});
            else if (match.captured(1) == u"DEFINE_UI_PARAMS")
                controls << addControl(words, made);
        } catch (Refusal &refusal) {
            refusal.message.prepend(
                QString("%1:%2: ").arg(path).arg(text.left(match.capturedStart(1)).count(u'\n') + 1));
            throw;
        }
        text.replace(match.capturedStart(1), match.capturedEnd(2) + 1 - match.capturedStart(1),
                     QString(match.capturedEnd(2) + 1 - match.capturedStart(1), u' '));
    }
    return controls;
}

} // namespace

Translation translateDctl(const QString &path, const Files &files, const QString &folder)
{
    static const QRegularExpression signature(R"(\bfloat([34])\s+transform\s*\(([^)]*))"),
        lineDirective(R"(^[ \t]*#[ \t]*line\b.*)", QRegularExpression::MultilineOption);
    Translation made;
    // Authors add #line to make up for the lines that Resolve adds.
    QString text = files.value(path).remove(lineDirective);
    QList<Control> controls = takeControls(text, path, made);
    const QString code = withoutComments(text);
    const QRegularExpressionMatch entry = signature.match(code);
    if (!entry.hasMatch())
        throw Refusal{Text::tr("it has no function transform()")};
    if (code.contains("TIMELINE_FRAME_INDEX"))
        controls.append({"int TIMELINE_FRAME_INDEX", made.addNumber("frame", "int", 0, 0)});

    const bool hasTextures = entry.captured(2).contains("__TEXTURE__"), hasAlpha = entry.captured(1) == u"4";
    QString declarations, constants;
    QStringList arguments{"width", "height", "(int)(at.x * (width / at.width))", "(int)(at.y * (height / at.height))"};
    for (qsizetype channel = 0; channel < std::min<qsizetype>(entry.captured(2).count(u',') - 3, 4); ++channel)
        arguments << (hasTextures ? QString("dctl_texture(k.input, %1, width, height)").arg(channel)
                                  : QString("p.") + "rgba"[channel]);
    for (const Control &control : std::as_const(controls)) {
        declarations += ", " + control.declaration;
        arguments << control.value;
        constants += control.constants;
    }
    Files changed = files;
    changed[path] = text.insert(entry.capturedEnd(), declarations);
    const Result<QString> source = withIncludes(path, changed, folder);
    if (!source)
        throw Refusal{source.error().message.mid(folder.size() + 1), source.error().kind};
    const QStringList size = made.sizeOf("input");
    made.source =
        builtInText("shaders/dctl.cl") + constants + *source
        + QString(
              "\n#line %1 \"%2\"\nPixel dctl_pass(Pixel p, Place at, Params k) { const float width = %3, height = %4; "
              "const float%5 made = transform(%6); return rgba(made.x, made.y, made.z, %7); }\n")
              .arg(QString::number(code.left(entry.capturedStart()).count(u'\n') + 1), folder + u'/' + path, size[0],
                   size[1], entry.captured(1), arguments.join(", "), hasAlpha ? "made.w" : "p.a");
    made.passes << QJsonObject{
        {"kind", "point"},
        {"source", path},
        {"function", "dctl_pass"},
        {"pictures", hasTextures ? QJsonArray{"input"} : QJsonArray()},
        {"alpha", code.contains("DEFINE_DCTL_ALPHA_MODE_PREMULTIPLY") ? "premultiplied" : "straight"}};
    return made;
}

} // namespace pixkiln::shaders
