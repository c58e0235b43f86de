// A plugin's own function in GLSL is compiled as a shader whose main() calls it with uniforms. The header's functions
// get empty bodies there, and the emitter calls the real ones.

#include "core/base/text.h"
#include "source/shaders/emitter.h"
#include "source/shaders/shaderparts.h"

#include <QRegularExpression>

namespace pixkiln::shaders {
namespace {

/// Declares the header's functions, but for those that `text` never names or defines for itself.
QString declareHelpers(const QString &text, QSet<QString> &names)
{
    static const QRegularExpression function(R"(^PK_INLINE (\w+) (?!pk_)(\w+)\(([^)]*)\))",
                                             QRegularExpression::MultilineOption),
        parameterName(R"( \w+(?=,|$))");
    QString declarations;
    for (const char *file : {"math", "pixel", "color", "picture", "parameters", "spots"}) {
        for (const QRegularExpressionMatch &match :
             function.globalMatch(builtInText(QString("header/%1.cl").arg(file)))) {
            const QString name = match.captured(2);
            if (!text.contains(QRegularExpression("\\b" + name + R"(\s*\()"))
                || text.contains(QRegularExpression(R"(\w\s+)" + name + R"(\s*\([^()]*\)\s*\{)")))
                continue;
            names << name;
            declarations += QString("%1 %2(%3) { %1 made; return made; }\n")
                                .arg(match.captured(1), name, match.captured(3).remove(parameterName));
        }
    }
    return declarations;
}

/// From "enum { A, B };" and "typedef struct { … } Params;".
QString declareParams(const QString &params)
{
    static const QRegularExpression choices(R"(enum \{ (.*) \};)"), members(R"(struct (\{.*\}) Params)");
    QString text;
    for (const char *word : {"input", "output", "filter", "active", "common", "partition", "fixed", "cast", "class",
                             "interface", "external", "template", "this"})
        text += QString("#define %1 %2%1\n").arg(word, reservedPrefix);
    for (const QRegularExpressionMatch &match : choices.globalMatch(params)) {
        for (int value = 0; const QString &name : match.captured(1).split(", "))
            text += QString("const int %1 = %2;\n").arg(name).arg(value++);
    }
    return text + "struct Params " + members.match(params).captured(1) + ";\n";
}

} // namespace

QString translateFunctions(const QString &path, const Files &files, const QList<GlslFunction> &functions,
                           const QString &params)
{
    static const QRegularExpression structName(R"(struct (\w+))");
    QString before = builtInText("shaders/header.glsl") + declareParams(params), made;
    QSet<QString> helpers;
    for (const QRegularExpressionMatch &match : structName.globalMatch(before))
        helpers << match.captured(1);
    before += declareHelpers(withoutComments(files.values().join(u'\n')), helpers);

    for (const GlslFunction &function : functions) {
        const QString returns = function.kind == u"warp" ? "Point" : "Pixel";
        QStringList parameters;
        for (int index = 0; index < function.inputs && function.kind != u"warp" && function.kind != u"generate";
             ++index)
            parameters << (function.kind == u"area" ? "Area pk_in" : "Pixel pk_in") + QString::number(index);
        parameters << "Place pk_at"
                   << "Params pk_k";
        QStringList names = parameters;
        names.replaceInStrings(QRegularExpression("^.* "), {});
        const QString after = QString("uniform %1;\nout %2 pk_result;\nvoid main() { pk_result = %3(%4); }\n")
                                  .arg(parameters.join("; uniform "), returns, function.name, names.join(", "));
        std::optional<Module> module;
        try {
            module.emplace(compileGlsl({path, before, after, {"330"}}, files));
        } catch (Refusal &refusal) {
            if (refusal.message.startsWith(u'@') && refusal.message.contains(function.name))
                refusal.message = Text::tr("plugin.json needs the function %1 %2(%3)")
                                      .arg(returns, function.name, parameters.join(", ").remove("pk_"));
            throw;
        }
        Emitter emitter(*module, {function.name + u'_', helpers});
        if (emitter.usesDerivatives() || emitter.text().contains("Texture"))
            throw Refusal{
                Text::tr("textures and derivatives are for whole shaders; a function has sample() and lookup()")};
        QString setUp, result;
        for (const Variable &variable : module->variables) {
            if (variable.role == Variable::Role::Output && variable.name == u"pk_result")
                result = Emitter::placeOf(variable, "g");
            else if (names.contains(variable.name))
                setUp += QString("    %1 = %2;\n").arg(Emitter::placeOf(variable, "g"), variable.name);
            else if (variable.role != Variable::Role::Private)
                throw Refusal{
                    Text::tr("\"%1\" is for whole shaders; a function has its Place, and the Params of plugin.json")
                        .arg(variable.name)};
        }
        made += emitter.text()
                + QString("%1 %2(%3)\n{\n%4%5    %6(&g);\n    return %7;\n}\n")
                      .arg(returns, function.name, parameters.join(", "), emitter.newGlobals("g"), setUp,
                           emitter.entry(), result);
    }
    return made;
}

} // namespace pixkiln::shaders
