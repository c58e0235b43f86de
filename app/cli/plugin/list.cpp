#include "bundles/installedplugins.h"
#include "cli/console.h"
#include "cli/plugin/plugin.h"

#include <QJsonArray>

namespace pixkiln::cli {
namespace {

QJsonObject describe(const InstalledPlugin &plugin)
{
    QJsonObject object{{"id", plugin.id}, {"folder", plugin.folder}, {"enabled", plugin.enabled}};
    if (!plugin.filter) {
        object["error"] = plugin.filter.error().message;
        return object;
    }
    const Filter &filter = **plugin.filter;
    object["id"] = filter.id; // A folder that was put there by hand may have another name.
    object["version"] = filter.version;
    object["name"] = filter.name;
    object["author"] = filter.author;
    object["license"] = filter.license;
    return object;
}

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    if (!arguments.positional().isEmpty())
        return wrongUsage(Text::tr("list takes no argument such as \"%1\"").arg(arguments.positional().first()));
    QJsonArray all;
    QList<QStringList> rows;
    for (const InstalledPlugin &plugin : InstalledPlugins().list()) {
        const QJsonObject object = describe(plugin);
        all.append(object);
        QStringList row{object["id"].toString(), !plugin.enabled ? Text::tr("disabled")
                                                 : plugin.filter ? Text::tr("enabled")
                                                                 : Text::tr("broken")};
        for (const char *key : {"version", "name", "author", "license"})
            row << object[key].toString().simplified();
        rows << row;
        if (!plugin.filter)
            tell(plugin.filter.error());
    }
    if (arguments.has("json"))
        print(QJsonDocument(all));
    else if (rows.isEmpty())
        tell(Text::tr("no plugins are installed in %1").arg(Catalog::userFolder()));
    else
        print(table(rows));
    return Status::Done;
}

} // namespace

Command pluginListCommand()
{
    return {"list",
            "[--json]",
            Text::tr("Lists the installed plugins."),
            Text::tr("\"pixkiln filters\" lists the built-in ones too."),
            {{"json", {}, Text::tr("Print an array of objects.")}},
            run};
}

} // namespace pixkiln::cli
