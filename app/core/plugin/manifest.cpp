#include "core/plugin/manifest.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/capture.h"
#include "core/plugin/manifestparts.h"
#include "core/plugin/scope.h"
#include "platform/files.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QVersionNumber>

namespace pixkiln {

Expression manifest::readExpression(const JsonReader &json, const QStringList &known)
{
    if (!json.exists())
        return {};
    if (json.value().isDouble())
        return Expression::constant(json.value().toDouble());
    const Result<Expression> expression = Expression::parse(json.string("0"));
    if (!expression) {
        json.complain(Text::tr("in %1: %2").arg(jsonExcerpt(json.value()), expression.error().message));
        return Expression::constant(0);
    }
    for (const QString &name : expression->names())
        if (!known.contains(name))
            json.complain(unknownName(Text::tr("name"), name, known + QStringList("pi")));
    return *expression;
}

QString manifest::readIdentifier(const JsonReader &json)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern("[A-Za-z][A-Za-z0-9_]{0,63}"));
    static const QStringList reserved =
        QString("input output pi opacity blend mask order auto bool break case char const constant continue default do "
                "double else enum extern false float for global goto half if inline int kernel local long private "
                "register restrict return short signed sizeof static struct switch true typedef uchar uint ulong union "
                "unsigned ushort void volatile while")
            .split(' ');
    const QString name = json.string();
    if (json.exists() && !form.match(name).hasMatch())
        json.complain(Text::tr("\"%1\" is not a name: use letters, digits and _, starting with a letter").arg(name));
    else if (reserved.contains(name) || name.startsWith("pk_"))
        json.complain(Text::tr("the name \"%1\" is reserved").arg(name));
    return name;
}

bool isUsableName(const QString &name)
{
    const JsonReader probe = JsonReader::of(name);
    manifest::readIdentifier(probe);
    return probe.status().has_value();
}

