#include "bundles/pluginindex.h"

#include "core/base/jsonreader.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QVersionNumber>

namespace pixkiln {
namespace {

constexpr int indexFormat = 1, mostOffers = 10'000;

IndexedFile readFile(const JsonReader &json)
{
    if (!json.exists())
        return {};
    IndexedFile file{json.required("path").string(),
                     qint64(json.required("size").number(0, 0, double(limits::bundleBytes))),
                     json.required("sha256").string().toLower()};
    if (file.path.isEmpty() || file.path.startsWith(u'/') || file.path.split(u'/').contains(u".."))
        json["path"].complain(Text::tr("\"%1\" is not a file in or below the index's folder").arg(file.path));
    return file;
}

QJsonValue toJson(const IndexedFile &file)
{
    return file.path.isEmpty() ? QJsonValue(QJsonValue::Undefined)
                               : QJsonObject{{"path", file.path}, {"size", file.size}, {"sha256", file.sha256}};
}

/// What a stranger wrote is printed, so it may not steer the terminal.
QString readLine(const JsonReader &json)
{
    static const QRegularExpression controls(R"(\p{Cc})");
    return json.string().replace(controls, " ");
}

} // namespace

IndexedFile IndexedFile::of(const QString &path, const QByteArray &bytes)
{
    return {path, bytes.size(), QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex()};
}

Offer Offer::of(const Filter &filter)
{
    return {filter.id, filter.version, filter.name, filter.description, filter.author, filter.license};
}

Result<QList<Offer>> parseIndex(const QByteArray &bytes, const QUrl &source)
{
    PK_TRY(json, JsonReader::parse(decodeText(bytes), source.toDisplayString(QUrl::PreferLocalFile)));
    json.checkFormat(indexFormat);
    QList<Offer> offers;
    // Unknown keys are passed over, so that an index may say more to later versions.
    for (const JsonReader &entry : json.required("plugins").items(mostOffers)) {
        offers.append({readLine(entry.required("id")), readLine(entry.required("version")),
                       readLine(entry.required("name")), readLine(entry["description"]), readLine(entry["author"]),
                       readLine(entry["license"]), readFile(entry.required("bundle")), readFile(entry["preview"]),
                       source});
    }
    PK_CHECK(json.status());
    return offers;
}

QByteArray indexText(const QList<Offer> &offers)
{
    QJsonArray plugins;
    for (const Offer &offer : offers) {
        QJsonObject entry{{"id", offer.id},
                          {"version", offer.version},
                          {"name", offer.name},
                          {"description", offer.description},
                          {"author", offer.author},
                          {"license", offer.license},
                          {"bundle", toJson(offer.bundle)}};
        entry.insert("preview", toJson(offer.preview));
        plugins << entry;
    }
    return QJsonDocument(QJsonObject{{"format", indexFormat}, {"plugins", plugins}}).toJson();
}

bool isNewer(const QString &version, const QString &than)
{
    const auto rank = [](const QString &text) {
        const QString suffix = text.section(u'+', 0, 0).section(u'-', 1);
        return std::tuple(QVersionNumber::fromString(text).normalized(), suffix.isEmpty(), suffix);
    };
    return rank(than) < rank(version);
}

} // namespace pixkiln
