#include "authoring/check.h"
#include "cli/console.h"
#include "cli/engine.h"
#include "cli/plugin/plugin.h"
#include "core/recipe/steptext.h"

#include <QFileInfo>
#include <QJsonArray>

namespace pixkiln::cli {
namespace {

using Verdict = CheckResult::Verdict;

struct Subject {
    QString name;
    QString path;
    Result<FilterPtr> filter;
};

Result<QList<Subject>> subjectsOf(const Arguments &arguments)
{
    if (arguments.has("all") == !arguments.positional().isEmpty())
        return wrongUsage(Text::tr("check needs a plugin's folder, an id, or else --all"));
    PK_TRY(catalog, loadCatalog(arguments));
    QList<Subject> subjects;
    if (arguments.has("all")) {
        for (const FilterPtr &filter : catalog.sorted())
            subjects << Subject{filter->id, catalog.pathOf(filter->id), filter};
        for (const auto &[folder, error] : catalog.problems())
            subjects << Subject{folder, folder, fail(error)};
    }
    for (const QString &name : arguments.positional()) {
        const Result<FilterPtr> known = catalog.find(name);
        if (isPluginPath(name) || (!known && QFileInfo(name).isDir()))
            subjects << Subject{name, name, loadPlugin(name)};
        else if (known || std::ranges::any_of(catalog.problems(), [&](const Catalog::Problem &problem) {
                     return problem.error.message == known.error().message;
                 }))
            subjects << Subject{name, catalog.pathOf(name), known};
        else
            return fail(known.error());
    }
    return subjects;
}

CheckReport unloadable(const QString &name, const Error &error)
{
    return {name, {{"schema", {}, Verdict::Failed, error.message}}};
}

QString linesOf(const CheckReport &report, bool brief)
{
    QList<QStringList> rows;
    QString details;
    const auto onOneDevice = std::ranges::count(report.results, QString("build"), &CheckResult::check) < 2;
    for (const CheckResult &result : report.results) {
        if (brief && result.verdict != Verdict::Failed && result.check != "speed")
            continue;
        const QString verdict = result.verdict == Verdict::Passed   ? Text::tr("ok")
                                : result.verdict == Verdict::Failed ? Text::tr("FAILED")
                                                                    : Text::tr("skipped");
        const bool namesDevice = !result.device.isEmpty() && (!onOneDevice || result.check == "build");
        QStringList said{namesDevice ? result.device : QString(), result.note};
        said.removeAll(QString());
        rows << QStringList{verdict, result.check, said.join(": ")};
        if (!result.details.isEmpty())
            details += '\n' + result.details.trimmed();
    }
    for (const Mistake &mistake : report.mistakes)
        rows << QStringList{Text::tr("warning"), {}, mistake.message()};
    return (report.plugin + '\n' + table(rows, 2) + details).trimmed();
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    PK_TRY(subjects, subjectsOf(arguments));
    PK_TRY(options, rendererOptions(arguments));
    PK_TRY(checker, Checker::start({options, !arguments.has("no-speed"), !arguments.has("no-oclgrind")}));
    const bool several = arguments.has("all") || subjects.size() > 1;
    QJsonArray reports;
    int failures = 0;
    for (const auto &[name, path, filter] : subjects) {
        PK_TRY(report, filter ? checker->check(*filter, readExpectations(path, *filter), stop)
                              : unloadable(name, filter.error()));
        failures += !report.passed();
        if (arguments.has("json"))
            reports << toJson(report);
        else
            print(linesOf(report, several));
    }
    if (arguments.has("json"))
        print(several ? QJsonDocument(reports) : QJsonDocument(reports.first().toObject()));
    else if (several)
        print(Text::tr("%1 of %2 plugins passed.").arg(subjects.size() - failures).arg(subjects.size()));
    return failures == 0 ? Status::Done : Status::Failed;
}

} // namespace

Command pluginCheckCommand()
{
    QList<Option> options{{"all", {}, Text::tr("Check every plugin that the editor would load.")},
                          {"json", {}, Text::tr("Print JSON.")},
                          {"no-speed", {}, Text::tr("Do not time it.")},
                          {"no-oclgrind", {}, Text::tr("Do not run it under Oclgrind.")}};
    options << engineOptions();
    options.removeIf([](const Option &option) { return option.name == "trace"; });
    return {"check",
            "DIR | ID | --all",
            Text::tr("Tries a plugin in every way that its users will."),
            Text::tr("It uses every device unless --device names one. The status is 1 if a check fails."),
            options,
            run};
}

} // namespace pixkiln::cli
