#include "formats/lightroom.h"

#include "core/base/jsonreader.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "platform/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <cmath>

namespace pixkiln {
namespace {

constexpr QStringView cameraRaw = u"http://ns.adobe.com/camera-raw-settings/1.0/";

/// A setting's text, or that of each item if it is a list. One that is a structure has no texts.
using Settings = QMap<QString, QStringList>;

/// Reads up to the end of the element that has just started.
QStringList textsOf(QXmlStreamReader &xml)
{
    QStringList texts;
    bool isStructure = false;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        depth += int(xml.isStartElement()) - int(xml.isEndElement());
        isStructure |= xml.isStartElement() && (xml.name() == u"Description" || xml.namespaceUri() == cameraRaw);
        if (xml.isCharacters() && !xml.isWhitespace())
            texts << xml.text().trimmed().toString();
    }
    return isStructure ? QStringList() : texts.isEmpty() ? QStringList(QString()) : texts;
}

/// XMP may write a setting as an attribute or as an element.
Result<Settings> readSettings(const QString &path)
{
    PK_TRY(bytes, readSmallFile(path, limits::jsonBytes));
    QXmlStreamReader xml(decodeText(bytes).trimmed());
    Settings settings;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.namespaceUri() == cameraRaw) {
            const QString name = xml.name().toString();
            settings[name] = textsOf(xml);
            continue;
        }
        for (const QXmlStreamAttribute &attribute : xml.attributes()) {
            if (attribute.namespaceUri() == cameraRaw)
                settings[attribute.name().toString()] = {attribute.value().trimmed().toString()};
        }
    }
    if (xml.hasError())
        return fail(Error::Kind::Damaged, Text::tr("%1:%2: this is not valid XMP: %3")
                                              .arg(path, QString::number(xml.lineNumber()), xml.errorString()));
    if (settings.isEmpty())
        return fail(Error::Kind::Unsupported,
                    Text::tr("%1: this XMP file has no settings of Lightroom or Camera Raw").arg(path));
    return settings;
}

/// True and False count as 1 and 0.
std::optional<double> numberIn(const QString &text)
{
    if (const qsizetype truth = QStringList{"false", "true"}.indexOf(text.toLower()); truth >= 0)
        return double(truth);
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Fills in the table's steps from a preset's settings, and remembers which of them it has used.
class Translator
{
public:
    Translator(const JsonReader &table, Settings settings) : m_table(table), m_settings(std::move(settings)) {}

    Result<QList<Step>> steps(const Filters &filters)
    {
        QList<Step> steps;
        for (const JsonReader &entry : m_table["steps"].items(limits::steps)) {
            const FilterPtr filter = filters.value(entry["filter"].string());
            if (!filter)
                return fail(Error::Kind::Unsupported,
                            Text::tr("the filter %1 is missing").arg(entry["filter"].string()));
            if (entry["when"].exists() && evaluate(entry["when"]) == 0)
                continue;
            Step step = makeStep(*filter);
            step.name = entry["name"].string();
            for (const QString &id : entry["values"].keys())
                step.values[id] = withinRange(valueOf(entry["values"][id]), *filter->parameter(id));
            PK_TRY(complete, completeStep(step, *filter));
            if (!isNeutral(complete, *filter))
                steps << complete;
        }
        if (!m_complaint.isEmpty())
            return fail(Error::Kind::Damaged, m_complaint);
        return steps;
    }

    /// The settings that would change a picture, and that no step has used.
    QStringList leftOut() const
    {
        const QRegularExpression describes(QRegularExpression::anchoredPattern(m_table["ignored"].strings().join('|')));
        QStringList names;
        for (const auto &[name, texts] : m_settings.asKeyValueRange()) {
            const bool isIdle = texts.size() == 1 && (texts[0].isEmpty() || numberIn(texts[0]) == usual(name));
            if (!isIdle && !m_used.contains(name) && !name.contains(describes))
                names << name;
        }
        return names;
    }

private:
    double usual(const QString &name) const { return m_table["defaults"][name].number(0); }

    double number(const QString &name)
    {
        if (m_table["let"][name].exists())
            return evaluate(m_table["let"][name]);
        m_used << name;
        if (!m_settings.contains(name))
            return usual(name);
        const QString text = m_settings[name].value(0);
        if (!numberIn(text))
            m_complaint = Text::tr("%1 is \"%2\", which is not a number").arg(name, text.left(40));
        return numberIn(text).value_or(0);
    }

    double evaluate(const JsonReader &formula)
    {
        return Expression::parse(formula.string()).value().evaluate([this](const QString &name) {
            return number(name);
        });
    }

    /// Lightroom writes each point as two levels from 0 to 255, such as "64, 58".
    QJsonArray curve(const QString &name)
    {
        m_used << name;
        QJsonArray points;
        for (const QString &text : m_settings.value(name, {"0, 0", "255, 255"})) {
            const std::optional<double> x = numberIn(text.section(',', 0, 0)), y = numberIn(text.section(',', 1));
            if (!x || !y) {
                m_complaint = Text::tr("%1 has \"%2\", which is not a point").arg(name, text.left(40));
                return {QJsonArray{0, 0}, QJsonArray{1, 1}};
            }
            points.append(QJsonArray{*x / 255, *y / 255});
        }
        return points;
    }

    /// A string is a formula, and {"curve": NAME} is one of the preset's curves.
    QJsonValue valueOf(const JsonReader &pattern)
    {
        if (pattern.value().isString())
            return std::round(evaluate(pattern) * 1e4) / 1e4 + 0.;
        if (pattern.value().isObject())
            return curve(pattern["curve"].string());
        if (!pattern.value().isArray())
            return pattern.value();
        QJsonArray values;
        for (const JsonReader &item : pattern.items(limits::curvePoints))
            values.append(valueOf(item));
        return values;
    }

    static QJsonValue withinRange(const QJsonValue &value, const Parameter &parameter)
    {
        return parameter.isNumber() ? std::clamp(value.toDouble(), parameter.min, parameter.max) : value;
    }

    JsonReader m_table;
    Settings m_settings;
    QSet<QString> m_used;
    QString m_complaint;
};

} // namespace

bool isLightroomPreset(const QString &path)
{
    return path.endsWith(".xmp", Qt::CaseInsensitive);
}

Result<ImportedLook> importLightroomPreset(const QString &path, const Filters &filters)
{
    const QString tablePath = dataPath("importers/lightroom.json");
    PK_TRY(tableBytes, readSmallFile(tablePath, limits::jsonBytes));
    PK_TRY(table, JsonReader::parse(decodeText(tableBytes), tablePath));
    PK_TRY(settings, readSettings(path));

    Translator translator(table, settings);
    const Result<QList<Step>> steps = translator.steps(filters);
    if (!steps)
        return fail(Error::Kind::Damaged, path + ": " + steps.error().message);
    const QStringList leftOut = translator.leftOut();
    const QString rest = leftOut.isEmpty() ? QString() : Text::tr("; left out: %1").arg(leftOut.join(", "));
    if (steps->isEmpty())
        return fail(Error::Kind::Unsupported, Text::tr("%1: it has no setting that can be imported").arg(path) + rest);
    const QString name = settings.value("Name").value(0).simplified();
    return ImportedLook{{.name = name.isEmpty() ? QFileInfo(path).completeBaseName() : name, .steps = *steps},
                        Text::tr("the look is close to Lightroom's, but no exact match") + rest};
}

} // namespace pixkiln
