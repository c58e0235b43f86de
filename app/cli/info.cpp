#include "cli/command.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "formats/messages.h"
#include "photos/storedannotations.h"

#include <QJsonArray>

namespace pixkiln::cli {
namespace {

Result<QJsonObject> describe(const QString &path, const std::stop_token &stop)
{
    PK_TRY(info, readPictureInfo(path, forRendering({}), stop));
    const StoredAnnotations stored = readStoredAnnotations(path);
    for (const QString &problem : stored.problems)
        tell(Text::tr("warning: %1").arg(problem));
    const Annotations none{0, Annotations::Flag::None, Annotations::Label::None};
    QJsonObject json = toJson(none.with(info.annotations).with(stored.values));
    const QJsonObject all = toJson(info);
    for (const char *key : {"format", "camera", "lens", "iso", "shutter", "aperture", "focalLength", "taken"}) {
        if (all[key].toDouble() > 0 || !all[key].toString().isEmpty())
            json[key] = all[key];
    }
    json["path"] = path;
    json["width"] = info.size.width();
    json["height"] = info.size.height();
    return json;
}

void printRows(const QJsonObject &json)
{
    QList<QStringList> rows;
    for (const char *key : {"format", "width", "height", "taken", "camera", "lens", "iso", "shutter", "aperture",
                            "focalLength", "stars", "flag", "label", "title", "caption", "keywords", "copyright"}) {
        const QJsonValue value = json[key];
        const QString text =
            value.isDouble() ? QString::number(value.toDouble()) : value.toVariant().toStringList().join(", ");
        if (!text.isEmpty())
            rows.append({key, plainText(text)});
    }
    print(json["path"].toString() + u'\n' + table(rows, 2));
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    if (arguments.positional().isEmpty())
        return wrongUsage(Text::tr("info needs a picture or a folder: pixkiln info FILE..."));
    QJsonArray all;
    const Status status = forEachPicture(arguments.positional(), stop, [&](const QString &path) {
        return describe(path, stop).map([&](const QJsonObject &json) {
            arguments.has("json") ? all.append(json) : printRows(json);
        });
    });
    if (arguments.has("json"))
        print(QJsonDocument(all));
    return status;
}

} // namespace

Command infoCommand()
{
    return {"info",
            "FILE... [--json]",
            Text::tr("Prints the size, shooting data and rating of pictures."),
            Text::tr("A folder stands for its pictures."),
            {{"json", {}, Text::tr("Print an array of objects.")}},
            run};
}

} // namespace pixkiln::cli
