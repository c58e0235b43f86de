#include "catalog/shaderplugins.h"

#include "core/base/jsonreader.h"
#include "core/base/jsontext.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "formats/decoder.h"
#include "plan/block.h"
#include "plan/params.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>

namespace pixkiln {
namespace {

using Texts = QMap<QString, QString>;

/// Keeps the cache to the translations that were made last.
void prune(const QDir &cache)
{
    constexpr int mostKept = 1000;
    for (const QString &name : cache.entryList(QDir::Files, QDir::Time).mid(mostKept))
        QFile::remove(cache.filePath(name));
}

/// See source/shaders/translate.h for the request and its answer.
Result<QJsonObject> translate(QJsonObject request, const QString &folderName, const Texts &files)
{
    const QString path = request["path"].toString();
    if (path.endsWith(".dctle", Qt::CaseInsensitive)) {
        return fail(Error::Kind::Unsupported,
                    Text::tr("%1/%2: encrypted DCTL runs only in DaVinci Resolve; ask its author for the .dctl file")
                        .arg(folderName, path));
    }
    QJsonObject texts;
    for (const auto &[name, text] : files.asKeyValueRange())
        texts.insert(name, name == u"plugin.json" ? QJsonValue(QJsonValue::Undefined) : text);
    request["type"] = "shader";
    request["folder"] = folderName;
    request["files"] = texts;

    const QByteArray built =
        QByteArray::number(QFileInfo(programFolder() + "/pixkiln-decode").lastModified().toMSecsSinceEpoch());
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/pixkiln/shaders");
    const QString kept = cache.filePath(
        QCryptographicHash::hash(built + QJsonDocument(request).toJson(), QCryptographicHash::Sha1).toHex());
    if (const QJsonDocument found =
            QJsonDocument::fromJson(readSmallFile(kept, limits::jsonBytes).value_or(QByteArray()));
        found.isObject())
        return found.object();

    PK_TRY(answer, askDecoder({request}, {std::chrono::seconds(20)}).map_error([&](Error error) {
        const bool hasPlace = files.contains(error.message.section(u':', 0, 0));
        error.message.prepend(folderName + u'/' + (hasPlace ? QString() : path + ": "));
        // The workshop marks the lines that a compiler's log names.
        if (error.kind == Error::Kind::Compile)
            error.details = QString(error.message).replace(QRegularExpression(R"(^([^:]*:\d+): )"), R"(\1:1: error: )");
        return error;
    }));
    // Without the cache, the next start merely translates again.
    if (cache.mkpath(".") && writeFileAtomically(kept, QJsonDocument(answer.json).toJson(QJsonDocument::Compact)))
        prune(cache);
    return answer.json;
}

/// `made` with the members of each of `changes` in the parameter of the same id. A null member is taken out.
QJsonArray withChanges(QJsonArray made, const JsonReader &changes)
{
    QStringList ids;
    for (const auto &parameter : std::as_const(made))
        ids << parameter.toObject().value("id").toString();
    for (const JsonReader &change : changes.items(limits::parameters)) {
        const QString id = change.required("id").string();
        const qsizetype index = ids.indexOf(id);
        if (index < 0) {
            change["id"].complain(unknownName(Text::tr("control of the shader"), id, ids));
            continue;
        }
        QJsonObject parameter = made[index].toObject();
        if (change["min"].exists() || change["max"].exists())
            parameter.remove("softMin"), parameter.remove("softMax");
        for (const QString &key : change.keys())
            parameter.insert(key,
                             change[key].value().isNull() ? QJsonValue(QJsonValue::Undefined) : change[key].value());
        made[index] = parameter;
    }
    return made;
}

/// A manifest with the key "shader" gets its parameters and passes from that file.
Result<FilterPtr> compileShader(const JsonReader &json, const QString &folderName, const Texts &files)
{
    const QString path = json["shader"].string();
    if (!files.contains(path) || !isShaderFile(path))
        json["shader"].complain(Text::tr("\"%1\" is not a shader in the plugin's folder").arg(path));
    for (const char *key : {"passes", "let"}) {
        if (json[key].exists())
            json[key].complain(Text::tr("a plugin with a \"shader\" has no \"%1\" of its own").arg(key));
    }
    PK_CHECK(json.status());
    PK_TRY(made, translate({{"path", path}}, folderName, files));

    const QJsonObject implied = made["manifest"].toObject();
    QJsonObject manifest = json.value().toObject();
    manifest.remove("shader");
    for (const char *key : {"description", "author", "let", "passes"})
        manifest.insert(key, manifest.contains(key) ? manifest.value(key) : implied[key]);
    manifest["parameters"] = withChanges(implied["parameters"].toArray(), json["parameters"]);
    PK_CHECK(json.status());
    const Texts translated{{"plugin.json", QJsonDocument(manifest).toJson()}, {path, made["source"].toString()}};
    return parsePlugin(folderName, translated, builtInBlocks()).map_error([&](Error error) {
        // The line is one of the manifest that was made here, which the author never sees.
        error.message.replace(QRegularExpression(R"(plugin\.json:\d+)"),
                              json["parameters"].exists() ? "plugin.json" : path);
        return error;
    });
}

} // namespace

Result<FilterPtr> compilePlugin(const QString &folderName, const Texts &files)
{
    if (files.value("plugin.json").contains(R"("shader")")) {
        PK_TRY(json, JsonReader::parse(files["plugin.json"], folderName + "/plugin.json"));
        if (json["shader"].exists())
            return compileShader(json, folderName, files);
    }
    PK_TRY(filter, parsePlugin(folderName, files, builtInBlocks()));
    QMap<QString, QJsonArray> functions;
    for (const Pass &pass :
         filter->passes + (filter->automatic.measure ? filter->automatic.measure->passes : QList<Pass>())) {
        if (!isShaderFile(pass.source))
            continue;
        if (pass.kernel)
            return fail(Error::Kind::Invalid,
                        Text::tr("%1/%2: a pass of the kind \"kernel\" needs OpenCL").arg(folderName, pass.source));
        const QJsonArray function{pass.function, QStringList{"point", "generate", "area", "warp"}.at(int(pass.kind)),
                                  std::max(1, int(pass.inputs.size()))};
        if (!functions[pass.source].contains(function))
            functions[pass.source].append(function);
    }
    if (functions.isEmpty())
        return filter;
    Texts translated = files;
    translated.removeIf([](Texts::iterator file) { return isShaderFile(file.key()); });
    for (const auto &[path, listed] : functions.asKeyValueRange()) {
        PK_TRY(made, translate({{"path", path}, {"functions", listed}, {"params", paramsDeclaration(*filter)}},
                               folderName, files));
        translated[path] = made["source"].toString();
    }
    return parsePlugin(folderName, translated, builtInBlocks());
}

QString manifestForShader(const QString &fileName)
{
    static const QRegularExpression others("[^a-z0-9]+");
    const QString name = QFileInfo(fileName).completeBaseName();
    const QString id = name.toLower().split(others, Qt::SkipEmptyParts).join(u'-');
    return QString("{\n  \"format\": 1, \"id\": \"imported.%1\", \"version\": \"0.1.0\", \"name\": %2, \"category\": "
                   "\"Other\",\n"
                   "  \"shader\": %3\n}\n")
        .arg(id.isEmpty() || id == u"cl" ? "shader" : id, jsonText(name.left(1).toUpper() + name.mid(1)),
             jsonText(fileName));
}

} // namespace pixkiln
