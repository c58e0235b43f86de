#include "core/base/jsonreader.h"

#include "core/base/jsontext.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSet>

namespace pixkiln {
namespace {

/// Calls `visit(path, line, isRepeatedKey)` at each key and array item of valid JSON. This is needed because
/// QJsonDocument keeps neither line numbers nor duplicate keys.
void walk(const QString &text, const std::function<void(const QStringList &, int, bool)> &visit)
{
    struct Level {
        bool isObject;
        bool awaitsEntry = true;
        int count = 0;
        QSet<QString> keys;
    };
    std::vector<Level> levels;
    QStringList path;
    int line = 1;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text[i];
        const qsizetype start = i;
        line += c == '\n';
        if (c.isSpace())
            continue;
        if (c == '"')
            for (++i; text[i] != '"'; ++i)
                i += text[i] == '\\';
        if (c == '}' || c == ']') {
            levels.pop_back();
            path.removeLast();
            continue;
        }
        if (!levels.empty() && std::exchange(levels.back().awaitsEntry, c == ',')) {
            Level &level = levels.back();
            path.last() = level.isObject ? text.mid(start + 1, i - start - 1) : QString::number(level.count++);
            visit(path, line, level.keys.contains(path.last()));
            if (level.isObject)
                level.keys << path.last();
        }
        if (c == '{' || c == '[') {
            levels.push_back({c == '{'});
            path << QString();
        }
    }
}

/// `rest` is the text from where the parser stopped.
QString syntaxComplaint(const QJsonParseError &error, const QByteArray &rest)
{
    if (rest.startsWith("//") || rest.startsWith("/*") || rest.startsWith('#'))
        return Text::tr("it has no comments; remove this one");
    if (rest.startsWith("```"))
        return Text::tr("remove the ``` lines around it");
    switch (error.error) {
    case QJsonParseError::IllegalValue:
    case QJsonParseError::IllegalNumber:
        return Text::tr("expected a number, text in straight double quotes, true, false, a list or an object");
    case QJsonParseError::UnterminatedObject:
        return Text::tr("a comma or } is missing, or a key is not in double quotes");
    case QJsonParseError::UnterminatedArray:
    case QJsonParseError::MissingValueSeparator: return Text::tr("a comma or ] is missing");
    case QJsonParseError::MissingObject: return Text::tr("nothing follows the last comma");
    case QJsonParseError::DeepNesting: return Text::tr("it is nested past the limit of %1").arg(limits::jsonDepth);
    default: return error.errorString();
    }
}

} // namespace

struct JsonReader::File {
    QString name;
    QString text;
    std::optional<Error> error;
};

Result<JsonReader> JsonReader::parse(const QString &text, const QString &fileName)
{
    const auto failAt = [&](qsizetype line, const QString &complaint) {
        return fail(Error::Kind::Invalid, QString("%1:%2: %3").arg(fileName, QString::number(line), complaint));
    };
    if (text.trimmed().isEmpty())
        return failAt(1, Text::tr("the file is empty"));
    const QByteArray utf8 = text.toUtf8();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(utf8, &error);
    if (error.error != QJsonParseError::NoError) {
        const int offset = std::max(error.offset - 1, 0);
        return failAt(utf8.left(offset).count('\n') + 1,
                      Text::tr("not valid JSON: %1").arg(syntaxComplaint(error, utf8.mid(offset, 80).trimmed())));
    }
    if (!document.isObject())
        return failAt(1, Text::tr("expected a JSON object, in { }"));

    JsonReader reader = of(document.object());
    *reader.m_file = {fileName, text};
    walk(text, [&](const QStringList &path, int line, bool isRepeatedKey) {
        if (isRepeatedKey && !reader.m_file->error)
            reader.m_file->error = failAt(line, Text::tr("\"%1\" is given twice").arg(path.last())).value();
    });
    PK_CHECK(reader.status());
    return reader;
}

JsonReader JsonReader::of(const QJsonValue &value)
{
    JsonReader reader;
    reader.m_file = std::make_shared<File>();
    reader.m_value = value;
    return reader;
}

Result<> JsonReader::status() const
{
    if (m_file->error)
        return fail(*m_file->error);
    return {};
}

void JsonReader::complain(const QString &complaint, Error::Kind kind) const
{
    if (m_file->error)
        return;
    // Find the line of this value or, if the value is absent, of its nearest ancestor.
    int found = 1;
    walk(m_file->text, [&](const QStringList &path, int line, bool) {
        if (path.size() <= m_path.size() && std::equal(path.begin(), path.end(), m_path.begin()))
            found = line;
    });
    const QString place = m_file->name.isEmpty() ? QString() : m_file->name + ':' + QString::number(found) + ": ";
    m_file->error = Error{kind, place + (m_subject.isEmpty() ? QString() : m_subject + ": ") + complaint};
}

