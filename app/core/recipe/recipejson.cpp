#include "core/recipe/recipejson.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/layerjson.h"
#include "core/recipe/maskjson.h"
#include "core/recipe/steptree.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace pixkiln {
namespace {

/// Checks that an object has only `keys` and `newer`. The keys in `newer` require format 2.
void allowKeys(const JsonReader &json, int format, const QStringList &keys, const QStringList &newer)
{
    for (const QString &key : newer) {
        if (format < 2 && json[key].exists())
            json[key].complain(Text::tr("\"%1\" needs \"format\": 2").arg(key));
    }
    json.allowOnly(keys + newer);
}

/// Reads the steps of one recipe.
class StepReader
{
public:
    StepReader(const Filters &filters, int format) : m_filters(filters), m_format(format) {}

    Recipe recipe(const JsonReader &json)
    {
        return withIds({json["name"].string(), json["description"].string(), steps(json.required("steps"), 0),
                        m_format == 1 || json["oldDevelopment"].boolean(false)});
    }

    Step step(const JsonReader &entry, int depth)
    {
        const bool isLayer = entry["source"].exists() && !entry["filter"].exists();
        const bool isGroup = isLayer || (entry["steps"].exists() && !entry["filter"].exists());
        const QStringList shared{"name", "enabled", "opacity", "blend", "mask"};
        if (!isGroup && entry["steps"].exists())
            entry["steps"].complain(Text::tr("a step has either a \"filter\" or, as a group, \"steps\", but not both"));
        allowKeys(entry, m_format, isGroup ? shared : shared + QStringList{"filter", "version", "values", "order"},
                  QStringList{"id", "steps"} + (isLayer ? layerKeys() : QStringList()));
        const QString filter = isGroup ? QString() : entry.required("filter").string();
        if (!isGroup && filter.isEmpty())
            entry["filter"].complain(Text::tr("\"filter\" is empty"));
        if (++m_count > limits::steps)
            entry.complain(Text::tr("the steps are past the limit of %1").arg(limits::steps), Error::Kind::Limit);

        const JsonReader json = isGroup ? entry : entry.about(filter);
        Step step{filter,
                  json["version"].string(),
                  json["name"].string(),
                  json["enabled"].boolean(true),
                  json["values"].value().toObject(),
                  json["opacity"].number(1, 0, 1),
                  json["blend"].oneOf(blendNames(), Blend::Normal),
                  readMask(json["mask"]),
                  json["order"].oneOf(channelOrderNames(), ChannelOrder::Usual),
                  id(json["id"])};
        if (!isGroup)
            return withCheckedValues(std::move(step), json["values"]);
        if (isLayer)
            step.layer = readLayer(json);
        if (depth < limits::groupDepth)
            step.steps = steps(json["steps"], depth + 1);
        else
            json.complain(Text::tr("groups nest past the limit of %1 levels").arg(depth), Error::Kind::Limit);
        return step;
    }

private:
    QList<Step> steps(const JsonReader &json, int depth)
    {
        QList<Step> steps;
        for (const JsonReader &entry : json.items(limits::steps))
            steps << step(entry, depth);
        return steps;
    }

    StepId id(const JsonReader &json)
    {
        static const QRegularExpression form(QRegularExpression::anchoredPattern("[A-Za-z0-9_-]{1,40}"));
        if (!json.exists())
            return {};
        StepId id(json.string());
        if (!form.match(id.text()).hasMatch())
            json.complain(Text::tr("an id is 1 to 40 letters, digits, - or _, not %1").arg(jsonExcerpt(json.value())));
        else if (m_ids.contains(id))
            json.complain(Text::tr("another step has the id \"%1\"; change it, or leave it out").arg(id.text()));
        m_ids << id;
        return id;
    }

    Step withCheckedValues(Step step, const JsonReader &values) const
    {
        const QStringList keys = values.keys();
        const FilterPtr filter = m_filters.value(step.filter);
        if (!filter)
            return step;
        for (const QString &key : keys) {
            const Parameter *parameter = filter->parameter(key);
            if (!parameter)
                values[key].complain(unknownName(Text::tr("parameter"), key, filter->parameterIds()));
            else if (const auto value = checkValue(*parameter, values[key].value()); !value)
                values[key].complain(Text::tr("parameter \"%1\": %2").arg(key, value.error().message));
        }
        return completeStep(step, *filter).value_or(step);
    }

