#include "formats/annotations.h"

#include <QJsonArray>

namespace pixkiln {
namespace {

void forEachMember(const auto &visit)
{
    visit(&Annotations::stars), visit(&Annotations::flag), visit(&Annotations::label), visit(&Annotations::title);
    visit(&Annotations::caption), visit(&Annotations::copyright), visit(&Annotations::keywords);
}

template <typename Choice>
std::optional<Choice> chosen(const QStringList &names, const QJsonValue &json)
{
    const qsizetype index = names.indexOf(json.toString());
    return index < 0 ? std::nullopt : std::optional(Choice(index));
}

std::optional<QString> textOf(const QJsonValue &json)
{
    return json.isString() ? std::optional(json.toString()) : std::nullopt;
}

} // namespace

Annotations Annotations::with(const Annotations &top) const
{
    Annotations both = *this;
    forEachMember([&](auto member) { both.*member = top.*member ? top.*member : both.*member; });
    return both;
}

Annotations Annotations::undoing(const Annotations &change) const
{
    Annotations back;
    forEachMember([&](auto member) {
        if (change.*member)
            this->*member ? void(back.*member = this->*member) : void((back.*member).emplace());
    });
    return back;
}

Annotations Annotations::beyond(const Annotations &other) const
{
    Annotations news;
    forEachMember([&](auto member) { news.*member = this->*member == other.*member ? std::nullopt : this->*member; });
    return news;
}

const QStringList &flagNames()
{
    static const QStringList names{"none", "pick", "reject"};
    return names;
}

const QStringList &labelNames()
{
    static const QStringList names{"none", "red", "yellow", "green", "blue", "purple"};
    return names;
}

QJsonObject toJson(const Annotations &annotations)
{
    QJsonObject json;
    if (annotations.stars)
        json["stars"] = *annotations.stars;
    if (annotations.flag)
        json["flag"] = flagNames().at(int(*annotations.flag));
    if (annotations.label)
        json["label"] = labelNames().at(int(*annotations.label));
    if (annotations.keywords)
        json["keywords"] = QJsonArray::fromStringList(*annotations.keywords);
    for (const auto &[key, text] : {std::pair("title", annotations.title),
                                    {"caption", annotations.caption},
                                    {"copyright", annotations.copyright}}) {
        if (text)
            json[key] = *text;
    }
    return json;
}

Annotations annotationsFromJson(const QJsonValue &json)
{
    const int stars = json["stars"].toInt(-1);
    return {stars >= 0 && stars <= 5 ? std::optional(stars) : std::nullopt,
            chosen<Annotations::Flag>(flagNames(), json["flag"]),
            chosen<Annotations::Label>(labelNames(), json["label"]),
            textOf(json["title"]),
            textOf(json["caption"]),
            textOf(json["copyright"]),
            json["keywords"].isArray() ? std::optional(json["keywords"].toVariant().toStringList()) : std::nullopt};
}

} // namespace pixkiln
