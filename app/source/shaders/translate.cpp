#include "source/shaders/translate.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "source/shaderlanguage.h"
#include "source/shaders/shaderparts.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

using namespace shaders;

/// Without the odd spaces and line ends that copying from a web page brings.
QString withPlainSpaces(QString text)
{
    static const QRegularExpression lineEnd("\r\n?"), space(R"([\x{a0}\x{2000}-\x{200d}\x{202f}\x{feff}\x00])");
    return text.replace(lineEnd, "\n").replace(space, " ");
}

QJsonObject translated(const QJsonObject &request, const QString &path, const Files &files)
{
    if (request.contains("functions")) {
        QList<GlslFunction> functions;
        for (const auto &entry : request["functions"].toArray()) {
            const QJsonArray parts = entry.toArray();
            functions.append({parts[0].toString(), parts[1].toString(), parts[2].toInt()});
        }
        return {{"source", translateFunctions(path, files, functions, request["params"].toString())}};
    }
    const ShaderLanguage language = languageOf(path, files[path]);
    const Translation made = language == ShaderLanguage::Dctl ? translateDctl(path, files, request["folder"].toString())
                             : language == ShaderLanguage::Isf ? translateIsf(path, files)
                                                               : translateWebShader(path, files);
    QJsonObject manifest = made.about;
    manifest["parameters"] = made.parameters;
    manifest["let"] = made.lets;
    manifest["passes"] = made.passes;
    return {{"source", made.source}, {"manifest", manifest}};
}

} // namespace

Result<QJsonObject> translateShader(const QJsonObject &request)
{
    const QString path = request["path"].toString();
    Files files;
    const QJsonObject texts = request["files"].toObject();
    for (const QString &name : texts.keys())
        files[name] = withPlainSpaces(texts[name].toString());
    try {
        QJsonObject answer = translated(request, path, files);
        if (answer["source"].toString().size() > limits::pluginFileBytes)
            throw Refusal{
                Text::tr("it is too large: as OpenCL it is past the limit of %1 MB").arg(limits::pluginFileBytes >> 20),
                Error::Kind::Limit};
        return answer;
    } catch (const Refusal &refusal) {
        const QString text = refusal.message.mid(refusal.message.startsWith(u'@'));
        const bool hasPlace =
            std::ranges::any_of(files.keys(), [&](const QString &name) { return text.startsWith(name + u':'); });
        return fail(refusal.kind, hasPlace ? text : path + ": " + text);
    }
}

} // namespace pixkiln