    const Filters &m_filters;
    int m_format;
    int m_count = 0;
    QSet<StepId> m_ids;
};

// Formats one member of an object. Recipes are written one member per line, in a readable order, whereas QJsonDocument
// would sort the keys and put each number on its own line.

QByteArray member(const char *key, const QJsonValue &value)
{
    return QJsonDocument(QJsonObject{{key, value}})
        .toJson(QJsonDocument::Compact)
        .mid(1)
        .chopped(1)
        .replace(qsizetype(qstrlen(key)) + 2, 1, ": ");
}

/// `parts` between two brackets, indented.
QByteArray enclosed(char open, const QByteArrayList &parts, char close)
{
    QByteArray lines = '\n' + parts.join(",\n");
    return open + (parts.isEmpty() ? QByteArray() : lines.replace('\n', "\n  ") + '\n') + close;
}

QByteArray stepsMember(const QList<Step> &steps)
{
    QByteArrayList texts;
    for (const Step &step : steps)
        texts << stepText(step);
    return "\"steps\": " + enclosed('[', texts, ']');
}

QByteArrayList versionMembers(const Version &version)
{
    QByteArrayList members;
    if (!version.name.isEmpty())
        members << member("version", version.name);
    if (!version.recipe.name.isEmpty())
        members << member("name", version.recipe.name);
    if (!version.recipe.description.isEmpty())
        members << member("description", version.recipe.description);
    if (version.recipe.usesOldDevelopment)
        members << member("oldDevelopment", true);
    return members << stepsMember(version.recipe.steps);
}

} // namespace

Result<SavedEdit> parseEdit(const QString &text, const QString &fileName, const Filters &filters)
{
    PK_TRY(json, JsonReader::parse(text, fileName));
    json.checkFormat(recipeFormat);
    const int format = json["format"].value().toInt(recipeFormat);
    allowKeys(json, format, {"$schema", "format", "name", "description", "steps"},
              {"version", "oldDevelopment", "otherVersions", "picture", "supersedes"});
    json.required("format");
    SavedEdit edit{.shown = {json["version"].string(), StepReader(filters, format).recipe(json)},
                   .picture = readPictureIdentity(json["picture"]),
                   .supersedes = json["supersedes"].string()};
    for (const JsonReader &other : json["otherVersions"].items(limits::versions - 1)) {
        other.allowOnly({"version", "name", "description", "oldDevelopment", "steps"});
        const QString name = other["version"].string();
        if (std::ranges::count(edit.versions(), name, &Version::name) > 0)
            other.complain(Text::tr("two versions are called \"%1\"").arg(name));
        edit.others << Version{name, StepReader(filters, format).recipe(other)};
    }
    PK_CHECK(json.status());
    return edit;
}

Result<Recipe> parseRecipe(const QString &text, const QString &fileName, const Filters &filters)
{
    return parseEdit(text, fileName, filters).map([](const SavedEdit &edit) { return edit.shown.recipe; });
}

QByteArray editText(const SavedEdit &edit)
{
    QByteArrayList members = QByteArrayList{member("format", recipeFormat)} + versionMembers(edit.shown), others;
    for (const Version &version : edit.others)
        others << enclosed('{', versionMembers(version), '}');
    if (!others.isEmpty())
        members << "\"otherVersions\": " + enclosed('[', others, ']');
    if (edit.picture != PictureIdentity())
        members << member("picture", toJson(edit.picture));
    if (!edit.supersedes.isEmpty())
        members << member("supersedes", edit.supersedes);
    return enclosed('{', members, '}') + '\n';
}

QByteArray recipeText(const Recipe &recipe)
{
    return editText({.shown = {.recipe = recipe}});
}

PictureIdentity readPictureIdentity(const JsonReader &json)
{
    json.allowOnly({"file", "pixels", "path", "modified"});
    return {json["file"].string(), json["pixels"].string(), json["path"].string(),
            qint64(json["modified"].number(0, -1e15, 1e15))};
}

QJsonObject toJson(const PictureIdentity &picture)
{
    QJsonObject json{{"file", picture.file}, {"pixels", picture.pixels}};
    if (!picture.path.isEmpty())
        json["path"] = picture.path, json["modified"] = picture.modified;
    return json;
}

Step readStep(const JsonReader &json)
{
    return StepReader({}, recipeFormat).step(json, 0);
}

QByteArray stepText(const Step &step)
{
    QByteArrayList members;
    if (step.id)
        members << member("id", step.id.text());
    if (!step.isGroup())
        members << member("filter", step.filter) << member("version", step.version);
    if (!step.name.isEmpty())
        members << member("name", step.name);
    if (!step.enabled)
        members << member("enabled", false);
    if (!step.isGroup())
        members << member("values", step.values);
    const QJsonObject layer = step.layer ? toJson(*step.layer) : QJsonObject();
    for (const QString &key : layerKeys()) {
        if (layer.contains(key))
            members << member(qPrintable(key), layer[key]);
    }
    if (step.opacity != 1)
        members << member("opacity", step.opacity);
    if (step.blend != Blend::Normal)
        members << member("blend", blendNames()[int(step.blend)]);
    if (step.mask != Mask())
        members << member("mask", toJson(step.mask));
    if (step.order != ChannelOrder::Usual)
        members << member("order", channelOrderNames()[int(step.order)]);
    if (step.isGroup())
        members << stepsMember(step.steps);
    return enclosed('{', members, '}');
}

} // namespace pixkiln
