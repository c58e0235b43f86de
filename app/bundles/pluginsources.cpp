#include "bundles/pluginsources.h"

#include "bundles/download.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {
namespace {

/// One address to a line.
QString listPath()
{
    return userDataPath("plugin-sources.txt");
}

Result<QUrl> addressOf(const QString &place)
{
    QUrl address = place.contains("://") ? QUrl(place) : QUrl::fromLocalFile(QFileInfo(place).absoluteFilePath());
    const bool isAllowed =
        address.isLocalFile() ? address.host().isEmpty() : address.scheme() == u"https" && !address.host().isEmpty();
    if (place.isEmpty() || !address.isValid() || !isAllowed)
        return fail(Error::Kind::Invalid,
                    Text::tr("\"%1\" is neither an https:// address nor a local folder").arg(place));
    address.setPath(QDir::cleanPath(address.path() + (address.path().endsWith(".json") ? "" : "/index.json")));
    return address;
}

template <typename Change>
Result<> changeSources(const Change &change)
{
    const Result<Handle> lock = lockFolder(QFileInfo(listPath()).path());
    PK_CHECK(lock);
    PK_TRY(sources, pluginSources());
    PK_CHECK(change(sources));
    return writeFileAtomically(listPath(), QUrl::toStringList(sources, QUrl::FullyEncoded).join(u'\n').toUtf8() + '\n');
}

} // namespace

Result<QList<QUrl>> pluginSources()
{
    PK_TRY(bytes, QFileInfo::exists(listPath()) ? readSmallFile(listPath(), limits::jsonBytes) : QByteArray());
    QList<QUrl> sources;
    for (const QString &line : decodeText(bytes).split(u'\n')) {
        if (line.trimmed().isEmpty())
            continue;
        PK_TRY(address, addressOf(line.trimmed()).map_error([](const Error &error) {
            return Error{Error::Kind::Damaged, listPath() + ": " + error.message};
        }));
        sources << address;
    }
    return sources;
}

Result<QUrl> addPluginSource(const QString &place)
{
    PK_TRY(address, addressOf(place));
    if (address.isLocalFile() && !QFileInfo::exists(address.toLocalFile()))
        return fail(Error::Kind::File,
                    Text::tr("%1: no such file; \"pixkiln plugin index\" makes one").arg(address.toLocalFile()));
    PK_CHECK(changeSources([&](QList<QUrl> &sources) {
        if (!sources.contains(address))
            sources << address;
        return Result<>();
    }));
    return address;
}

Result<> removePluginSource(const QString &place)
{
    PK_TRY(address, addressOf(place));
    return changeSources([&](QList<QUrl> &sources) -> Result<> {
        if (sources.removeAll(address) == 0)
            return fail(Error::Kind::Invalid, Text::tr("%1 is not one of the sources").arg(place));
        return {};
    });
}

Offers fetchOffers(const QList<QUrl> &sources, const std::stop_token &stop)
{
    Offers offers;
    for (const QUrl &source : sources) {
        const Result<QList<Offer>> listed =
            download(source, limits::jsonBytes, stop, std::chrono::seconds(30)).and_then([&](const QByteArray &bytes) {
                return parseIndex(bytes, source);
            });
        if (!listed)
            offers.problems << listed.error();
        QMap<QString, Offer> newest;
        for (const Offer &offer : listed.value_or(QList<Offer>())) {
            if (!newest.contains(offer.id) || isNewer(offer.version, newest[offer.id].version))
                newest[offer.id] = offer;
        }
        offers.plugins << newest.values();
    }
    return offers;
}

Result<QByteArray> fetchFile(const Offer &offer, const IndexedFile &file, const std::stop_token &stop)
{
    QUrl address = offer.source.adjusted(QUrl::RemoveFilename);
    address.setPath(address.path() + file.path);
    PK_TRY(bytes, download(address, address.isLocalFile() ? limits::bundleBytes : file.size, stop));
    if (IndexedFile::of(file.path, bytes) != file) {
        return fail(Error::Kind::Damaged, Text::tr("%1: its SHA-256 sum is not the one in the index, so it is not used")
                                              .arg(address.toDisplayString(QUrl::PreferLocalFile)));
    }
    return bytes;
}

bool isUpdate(const Offer &offer, const InstalledPlugin &plugin)
{
    return offer.id == plugin.id && offer.source == plugin.source
           && (!plugin.filter || isNewer(offer.version, (*plugin.filter)->version));
}

Result<> installOffer(const Offer &offer, const std::stop_token &stop)
{
    const InstalledPlugins installed;
    if (const Result<InstalledPlugin> old = installed.find(offer.id); old && old->source != offer.source) {
        return fail(Error::Kind::File,
                    Text::tr("%1 was installed from %2; to take it from another source, remove it first")
                        .arg(offer.id, old->source.isEmpty() ? Text::tr("a file")
                                                             : old->source.toDisplayString(QUrl::PreferLocalFile)));
    }
    PK_TRY(bytes, fetchFile(offer, offer.bundle, stop));
    PK_TRY(bundle, parseBundle(bytes, offer.id));
    if (bundle.filter->id != offer.id || bundle.filter->version != offer.version) {
        return fail(Error::Kind::Damaged,
                    Text::tr("the index lists %1 %2, but the bundle holds %3 %4, so it is not installed")
                        .arg(offer.id, offer.version, bundle.filter->id, bundle.filter->version));
    }
    return installed.install(bundle, offer.source);
}

} // namespace pixkiln