void JsonReader::adopt(const JsonReader &part) const
{
    if (const Result<> read = part.status(); !read)
        complain(read.error().message);
}

JsonReader JsonReader::about(const QString &subject) const
{
    JsonReader reader = *this;
    reader.m_subject = subject;
    return reader;
}

JsonReader JsonReader::child(const QString &key, const QJsonValue &value) const
{
    JsonReader reader = *this;
    reader.m_value = value;
    reader.m_path << key;
    return reader;
}

QString JsonReader::name() const
{
    const auto key = std::find_if(m_path.rbegin(), m_path.rend(),
                                  [](const QString &part) { return part.isEmpty() || !part[0].isDigit(); });
    if (key == m_path.rend())
        return Text::tr("the value");
    return key == m_path.rbegin() ? '"' + *key + '"' : Text::tr("an entry of \"%1\"").arg(*key);
}

bool JsonReader::is(QJsonValue::Type type, const QString &description) const
{
    if (exists() && m_value.type() != type)
        complain(Text::tr("%1 must be %2, not %3").arg(name(), description, jsonExcerpt(m_value)));
    return m_value.type() == type;
}

JsonReader JsonReader::operator[](const QString &key) const
{
    is(QJsonValue::Object, Text::tr("an object"));
    return child(key, m_value.toObject().value(key));
}

JsonReader JsonReader::required(const QString &key) const
{
    JsonReader reader = (*this)[key];
    if (!reader.exists())
        complain(Text::tr("\"%1\" is missing").arg(key));
    return reader;
}

void JsonReader::allowOnly(const QStringList &allowed) const
{
    for (const QString &key : keys())
        if (!allowed.contains(key))
            (*this)[key].complain(unknownName(Text::tr("key"), key, allowed));
}

void JsonReader::checkFormat(int newest) const
{
    const JsonReader format = (*this)["format"];
    const double version = format.number(1, 1);
    if (version > newest) {
        format.complain(Text::tr("format %1 is newer than this version of Pixkiln reads (%2); update Pixkiln")
                            .arg(numberText(version), numberText(newest)),
                        Error::Kind::Unsupported);
    }
}

QStringList JsonReader::keys() const
{
    return is(QJsonValue::Object, Text::tr("an object")) ? m_value.toObject().keys() : QStringList();
}

QList<JsonReader> JsonReader::items(qsizetype most) const
{
    QList<JsonReader> readers;
    if (!is(QJsonValue::Array, Text::tr("a list")))
        return readers;
    const QJsonArray array = m_value.toArray();
    if (array.size() > most) {
        complain(Text::tr("%1 has %2 entries; the limit is %3").arg(name()).arg(array.size()).arg(most),
                 Error::Kind::Limit);
        return readers;
    }
    for (qsizetype i = 0; i < array.size(); ++i)
        readers << child(QString::number(i), array[i]);
    return readers;
}

QString JsonReader::string(const QString &fallback) const
{
    return is(QJsonValue::String, Text::tr("text in quotes")) ? m_value.toString() : fallback;
}

QStringList JsonReader::strings() const
{
    QStringList list;
    for (const JsonReader &item : items(1000))
        list << item.string();
    return list;
}

bool JsonReader::boolean(bool fallback) const
{
    return is(QJsonValue::Bool, Text::tr("true or false")) ? m_value.toBool() : fallback;
}

double JsonReader::number(double fallback, double min, double max) const
{
    if (!is(QJsonValue::Double, Text::tr("a number")))
        return fallback;
    const double number = m_value.toDouble();
    if (number < min)
        complain(Text::tr("%1: %2 is below min %3").arg(name(), numberText(number), numberText(min)));
    else if (number > max)
        complain(Text::tr("%1: %2 is above max %3").arg(name(), numberText(number), numberText(max)));
    else
        return number;
    return fallback;
}

int JsonReader::indexIn(const QStringList &names, int fallback) const
{
    const QString text = string(names.value(fallback));
    if (names.contains(text))
        return int(names.indexOf(text));
    complain(unknownName(m_path.value(m_path.size() - 1, Text::tr("value")), text, names));
    return fallback;
}

QString jsonExcerpt(const QJsonValue &value)
{
    constexpr int longest = 40;
    const QString text = jsonText(value);
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

} // namespace pixkiln
