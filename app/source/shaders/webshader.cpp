// Shaders in the style of Shadertoy, and plain fragment shaders. The latter say nothing about their uniforms, so what
// each is for is told from its name and type.

#include "core/base/limits.h"
#include "core/base/text.h"
#include "source/shaders/fragmentshader.h"

#include <QRegularExpression>

namespace pixkiln::shaders {
namespace {

bool isCalled(const Variable &variable, const char *pattern)
{
    const QRegularExpression form(QString("^(?:u_?|i|v_?)?(?:%1)$").arg(pattern),
                                  QRegularExpression::CaseInsensitiveOption);
    return QString(variable.name).remove(u'_').contains(form);
}

Scalars channelsOf(const QString &read, const char *names)
{
    Scalars channels;
    for (const char name : QByteArray(names))
        channels << read + u'.' + name;
    return channels;
}

class Binder
{
public:
    Binder(const Module &module, const QString &text, bool isShadertoy, Translation &made)
        : m_module(module), m_isShadertoy(isShadertoy), m_made(made)
    {
        // The controls come in the order in which the text names them.
        QList<Variable> variables = module.variables;
        std::ranges::stable_sort(variables, {}, [&](const Variable &variable) {
            return text.indexOf(QRegularExpression("\\b" + variable.name + "\\b"));
        });
        const auto isTexture = [&](const Variable &variable) { return module.glslName(variable.type) == u"sampler2D"; };
        const auto first = std::ranges::find_if(variables, isTexture);
        m_photo = first == variables.end() ? QString() : first->name;
        if (isShadertoy && std::ranges::count(variables, "iChannel0", &Variable::name) > 0)
            m_photo = "iChannel0";
        for (const Variable &variable : std::as_const(variables)) {
            if (variable.role == Variable::Role::Uniform)
                values[variable.name] = isTexture(variable) ? Scalars{texture(variable)} : uniform(variable);
            else if (variable.role == Variable::Role::Input)
                values[variable.name] = varying(variable);
        }
        for (int channel = 0; values.contains("iChannelResolution") && channel < 4; ++channel)
            values["iChannelResolution"] +=
                m_sizes.value("iChannel" + QString::number(channel), {"width", "height"}) + Scalars{"1"};
    }

    QString input() const { return values.value(m_photo).value(0); }

    QHash<QString, Scalars> values;
    QStringList pictures;

private:
    QString texture(const Variable &variable)
    {
        if (m_isShadertoy && m_repeats == u"0")
            m_repeats = u'!'
                        + m_made.add("edges", {{"type", "choice"},
                                               {"choices", QJsonArray{"repeat", "clamp"}},
                                               {"default", "repeat"},
                                               {"tooltip", Text::tr("What lies beyond the picture.")}});
        const QString read = variable.name == m_photo ? "k.input" : m_made.add(variable.name, {{"type", "image"}});
        if (variable.name != m_photo)
            pictures << read.mid(2);
        return textureOf(read, m_sizes[variable.name] = m_made.sizeOf(read.mid(2)), m_repeats);
    }

    /// GPUImage's filters of 3 × 3 pixels get the places of their neighbors too.
    Scalars varying(const Variable &variable) const
    {
        const QString name = variable.name.toLower();
        if (name.contains("color") || name.contains("colour"))
            return {"1", "1", "1", "1"};
        if (m_module.type(variable.type).kind == Type::Kind::Array && name != u"gl_texcoord")
            throw Refusal{
                Text::tr("its input \"%1\" is an array that only its own vertex shader can fill").arg(variable.name)};
        return {name.contains("left")    ? "u - 1 / width"
                : name.contains("right") ? "u + 1 / width"
                                         : "u",
                name.contains("top")      ? "v - 1 / height"
                : name.contains("bottom") ? "v + 1 / height"
                                          : "v",
                "0", "1"};
    }

    /// What a host fills in by itself; nothing for the other uniforms.
    std::optional<Scalars> supplied(const Variable &variable)
    {
        const QList<std::pair<const char *, Scalars>> known{
            {"resolution|(tex(ture)?|image|screen|viewport|input|output)(size|resolution)|dimensions",
             {"width", "height", "1"}},
            {"(image|texture|screen)width", {"width"}},
            {"(image|texture|screen)height", {"height"}},
            {"(texel|onepixel)(size)?|texelstep", {"1 / width", "1 / height"}},
            {"texelwidth(offset)?|imagewidthfactor", {"1 / width"}},
            {"texelheight(offset)?|imageheightfactor", {"1 / height"}},
            {"aspectratio", {"height / width"}}, // As GPUImage has it.
            {"aspect", {"width / height"}},
            {"timedelta", {"1.f / 60"}},
            {"framerate", {"60"}},
            {"channelresolution|channeltime", {}},
            {"date", {"2025", "0", "1", "0"}},
        };
        for (const auto &[pattern, value] : known) {
            if (isCalled(variable, pattern))
                return value;
        }
        if (variable.name == u"iSampleRate")
            throw Refusal{Text::tr("it uses iSampleRate, and so audio, which a still picture does not have")};
        if (isCalled(variable, "time|globaltime|frame"))
            return Scalars{(isCalled(variable, "frame") ? "60 * " : "") + m_made.addTime()};
        if (!isCalled(variable, "mouse"))
            return {};
        // The GLSL Sandbox calls it "mouse", and gives fractions.
        const QString point = m_made.add(variable.name, {{"type", "point"}, {"default", QJsonArray{0.5, 0.5}}});
        const bool inPixels = variable.name != u"mouse";
        const Scalars place{point + ".x" + (inPixels ? " * width" : ""),
                            "(1 - " + point + ".y)" + (inPixels ? " * height" : "")};
        return place + place;
    }

