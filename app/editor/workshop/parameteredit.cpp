#include "editor/workshop/parameteredit.h"

#include "core/plugin/manifest.h"
#include "core/plugin/manifestparts.h"
#include "editor/workshop/jsonedit.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace pixkiln {
namespace {

QJsonArray parametersOf(const QString &manifest)
{
    return QJsonDocument::fromJson(manifest.toUtf8())["parameters"].toArray();
}

/// Whether the parameter at `index`, or a new one, may have that id. No other may have it now, or have had it before.
bool isFree(const QString &manifest, const QString &id, int index = -1)
{
    const QJsonArray parameters = parametersOf(manifest);
    for (int other = 0; other < parameters.size(); ++other) {
        const QJsonValue one = parameters[other];
        if (one["id"] == id || (other != index && one["formerly"].toVariant().toStringList().contains(id)))
            return false;
    }
    return isUsableName(id);
}

QString ifValid(const QString &changed, int index, const QString &unchanged)
{
    const JsonReader json = JsonReader::of(parametersOf(changed).at(index));
    manifest::readParameter(json);
    return json.status() ? changed : unchanged;
}

} // namespace

QString withNewParameter(const QString &manifest, const QString &type)
{
    static const QJsonObject usual = QJsonDocument::fromJson(R"({
        "int": {"default": 1, "min": 0, "max": 10}, "float": {"default": 0.5, "min": 0, "max": 1},
        "bool": {"default": false}, "choice": {"default": "first", "choices": ["first", "second"]},
        "color": {"default": "#ff8000"}, "point": {"default": [0.5, 0.5]},
        "rect": {"default": [0.25, 0.25, 0.5, 0.5]}, "angle": {"default": 0}, "length": {"default": 10, "max": 100},
        "curve": {"default": [[0, 0], [1, 1]]}, "gradient": {"default": [[0, "#000000"], [1, "#ffffff"]]},
        "matrix": {"default": [[1, 0], [0, 1]]}, "vector": {"default": [0, 0, 0]}, "lens": {"default": ""},
        "range": {"default": [0, 1], "min": 0, "max": 1}, "text": {"default": ""}, "spots": {"default": []}
    })")
                                         .object();
    QJsonObject parameter = usual[type].toObject();
    const QString stem = QString(type).replace(u'-', u'_');
    int number = 1;
    while (!isFree(manifest, stem + QString::number(number)))
        ++number;
    parameter["id"] = stem + QString::number(number);
    parameter["type"] = type;
    return withItemAdded(manifest, "parameters", parameter);
}

QString withParameterRenamed(const QString &manifest, int index, const QString &id)
{
    if (!isFree(manifest, id, index))
        return manifest;
    const QJsonValue old = parametersOf(manifest).at(index);
    QStringList former = old["formerly"].toVariant().toStringList() << old["id"].toString();
    former.removeAll(id);
    return withMember(withMember(manifest, {"parameters", index}, "id", id), {"parameters", index}, "formerly",
                      QJsonArray::fromStringList(former));
}

QString withDefault(const QString &manifest, int index, const QString &typed)
{
    const QJsonValue old = parametersOf(manifest).at(index)["default"],
                     parsed = QJsonDocument::fromJson('[' + typed.toUtf8() + ']')[0];
    return ifValid(
        withMember(manifest, {"parameters", index}, "default", old.isString() || parsed.isUndefined() ? typed : parsed),
        index, manifest);
}

QString withChoices(const QString &manifest, int index, const QString &typed)
{
    const QJsonValue old = parametersOf(manifest).at(index);
    QJsonArray choices;
    QStringList ids;
    for (const QString &word : typed.split(u',', Qt::SkipEmptyParts)) {
        ids << word.simplified().toLower().replace(u' ', u'-');
        // A choice that stays keeps its label.
        const QJsonArray before = old["choices"].toArray();
        const auto kept =
            std::find_if(before.begin(), before.end(), [&](const QJsonValue &one) { return one["id"] == ids.last(); });
        choices << (kept == before.end() ? QJsonValue(ids.last()) : QJsonValue(*kept));
    }
    const QString usual = ids.contains(old["default"].toString()) ? old["default"].toString() : ids.value(0);
    return ifValid(withMember(withMember(manifest, {"parameters", index}, "choices", choices), {"parameters", index},
                              "default", usual),
                   index, manifest);
}

} // namespace pixkiln
