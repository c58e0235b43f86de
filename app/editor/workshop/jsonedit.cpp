#include "editor/workshop/jsonedit.h"

#include "core/base/jsontext.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace pixkiln {

namespace {

/// A member of an object, or an element of an array, as offsets in the text.
struct Item {
    QString key;
    qsizetype start = 0, value = 0, end = 0;
};

/// The items of the object or array that opens at `open`. The text must be well-formed.
QList<Item> itemsOf(const QString &text, qsizetype open)
{
    QList<Item> items;
    bool between = true, afterColon = false;
    for (qsizetype at = open + 1, depth = 0; at < text.size(); ++at) {
        const QChar next = text.at(at);
        if (next.isSpace())
            continue;
        if (depth == 0 && (next == u'}' || next == u']'))
            break;
        if (depth == 0 && next == u',') {
            between = true;
            continue;
        }
        if (std::exchange(between, false))
            items.append({.start = at, .value = at});
        Item &item = items.last();
        if (depth == 0 && next == u':') {
            item.key = text.mid(item.start + 1, item.end - item.start - 2);
            afterColon = true;
            continue;
        }
        if (std::exchange(afterColon, false))
            item.value = at;
        if (next == u'"') {
            for (++at; text.at(at) != u'"'; ++at)
                at += text.at(at) == u'\\';
        }
        depth += int(next == u'{' || next == u'[') - int(next == u'}' || next == u']');
        item.end = at + 1;
    }
    return items;
}

qsizetype indexOf(const QList<Item> &items, const QString &key)
{
    return std::ranges::find(items, key, &Item::key) - items.begin();
}

} // namespace

QString withMember(const QString &text, const QVariantList &object, const QString &key, const QJsonValue &value)
{
    if (!QJsonDocument::fromJson(text.toUtf8()).isObject())
        return text;
    qsizetype open = text.indexOf(u'{');
    for (const QVariant &part : object) {
        const QList<Item> items = itemsOf(text, open);
        const qsizetype index = part.typeId() == QMetaType::QString ? indexOf(items, part.toString()) : part.toInt();
        if (index >= items.size() || !QStringView(u"{[").contains(text.at(items.at(index).value)))
            return text;
        open = items.at(index).value;
    }
    if (text.at(open) != u'{')
        return text;

    const QList<Item> items = itemsOf(text, open);
    const qsizetype index = indexOf(items, key);
    const auto replaced = [&](qsizetype from, qsizetype to, const QString &with) {
        return text.left(from) + with + text.mid(to);
    };
    if (index < items.size()) {
        const Item &item = items.at(index);
        if (!value.isUndefined())
            return replaced(item.value, item.end, jsonText(value));
        if (index > 0)
            return replaced(items.at(index - 1).end, item.end, {});
        return replaced(item.start, items.size() > 1 ? items.at(1).start : item.end, {});
    }
    if (value.isUndefined())
        return text;

    // Insert the new member after the leading scalar values, ahead of the first list or object.
    const QString member = jsonText(key) + ": " + jsonText(value);
    const auto isList = [&](const Item &item) { return QStringView(u"{[").contains(text.at(item.value)); };
    const qsizetype plain = std::ranges::find_if(items, isList) - items.begin();
    if (plain == 0)
        return replaced(open + 1, open + 1, items.isEmpty() ? member : member + ", ");
    return replaced(items.at(plain - 1).end, items.at(plain - 1).end, ", " + member);
}

QString withItemAdded(const QString &text, const QString &key, const QJsonValue &value)
{
    if (QJsonDocument::fromJson(text.toUtf8())[key].toArray().isEmpty())
        return withMember(text, {}, key, QJsonArray{value});
    const QList<Item> members = itemsOf(text, text.indexOf(u'{'));
    const qsizetype end = itemsOf(text, members.at(indexOf(members, key)).value).last().end;
    return text.left(end) + ",\n    " + jsonText(value) + text.mid(end);
}

QString withItemRemoved(const QString &text, const QString &key, int index)
{
    if (index >= QJsonDocument::fromJson(text.toUtf8())[key].toArray().size())
        return text;
    const QList<Item> members = itemsOf(text, text.indexOf(u'{'));
    const QList<Item> items = itemsOf(text, members.at(indexOf(members, key)).value);
    return index > 0
               ? text.left(items.at(index - 1).end) + text.mid(items.at(index).end)
               : text.left(items.first().start) + text.mid(items.size() > 1 ? items.at(1).start : items.first().end);
}

} // namespace pixkiln
