#include "recorder/cpptext.h"

#include <QJsonArray>
#include <QJsonObject>

namespace pixkiln::testkit {

QString cppText(bool value)
{
    return value ? "true" : "false";
}

QString cppText(int number)
{
    return QString::number(number);
}

QString cppText(double number)
{
    // Adding zero turns -0 into 0.
    const QString text = QString::number(number + 0.0, 'f', QLocale::FloatingPointShortest);
    // A whole number that is too large for an int would be a long, which QJsonValue does not take.
    return std::abs(number) > std::numeric_limits<int>::max() && !text.contains(u'.') ? text + ".0" : text;
}

QString cppText(const QString &text)
{
    QString literal;
    for (const QChar character : text) {
        if (character == u'\n')
            literal += "\\n";
        else if (character == u'"' || character == u'\\' || (character == u'?' && literal.endsWith(u'?')))
            literal.append(u'\\').append(character);
        else if (character.unicode() < 0x20)
            literal += QStringLiteral("\\%1").arg(int(character.unicode()), 3, 8, QChar(u'0'));
        else
            literal += character;
    }
    return u'"' + literal + u'"';
}

QString cppText(QPointF place)
{
    return cppText(QList{place.x(), place.y()});
}

QString cppText(const QJsonValue &value)
{
    QStringList items;
    switch (value.type()) {
    case QJsonValue::Bool: return cppText(value.toBool());
    case QJsonValue::Double: return cppText(value.toDouble());
    case QJsonValue::String: return cppText(value.toString());
    case QJsonValue::Array:
        for (const QJsonValue item : value.toArray())
            items << cppText(item);
        // QJsonArray{QJsonArray{1, 2}} may be read as a copy of the inner one.
        if (items.size() == 1 && value[0].isArray())
            items[0] = "QJsonValue(" + items[0] + u')';
        return "QJsonArray{" + items.join(", ") + u'}';
    case QJsonValue::Object:
        for (const QString &key : value.toObject().keys())
            items << u'{' + cppText(key) + ", " + cppText(value[key]) + u'}';
        return items.isEmpty() ? "QJsonObject()" : "QJsonObject({" + items.join(", ") + "})";
    default: return "QJsonValue()";
    }
}

QString cppText(const File &file)
{
    return file.original.isEmpty() ? "app.path(" + cppText(file.name) + u')'
                                   : "app.copyIn(here.filePath(" + cppText(file.originalFromTest) + "))";
}

QString cppText(Qt::KeyboardModifiers modifiers)
{
    QStringList names;
    for (const auto &[modifier, name] : {std::pair(Qt::ShiftModifier, "Qt::ShiftModifier"),
                                         {Qt::ControlModifier, "Qt::ControlModifier"},
                                         {Qt::AltModifier, "Qt::AltModifier"},
                                         {Qt::MetaModifier, "Qt::MetaModifier"}}) {
        if (modifiers.testFlag(modifier))
            names << name;
    }
    return names.join(" | ");
}

QString wrappedStatement(const QString &statement, int indent)
{
    constexpr int width = 120;

    // It is cut into pieces after each comma that is neither in a string nor between the two numbers of a place.
    QStringList pieces{QString()};
    bool isInString = false;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const QChar character = statement[i];
        pieces.last() += character;
        if (isInString && character == u'\\')
            pieces.last() += statement[++i];
        else if (character == u'"')
            isInString = !isInString;
        else if (!isInString && character == u' ' && statement[i - 1] == u','
                 && (pieces.last().count(u',') > 1 || pieces.last().count(u'{') <= pieces.last().count(u'}')))
            pieces << QString();
    }

    // The next lines start below the first item of a list, or else below the first argument.
    const qsizetype list = statement.indexOf("({");
    const QString continued(indent + (list >= 0 && list < width / 2 ? list + 2 : statement.indexOf(u'(') + 1), u' ');
    QStringList lines{QString(indent, u' ') + pieces.takeFirst()};
    for (const QString &piece : std::as_const(pieces)) {
        if (lines.last().size() + piece.trimmed().size() > width) {
            lines.last().chop(1);
            lines << continued;
        }
        lines.last() += piece;
    }
    return lines.join(u'\n');
}

} // namespace pixkiln::testkit
