#include "core/recipe/steptext.h"

#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "core/recipe/maskjson.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace pixkiln {
namespace {

bool startsJson(QStringView text)
{
    return !text.isEmpty() && QStringView(u"\"[{").contains(text[0]);
}

/// Where the value at the start of `text` ends: at the first comma outside its quotes and brackets.
qsizetype valueEnd(QStringView text)
{
    const bool isJson = startsJson(text);
    int depth = 0;
    bool quoted = false;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text[i];
        if (c == ',' && !quoted && depth <= 0)
            return i;
        if (!isJson)
            continue;
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            i += c == '\\';
        else
            depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    return text.size();
}

/// Converts unquoted text to the type that its parameter expects, if possible. checkValue() reports what does not fit.
QJsonValue bareValue(const QString &text, const Parameter &parameter)
{
    static const QRegularExpression decimal(
        QRegularExpression::anchoredPattern(R"([-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)"));
    bool fits = false;
    if (const double number = text.toDouble(&fits); fits && parameter.isNumber() && decimal.match(text).hasMatch())
        return number;
    if (parameter.type == Parameter::Type::Bool && QStringList{"true", "1", "false", "0"}.contains(text))
        return text == "true" || text == "1";
    if (parameter.type == Parameter::Type::ImageList)
        return QJsonArray{text};
    return text;
}

Result<QJsonObject> parseValues(QStringView text, const Filter &filter)
{
    QJsonObject values;
    while (!text.isEmpty()) {
        const qsizetype equals = text.indexOf('=');
        const QString name = text.left(equals).trimmed().toString();
        if (equals < 0 || name.contains(',')) {
            const QString stray = text.toString().section(',', 0, 0);
            const bool splitNumber = !stray.isEmpty() && stray[0].isDigit();
            return fail(Error::Kind::Invalid,
                        Text::tr("expected name=value, not \"%1\"").arg(stray)
                            + (splitNumber ? Text::tr("; decimals take a point, and a pair brackets") : QString()));
        }
        if (values.contains(name))
            return fail(Error::Kind::Invalid, Text::tr("\"%1\" is given twice").arg(name));
        text = text.mid(equals + 1);
        const QString value = text.left(valueEnd(text)).toString();
        text = text.mid(std::min(value.size() + 1, text.size()));

        if (startsJson(value)) {
            const QJsonArray parsed = QJsonDocument::fromJson('[' + value.toUtf8() + ']').array();
            if (parsed.size() != 1)
                return fail(Error::Kind::Invalid, Text::tr("parameter \"%1\": %2 is not valid JSON").arg(name, value));
            values[name] = parsed.first();
        } else {
            const Parameter *parameter = filter.parameter(name);
            values[name] = bareValue(value, parameter ? *parameter : Parameter());
        }
    }
    return values;
}

} // namespace

QString stepTextId(const QString &text)
{
    static const QRegularExpression firstValue(R"(:[A-Za-z_][\w-]*=)");
    return text.left(text.indexOf(firstValue));
}

bool isPluginPath(const QString &id)
{
    return id.contains('/') || id.endsWith(".cl") || isShaderFile(id);
}

Result<Step> parseStepText(const QString &text, const Filter &filter)
{
    Result<QJsonObject> values =
        parseValues(QStringView(text).mid(std::min(stepTextId(text).size() + 1, text.size())), filter);
    if (!values)
        return fail(Error::Kind::Invalid, filter.id + ": " + values.error().message);
    const JsonReader json = JsonReader::of(*values).about(filter.id);
    Step step{.filter = filter.id,
              .opacity = json["opacity"].number(1, 0, 1),
              .blend = json["blend"].oneOf(blendNames(), Blend::Normal),
              .mask = readMask(json["mask"]),
              .order = json["order"].oneOf(channelOrderNames(), ChannelOrder::Usual)};
    PK_CHECK(json.status());
    const QStringList ofStep{"opacity", "blend", "mask", "order"};
    for (const QString &name : values->keys()) {
        if (filter.parameter(name))
            step.values[name] = values->value(name);
        else if (!ofStep.contains(name))
            json.complain(unknownName(Text::tr("parameter"), name, filter.parameterIds() + ofStep));
    }
    PK_CHECK(json.status());
    return completeStep(step, filter);
}

} // namespace pixkiln
