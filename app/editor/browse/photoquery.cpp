#include "editor/browse/photoquery.h"

namespace pixkiln {
namespace {

using Flag = Annotations::Flag;

bool hasWords(const QStringList &words, const QString &path, const PhotoDetails &photo)
{
    const Annotations &said = photo.annotations;
    const ShootingData &shot = photo.info.shot;
    const QString all =
        (QStringList{path.section(u'/', -1), said.title.value_or(QString()), said.caption.value_or(QString()),
                     said.copyright.value_or(QString()), shot.camera, shot.lens, shot.taken}
         + said.keywords.value_or(QStringList()))
            .join(u'\n')
            .normalized(QString::NormalizationForm_C);
    return std::ranges::all_of(words, [&](const QString &word) { return all.contains(word, Qt::CaseInsensitive); });
}

bool passes(const PhotoQuery &query, const PhotoDetails &photo)
{
    const Flag flag = photo.annotations.flagOrNone();
    const std::array byFlag{true, flag == Flag::Pick, flag == Flag::None, flag != Flag::Reject, flag == Flag::Reject};
    const auto is = [](const QString &wanted, const QString &value) { return wanted.isEmpty() || wanted == value; };
    return photo.annotations.starCount() >= query.leastStars && byFlag.at(size_t(query.flagged))
           && (!query.label || query.label == photo.annotations.labelOrNone())
           && (!query.isEdited || query.isEdited == photo.isEdited) && is(query.type, photo.info.format)
           && is(query.camera, photo.info.shot.camera) && is(query.lens, photo.info.shot.lens);
}

/// The best photos come first, and those that lack the value come last.
std::pair<qint64, QString> sortKey(PhotoQuery::Order order, const PhotoDetails &photo)
{
    using Order = PhotoQuery::Order;
    const Annotations &said = photo.annotations;
    const auto byText = [](const QString &text) {
        return std::pair<qint64, QString>(text.isEmpty(), text.toCaseFolded());
    };
    switch (order) {
    case Order::Name: break;
    case Order::Taken: return {photo.seconds, {}};
    case Order::Stars: return {-said.starCount(), {}};
    case Order::Flag: return {(said.flag == Flag::Reject) - (said.flag == Flag::Pick), {}};
    case Order::Label: return {(int(said.labelOrNone()) + labelNames().size() - 1) % labelNames().size(), {}};
    case Order::Edited: return {!photo.isEdited, {}};
    case Order::Type: return byText(photo.info.format);
    case Order::Camera: return byText(photo.info.shot.camera);
    case Order::Lens: return byText(photo.info.shot.lens);
    case Order::Title: return byText(said.title.value_or(QString()));
    }
    return {};
}

} // namespace

QStringList runQuery(const PhotoQuery &query, const QStringList &paths, const PhotoIndex &index)
{
    using Row = std::pair<std::pair<qint64, QString>, QString>;
    const bool filters = query.filters(), needsDetails = query.needsDetails();
    const QStringList words = query.text.normalized(QString::NormalizationForm_C).split(u' ', Qt::SkipEmptyParts);
    std::vector<Row> rows;
    QStringList unknown;
    for (const QString &path : paths) {
        const PhotoDetails *photo = needsDetails ? index.find(path) : nullptr;
        if (photo && passes(query, *photo) && (words.isEmpty() || hasWords(words, path, *photo)))
            rows.emplace_back(sortKey(query.order, *photo), path);
        else if (!photo && !filters && query.order == PhotoQuery::Order::Name)
            rows.push_back({{}, path});
        else if (!photo && !filters)
            unknown << path;
    }
    std::ranges::stable_sort(rows, {}, &Row::first);
    QStringList result;
    std::ranges::transform(rows, std::back_inserter(result), &Row::second);
    if (query.isReversed)
        std::ranges::reverse(result);
    return result + unknown;
}

} // namespace pixkiln
