// The subcommands that get plugins from published indexes.

#include "bundles/pluginsources.h"
#include "cli/console.h"
#include "cli/plugin/plugin.h"

namespace pixkiln::cli {
namespace {

QString shown(const QUrl &source)
{
    return source.toDisplayString(QUrl::PreferLocalFile);
}

/// Names each source that cannot be read, and goes on with the others.
Result<Offers> offersOf(const std::function<bool(const QUrl &)> &isWanted, const std::stop_token &stop)
{
    PK_TRY(sources, pluginSources());
    if (sources.isEmpty())
        return fail(Error::Kind::File,
                    Text::tr("there are no sources of plugins yet; \"pixkiln plugin source add ADDRESS\" adds one"));
    sources.removeIf(std::not_fn(isWanted));
    Offers offers = fetchOffers(sources, stop);
    for (const Error &problem : std::as_const(offers.problems))
        tell(problem.message);
    return offers;
}

Result<Status> source(const Arguments &arguments, const std::stop_token &)
{
    const QStringList &words = arguments.positional();
    if (words.size() == 2 && words[0] == u"add") {
        PK_TRY(address, addPluginSource(words[1]));
        print(Text::tr("Added %1.").arg(shown(address)));
    } else if (words.size() == 2 && words[0] == u"remove") {
        PK_CHECK(removePluginSource(words[1]));
    } else if (words == QStringList("list")) {
        PK_TRY(sources, pluginSources());
        for (const QUrl &address : std::as_const(sources))
            print(shown(address));
    } else {
        return wrongUsage(Text::tr("source needs \"add ADDRESS\", \"remove ADDRESS\" or \"list\""));
    }
    return Status::Done;
}

Result<Status> search(const Arguments &arguments, const std::stop_token &stop)
{
    PK_TRY(offers, offersOf([](const QUrl &) { return true; }, stop));
    QList<QStringList> rows;
    for (const Offer &offer : std::as_const(offers.plugins)) {
        const QString text = QStringList{offer.id, offer.name, offer.description, offer.author}.join(u' ');
        if (std::ranges::all_of(arguments.positional(),
                                [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); }))
            rows.append({offer.id, offer.version, offer.name, shown(offer.source)});
    }
    if (!rows.isEmpty())
        print(table(rows));
    else if (offers.problems.isEmpty())
        tell(Text::tr("no plugin matches"));
    return offers.problems.isEmpty() ? Status::Done : Status::Failed;
}

Result<Status> update(const Arguments &arguments, const std::stop_token &stop)
{
    QList<InstalledPlugin> plugins =
        arguments.positional().isEmpty() ? InstalledPlugins().list() : QList<InstalledPlugin>();
    plugins.removeIf([](const InstalledPlugin &plugin) { return plugin.source.isEmpty(); });
    for (const QString &id : arguments.positional()) {
        PK_TRY(plugin, InstalledPlugins().find(id));
        if (plugin.source.isEmpty())
            return fail(Error::Kind::File,
                        Text::tr("%1 was installed from a file; install a newer file to update it").arg(id));
        plugins << plugin;
    }
    PK_TRY(
        offers,
        offersOf([&](const QUrl &source) { return std::ranges::count(plugins, source, &InstalledPlugin::source) > 0; },
                 stop));
    bool allWent = offers.problems.isEmpty();
    for (const InstalledPlugin &plugin : std::as_const(plugins)) {
        const auto offer = std::ranges::find_if(
            offers.plugins, [&](const Offer &one) { return one.id == plugin.id && one.source == plugin.source; });
        if (offer == offers.plugins.end()) {
            tell(Text::tr("%1 was not found in %2").arg(plugin.id, shown(plugin.source)));
        } else if (!isUpdate(*offer, plugin)) {
            print(Text::tr("%1 is up to date.").arg(plugin.id));
        } else if (const Result<> done = installOffer(*offer, stop)) {
            print(Text::tr("Updated %1 to %2.").arg(plugin.id, offer->version));
        } else {
            tell(done.error().message);
            allWent = false;
        }
    }
    return allWent ? Status::Done : Status::Failed;
}

Result<Status> restore(const Arguments &arguments, const std::stop_token &)
{
    PK_TRY(id, onlyArgument(arguments, Text::tr("a plugin's id")));
    PK_CHECK(InstalledPlugins().restore(id));
    PK_TRY(plugin, InstalledPlugins().find(id));
    PK_TRY(filter, plugin.filter.map_error(notUsage));
    print(Text::tr("Restored %1 %2.").arg(id, filter->version));
    return Status::Done;
}

} // namespace

Result<Status> installFromSource(const QString &id, const QString &source, const std::stop_token &stop)
{
    PK_TRY(offers, offersOf([&](const QUrl &address) { return shown(address).contains(source); }, stop));
    QStringList ids, sources;
    for (const Offer &offer : std::as_const(offers.plugins)) {
        ids << offer.id;
        if (offer.id == id)
            sources << shown(offer.source);
    }
    if (sources.isEmpty())
        return fail(Error::Kind::File, unknownName(Text::tr("published plugin"), id, ids));
    if (sources.size() > 1)
        return wrongUsage(Text::tr("%1 is offered by %2; choose with --from").arg(id, sources.join(Text::tr(" and "))));
    const Offer &offer = offers.plugins.at(ids.indexOf(id));
    PK_CHECK(installOffer(offer, stop).map_error(notUsage));
    print(Text::tr("Installed %1 %2 from %3.").arg(id, offer.version, sources.first()));
    tell(Text::tr("a plugin is code, which runs when you use the filter; keep only those that you trust"));
    return Status::Done;
}

Command pluginSourceCommand()
{
    return {"source",
            "add|remove ADDRESS | list",
            Text::tr("Keeps the list of places that plugins come from."),
            Text::tr("A source is an https:// address or a local folder. Adding one fetches nothing."),
            {},
            source};
}

Command pluginSearchCommand()
{
    return {"search", "[WORD]...", Text::tr("Lists what the sources offer."), {}, {}, search};
}

Command pluginUpdateCommand()
{
    return {"update", "[ID]...", Text::tr("Updates plugins, each from the source that it came from."), {}, {}, update};
}

Command pluginRestoreCommand()
{
    return {"restore", "ID", Text::tr("Goes back to the version before a plugin's last update."), {}, {}, restore};
}

} // namespace pixkiln::cli
