#include "cli/command.h"
#include "cli/console.h"
#include "cli/engine.h"
#include "core/base/jsontext.h"
#include "core/recipe/steptext.h"

#include <QJsonArray>

namespace pixkiln::cli {
namespace {

QJsonObject describe(const Filter &filter)
{
    QJsonArray parameters;
    for (const Parameter &parameter : filter.parameters)
        parameters.append(toJson(parameter));
    return {{"id", filter.id},
            {"name", filter.name},
            {"category", filter.category},
            {"version", filter.version},
            {"description", filter.description},
            {"parameters", parameters}};
}

/// A value in the command line's STEP syntax.
QString valueText(const QJsonValue &value)
{
    if (value.isString())
        return value.toString().isEmpty() ? QStringLiteral("\"\"") : value.toString();
    return jsonText(value);
}

QString allowedText(const Parameter &parameter)
{
    QStringList choices;
    for (const Parameter::Choice &choice : parameter.choices)
        choices.append(choice.id);
    if (!choices.isEmpty())
        return choices.join(", ");
    const QString type = parameterTypeNames()[int(parameter.type)];
    if (!parameter.isNumber() || parameter.type == Parameter::Type::Seed)
        return type;
    return Text::tr("%1, %2 to %3 %4")
        .arg(type, numberText(parameter.min), numberText(parameter.max), parameter.unit)
        .trimmed();
}

void printDetails(const Filter &filter)
{
    print(
        QString("%1 %2: %3 (%4)\n%5").arg(filter.id, filter.version, filter.name, filter.category, filter.description));
    QList<QStringList> rows;
    for (const Parameter &parameter : filter.parameters)
        rows.append({parameter.id + '=' + valueText(parameter.defaultValue), allowedText(parameter),
                     parameter.tooltip.isEmpty() ? parameter.label : parameter.tooltip});
    if (!rows.isEmpty())
        print('\n' + table(rows, 2));
    print('\n' + Text::tr("Every step also takes opacity, blend and mask."));
}

void printList(const QList<FilterPtr> &filters)
{
    QList<QStringList> rows;
    QString category;
    for (const FilterPtr &filter : filters) {
        if (std::exchange(category, filter->category) != filter->category)
            rows.append(QStringList(category));
        rows.append({"  " + filter->id, filter->description});
    }
    print(table(rows));
}

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    const QStringList &ids = arguments.positional();
    if (ids.size() > 1)
        return wrongUsage(Text::tr("filters takes one id at most"));
    PK_TRY(catalog, loadCatalog(arguments));
    QList<FilterPtr> filters = catalog.sorted();
    if (ids.isEmpty()) {
        for (const Catalog::Problem &problem : catalog.problems())
            tell(problem.error);
    } else {
        PK_TRY(filter,
               isPluginPath(ids.first()) ? loadPlugin(ids.first()).map_error(notUsage) : catalog.find(ids.first()));
        filters = {filter};
    }

    if (arguments.has("json")) {
        QJsonArray all;
        for (const FilterPtr &filter : filters)
            all.append(describe(*filter));
        print(QJsonDocument(all));
    } else if (ids.isEmpty()) {
        printList(filters);
    } else {
        printDetails(*filters.first());
    }
    return Status::Done;
}

} // namespace

Command filtersCommand()
{
    return {
        "filters",
        "[ID] [--json]",
        Text::tr("Lists the filters, or one filter's parameters."),
        {},
        {{"json", {}, Text::tr("Print an array of objects with id, name, category and parameters.")}, pluginsOption()},
        run};
}

} // namespace pixkiln::cli