    Scalars uniform(const Variable &variable)
    {
        if (const std::optional<Scalars> value = variable.initializer ? std::nullopt : supplied(variable))
            return *value;
        const QString &name = variable.name;
        const QString type = m_module.glslName(variable.type);
        const Type &form = m_module.type(variable.type);
        const QList<double> usual = m_module.numbersOf(variable.initializer);
        if (type == u"float" || type == u"int" || type == u"uint")
            return {
                m_made.addNumber(name, type == u"float" ? "float" : "int", usual.value(0, type == u"float" ? 0.5 : 1))};
        if (type == u"bool")
            return {m_made.add(name, {{"type", "bool"}, {"default", usual.value(0) != 0}})};
        if (type == u"vec2" && isCalled(variable, ".*(cent(er|re)|position|point|origin).*")) {
            const QString point = m_made.add(name, {{"type", "point"},
                                                    {"default", QJsonArray{qBound(-1., usual.value(0, 0.5), 2.),
                                                                           1 - qBound(-1., usual.value(1, 0.5), 2.)}}});
            return {point + ".x", "1 - " + point + ".y"};
        }
        if ((type == u"vec3" || type == u"vec4") && isCalled(variable, ".*(colou?r|tint).*"))
            return channelsOf(m_made.add(name, {{"type", "color"}, {"default", colorText(usual)}}), "rgba");
        if (form.kind == Type::Kind::Vector) {
            QJsonArray numbers;
            while (numbers.size() < form.count)
                numbers << usual.value(numbers.size(), type.startsWith("vec") ? 0.5 : 1);
            return channelsOf(m_made.add(name, {{"type", "vector"}, {"default", numbers}, {"min", -1e6}, {"max", 1e6}}),
                              "xyzw");
        }
        const bool isRow = form.kind == Type::Kind::Array && m_module.type(form.part(0)).count == 0
                           && form.count <= limits::matrixSide;
        if (type.startsWith("mat") || (isRow && m_module.glslName(form.part(0)) != u"sampler2D"))
            return matrix(name, isRow ? 1 : form.count, form.count, usual);
        throw Refusal{Text::tr("its uniform \"%1\" is of a type that has no control: a block, a struct, a long array "
                               "or a special texture")
                          .arg(name)};
    }

    Scalars matrix(const QString &name, int rows, int columns, const QList<double> &usual)
    {
        QJsonArray numbers;
        for (int row = 0; row < rows; ++row) {
            QJsonArray line;
            for (int column = 0; column < columns; ++column)
                line << usual.value(column * rows + row, rows == 1 ? 1. / columns : row == column);
            numbers << line;
        }
        const QString read = m_made.add(name, {{"type", "matrix"}, {"default", numbers}, {"min", -1e6}, {"max", 1e6}});
        Scalars entries;
        for (int index = 0; index < rows * columns; ++index)
            entries << QString("entry(%1, %2, %3)").arg(read).arg(index % rows).arg(index / rows);
        return entries;
    }

    const Module &m_module;
    bool m_isShadertoy;
    Translation &m_made;
    QString m_photo, m_repeats = "0";
    QHash<QString, Scalars> m_sizes;
};

} // namespace

Translation translateWebShader(const QString &path, const Files &files)
{
    static const QRegularExpression ofShadertoy(R"(\bmainImage\s*\()"), ownMain(R"(\bvoid\s+main\s*\()"),
        sound(R"(\bmainSound\s*\()");
    const QString text = withoutComments(files[path]);
    const bool isShadertoy = text.contains(ofShadertoy) && !text.contains(ownMain);
    if (!text.contains(ownMain) && !isShadertoy)
        throw Refusal{text.contains(sound) ? Text::tr("mainSound makes audio, which a still picture does not have")
                                           : Text::tr("it has neither main() nor mainImage()")};
    const Module module =
        compileGlsl(isShadertoy ? GlslSource{path,
                                             builtInText("shaders/shadertoy.glsl"),
                                             "void main() { mainImage(pk_color, gl_FragCoord.xy); }",
                                             {"300 es", "330", "460"}}
                                : GlslSource{path, {}, {}, {"100", "120", "130", "300 es", "460 compatibility"}},
                    files);
    Translation made;
    const Binder binder(module, text, isShadertoy, made);
    // Shadertoy's screen is opaque, so its shaders leave anything in alpha.
    const QString finish = !isShadertoy               ? "clamp_pixel(color)"
                           : binder.input().isEmpty() ? "with_alpha(clamp_pixel(color), 1)"
                                                      : "with_alpha(clamp_pixel(color), p.a)";
    const FragmentPass pass{made.sizeOf("input"),
                            [&](const Variable &variable) { return binder.values.value(variable.name); }, finish};
    const bool readsInput =
        writeFragmentPasses(module, {}, {pass}, binder.input().isEmpty() ? "-" : binder.input(), made);
    made.passes << QJsonObject{
        {"kind", "point"},
        {"source", path},
        {"function", "pass0"},
        {"pictures",
         QJsonArray::fromStringList(readsInput ? binder.pictures + QStringList("input") : binder.pictures)}};
    return made;
}

} // namespace pixkiln::shaders