bool isShaderFile(const QString &path)
{
    static const QRegularExpression ending(R"(\.(glsl|frag|fs|fsh|isf|dctle?)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(ending);
}

bool isSourceFile(const QString &path)
{
    return isShaderFile(path) || path.endsWith(".cl") || path.endsWith(".h") || path.endsWith(".vs");
}

namespace {

using namespace manifest;

QString readMatching(const JsonReader &json, const char *pattern, const QString &description)
{
    const QString text = json.string();
    if (!QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch())
        json.complain(Text::tr("\"%1\" is not %2").arg(text, description));
    return text;
}

void checkRequirement(const JsonReader &json)
{
    if (!json.exists())
        return;
    const QString oldest = readMatching(json, R"(\d{1,6}(\.\d{1,6}){0,2})", Text::tr("a version, such as 0.2.0"));
    if (QVersionNumber::fromString(oldest).normalized() > QVersionNumber::fromString(QString(PIXKILN_VERSION)))
        json.complain(Text::tr("it needs Pixkiln %1 or later, and this is %2").arg(oldest, PIXKILN_VERSION));
}

/// Returns the variable names that the parameters define for expressions.
QStringList readParameters(const JsonReader &json, Filter &filter)
{
    const QList<JsonReader> entries = json.items(limits::parameters);
    QStringList known;
    for (const JsonReader &entry : entries) {
        const Parameter parameter = readParameter(entry);
        for (const QString &id : QStringList(parameter.id) + parameter.formerIds) {
            if (filter.parameter(id))
                entry["id"].complain(Text::tr("two parameters are called \"%1\"").arg(id));
        }
        filter.parameters << parameter;
        known << Scope::namesOf(parameter);
    }
    for (qsizetype i = 0; i < entries.size(); ++i) {
        Parameter &parameter = filter.parameters[i];
        const JsonReader entry = entries[i].about(Text::tr("parameter \"%1\"").arg(parameter.id));
        parameter.visibleIf = readExpression(entry["visibleIf"], known + captureDefaults().keys());
        const Parameter *center = filter.parameter(parameter.around);
        if (!parameter.around.isEmpty() && (!center || center->type != Parameter::Type::Point))
            entry["around"].complain(Text::tr("\"%1\" is not a point parameter").arg(parameter.around));
    }
    return known;
}

void readLets(const JsonReader &json, Filter &filter, const QStringList &known)
{
    for (const QString &name : json.keys()) {
        const JsonReader entry = json[name].about(Text::tr("let \"%1\"").arg(name)), key = JsonReader::of(name);
        readIdentifier(key);
        entry.adopt(key);
        if (filter.parameter(name))
            entry.complain(Text::tr("a parameter has that name"));
        filter.lets[name] = readExpression(entry, known);
    }
    // Each round resolves the lets that depend only on resolved ones. Any that remain are in a cycle or in a chain that
    // is too long.
    QSet<QString> open(filter.lets.keyBegin(), filter.lets.keyEnd());
    for (int round = 0; round < limits::expressionDepth; ++round) {
        const QSet<QString> before = open;
        open.removeIf([&](const QString &name) {
            return std::ranges::none_of(filter.lets[name].names(),
                                        [&](const QString &used) { return before.contains(used); });
        });
    }
    if (!open.isEmpty()) {
        const QString name = *std::min_element(open.begin(), open.end());
        json[name].complain(Text::tr("let \"%1\" depends on a circle of formulas").arg(name));
    }
}

void readArrays(const JsonReader &json, Filter &filter, const QStringList &known)
{
    for (const QString &name : json.keys()) {
        const JsonReader entry = json[name].about(Text::tr("array \"%1\"").arg(name)), key = JsonReader::of(name);
        readIdentifier(key);
        entry.adopt(key);
        if (known.contains(name) || filter.parameter(name))
            entry.complain(Text::tr("the name \"%1\" is taken").arg(name));
        entry.allowOnly({"count", "entry"});
        filter.arrays[name] = {readExpression(entry.required("count"), known),
                               readExpression(entry.required("entry"), known + QStringList("index"))};
    }
}

void requireSettable(const JsonReader &json, const QString &id, const Filter &filter)
{
    const Parameter *parameter = filter.parameter(id);
    if (!parameter || (!parameter->isNumber() && parameter->type != Parameter::Type::Choice))
        json.complain(Text::tr("\"%1\" is not a parameter whose value is a number or a choice").arg(id));
}

Picker readPicker(const JsonReader &json, const Filter &filter)
{
    if (!json.exists())
        return {};
    json.allowOnly({"label", "sets"});
    Picker picker{json.required("label").string()};
    for (const QString &id : json.required("sets").keys()) {
        requireSettable(json["sets"][id], id, filter);
        picker.sets[id] = readExpression(json["sets"][id], {"picked.r", "picked.g", "picked.b"});
    }
    return picker;
}

QByteArray digestOf(const Filter &filter)
{
    QCryptographicHash digest(QCryptographicHash::Sha1);
    digest.addData(filter.folderName.toUtf8());
    for (const auto &[path, text] : filter.files.asKeyValueRange())
        digest.addData('\0' + path.toUtf8() + '\0' + text.toUtf8());
    return digest.result();
}

/// The passes of "auto" become a plugin of their own, which has no parameters.
Automatic readAutomatic(const JsonReader &json, const Filter &filter, const BlockSignatures &blocks)
{
    if (!json.exists())
        return {};
    json.allowOnly({"sets", "passes"});
    const QStringList sets = json.required("sets").strings();
    for (const QString &id : sets)
        requireSettable(json["sets"], id, filter);

    Filter measure{.id = filter.id, .name = filter.name, .folderName = filter.folderName, .files = filter.files};
    readPasses(json.required("passes"), measure, {"scale", "input.width", "input.height"}, blocks);
    const QJsonObject manifest{{"format", pluginFormat},
                               {"id", filter.id},
                               {"version", filter.version},
                               {"name", filter.name},
                               {"passes", json["passes"].value()}};
    measure.files["plugin.json"] = QJsonDocument(manifest).toJson();
    measure.digest = digestOf(measure);
    return {sets, std::make_shared<const Filter>(std::move(measure))};
}

QList<Warning> readWarnings(const JsonReader &json, const QStringList &known)
{
    QList<Warning> warnings;
    for (const JsonReader &entry : json.items(limits::parameters)) {
        entry.allowOnly({"when", "text"});
        warnings.append({readExpression(entry.required("when"), known), entry.required("text").string()});
    }
    return warnings;
}

Tool readTool(const JsonReader &json, const Filter &filter)
{
    if (!json.exists())
        return {};
    json.allowOnly({"kind", "parameters"});
    const Tool tool{Tool::Kind(1 + json.required("kind").oneOf({"crop", "straighten", "corners"}, 0)),
                    json.required("parameters").strings()};
    using Type = Parameter::Type;
    const auto [count, type] = tool.kind == Tool::Kind::Crop         ? std::pair(4, Type::Length)
                               : tool.kind == Tool::Kind::Straighten ? std::pair(1, Type::Angle)
                                                                     : std::pair(4, Type::Point);
    QStringList required = tool.parameters;
    if (const Parameter *trim = filter.parameter(required.value(1));
        tool.kind == Tool::Kind::Straighten && trim && trim->type == Type::Bool)
        required = required.first(1) + required.sliced(2);
    const bool fits = std::ranges::all_of(std::as_const(required), [&, type = type](const QString &id) {
        return filter.parameter(id) && filter.parameter(id)->type == type;
    });
    if (!fits || required.size() != count)
        json.complain(
            Text::tr("this tool sets %1 parameters of type %2").arg(count).arg(parameterTypeNames()[int(type)]));
    return tool;
}

QJsonObject readExample(const JsonReader &json, const Filter &filter)
{
    json.allowOnly(filter.parameterIds());
    QJsonObject values;
    for (const Parameter &parameter : filter.parameters) {
        const JsonReader entry = json[parameter.id];
        if (!entry.exists())
            continue;
        if (const auto value = checkValue(parameter, entry.value()))
            values[parameter.id] = *value;
        else
            entry.complain(Text::tr("example \"%1\": %2").arg(parameter.id, value.error().message));
    }
    return values;
}

/// Adds the kernels that Pixkiln offers for a pass to include, if the manifest asks for them.
Result<QMap<QString, QString>> withOurKernels(QMap<QString, QString> files)
{
    const QString name = "pixkiln-channels.cl";
    if (files.value("plugin.json").contains(name) && !files.contains(name)) {
        PK_TRY(bytes, readSmallFile(dataPath("tools/" + name), limits::pluginFileBytes));
        files[name] = decodeText(bytes);
    }
    return files;
}

} // namespace

Result<FilterPtr> parsePlugin(const QString &folderName, const QMap<QString, QString> &files,
                              const BlockSignatures &blocks)
{
    PK_TRY(json, JsonReader::parse(files.value("plugin.json"), folderName + "/plugin.json"));
    checkRequirement(json["requires"]);
    json.checkFormat(pluginFormat);
    json.allowOnly({"$schema",     "format",     "id",      "version",  "name",          "category",
                    "description", "author",     "license", "keywords", "needsFullSize", "tool",
                    "example",     "parameters", "let",     "passes",   "warnings",      "arrays",
                    "role",        "gives",      "picker",  "auto",     "takesMask",     "requires"});
    json.required("format");

    PK_TRY(sources, withOurKernels(files));
    Filter filter{.folderName = folderName, .files = sources};
    filter.id = readMatching(json.required("id"), R"([a-z0-9][a-z0-9_-]*(\.[a-z0-9][a-z0-9_-]*)*(?<!\.cl))",
                             Text::tr("an id: use small letters, digits and -, as in author.my-filter"));
    filter.version = readMatching(json.required("version"), R"(\d+(\.\d+){0,2}([-+][\w.-]+)?)",
                                  Text::tr("a version, such as 1.0.0"));
    filter.name = json.required("name").string();
    filter.category = json["category"].string("Other");
    filter.description = json["description"].string();
    filter.author = json["author"].string();
    filter.license = json["license"].string();
    filter.keywords = json["keywords"].strings();
    filter.needsFullSize = json["needsFullSize"].boolean(false);
    filter.role = json["role"].oneOf({"none", "develop", "retouch", "adjust"}, Filter::Role::None);
    filter.takesMask = json["takesMask"].boolean(false);
    const QStringList ofMask{"mask.left", "mask.top", "mask.right", "mask.bottom"};

    const QStringList known = readParameters(json["parameters"], filter) + json["let"].keys()
                              + QStringList{"scale", "input.width", "input.height"} + captureDefaults().keys()
                              + (filter.takesMask ? ofMask : QStringList());
    readLets(json["let"], filter, known);
    readArrays(json["arrays"], filter, known);
    readPasses(json.required("passes"), filter, known, blocks);
    filter.warnings = readWarnings(json["warnings"], known);
    json["gives"].allowOnly({"light.peak", "light.flat", "light.sensor"});
    for (const QString &name : json["gives"].keys())
        filter.gives[name] = readExpression(json["gives"][name], known);
    filter.tool = readTool(json["tool"], filter);
    filter.picker = readPicker(json["picker"], filter);
    filter.automatic = readAutomatic(json["auto"].about("auto"), filter, blocks);
    filter.example = readExample(json["example"], filter);
    PK_CHECK(json.status());
    filter.digest = digestOf(filter);
    return std::make_shared<const Filter>(std::move(filter));
}

} // namespace pixkiln
