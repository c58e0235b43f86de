// A shader always sees the full-size picture's size and coordinates, with OpenGL's origin at the bottom left. In a
// preview its pixels just lie further apart, so that a blur of five pixels looks as it will in the export.

#include "source/shaders/fragmentshader.h"

#include "core/base/text.h"
#include "source/shaders/emitter.h"
#include "source/shaders/ownpixel.h"

namespace pixkiln::shaders {
namespace {

using Role = Variable::Role;

const Variable *outputCalled(const std::optional<Module> &vertex, const Variable &input)
{
    if (!vertex || input.role != Role::Input)
        return nullptr;
    const auto found = std::ranges::find(vertex->variables, input.name, &Variable::name);
    return found == vertex->variables.end() || found->role != Role::Output ? nullptr : &*found;
}

QHash<Id, Scalars> bindingsOf(const Module &module, const std::optional<Module> &vertex, const FragmentPass &pass)
{
    QHash<Id, Scalars> bindings;
    for (const Variable &variable : module.variables) {
        if (variable.name == u"gl_FragCoord")
            bindings[variable.id] = {"x", "y", "0.5f", "1"};
        else if ((variable.role == Role::Uniform || variable.role == Role::Input) && !outputCalled(vertex, variable))
            bindings[variable.id] = pass.bind(variable);
    }
    return bindings;
}

QString assignments(Emitter &emitter, const Module &module, const QHash<Id, Scalars> &bindings, const QString &owner)
{
    QString text;
    for (const Variable &variable : module.variables) {
        const Scalars places = emitter.scalarsOf(variable, owner), values = bindings.value(variable.id);
        for (qsizetype index = 0; index < std::min(places.size(), values.size()); ++index)
            text += "    " + places[index] + " = " + values[index] + ";\n";
    }
    return text;
}

/// Leaves the vertex shader's results in c0 to c3.
QString corners(Emitter &emitter, const Module &vertex, const QHash<Id, Scalars> &bindings)
{
    QString text;
    for (int corner = 0; corner < 4; ++corner) {
        const QString name = u'c' + QString::number(corner);
        text += emitter.newGlobals(name)
                + QString("    {\n    const float u = %1, v = %2;\n").arg(corner % 2).arg(corner / 2)
                + assignments(emitter, vertex, bindings, name)
                + QString("    %1(&%2);\n    }\n").arg(emitter.entry(), name);
    }
    return text;
}

Scalars interpolated(Emitter &emitter, const Variable &output)
{
    Scalars values;
    for (const QString &path : emitter.scalarsOf(output, {}))
        values << QString("mix(mix((float)c0%1, (float)c1%1, u), mix((float)c2%1, (float)c3%1, u), v)").arg(path);
    return values;
}

QString colorOf(Emitter &emitter, const Module &fragment)
{
    const auto isColor = [](const Variable &variable) {
        return variable.role == Role::Output && variable.name != u"gl_FragDepth";
    };
    const auto found = std::ranges::find_if(fragment.variables, isColor);
    if (found == fragment.variables.end())
        throw Refusal{Text::tr("it never writes a color")};
    const Scalars channels = emitter.scalarsOf(*found, "g");
    return QString("rgba(%1, %2, %3, %4)")
        .arg(channels.value(0), channels.value(1, "0"), channels.value(2, "0"), channels.value(3, "1"));
}

} // namespace

QString textureOf(const QString &picture, const QStringList &size, const QString &repeats)
{
    return QString("texture_of(%1, %2, %3)").arg(picture, size.join(", "), repeats);
}

bool writeFragmentPasses(const Module &fragment, const std::optional<Module> &vertex, const QList<FragmentPass> &passes,
                         const QString &input, Translation &translation)
{
    QList<QHash<Id, Scalars>> bindings;
    for (const FragmentPass &pass : passes)
        bindings << bindingsOf(fragment, vertex, pass);
    const InputUse use =
        passes.size() == 1 && !vertex ? findInputUse(fragment, bindings.first(), input) : InputUse{{}, true};
    Emitter emitter(fragment, {.prefix = "fragment_", .ownSamples = use.ownSamples});
    std::optional<Emitter> ofVertex;
    if (vertex)
        ofVertex.emplace(*vertex, Emitter::Options{"vertex_"});

    QString wrappers;
    for (qsizetype index = 0; index < passes.size(); ++index) {
        const FragmentPass &pass = passes[index];
        QString body;
        if (vertex && ofVertex) {
            body = corners(*ofVertex, *vertex, bindingsOf(*vertex, {}, pass));
            for (const Variable &variable : fragment.variables) {
                if (const Variable *output = outputCalled(vertex, variable))
                    bindings[index][variable.id] = interpolated(*ofVertex, *output);
            }
        }
        body += assignments(emitter, fragment, bindings[index], "g");
        if (!use.readsElsewhere)
            body.replace("texture_of(k.input, ", "texture_of(no_texels(), ");
        wrappers += builtInText("shaders/pass.cl")
                        .replace("NUMBER", QString::number(index))
                        .replace("OWN_PIXEL", pass.isTable ? "" : "Pixel p,")
                        .replace("NO_PIXEL", pass.isTable ? "const Pixel p = {0};" : "")
                        .replace("HAS_SLOPES", QString::number(emitter.usesDerivatives()))
                        .replace("GLOBALS", emitter.newGlobals("g"))
                        .replace("ENTRY", emitter.entry())
                        .replace("COLOR", colorOf(emitter, fragment))
                        .replace("FINISH", pass.finish)
                        .replace("SIZE", pass.size.join(", "))
                        .replace("BINDINGS", body);
    }
    translation.source =
        builtInText("shaders/fragment.cl") + (ofVertex ? ofVertex->text() : QString()) + emitter.text() + wrappers;
    return use.readsElsewhere;
}

} // namespace pixkiln::shaders
