#include "source/shaders/shaderparts.h"

#include "core/base/text.h"
#include "core/plugin/manifest.h"

#include <QFile>
#include <QRegularExpression>

#include <cmath>

namespace pixkiln::shaders {
namespace {

/// "Blur amount" for "blurAmount", "u_blur_amount" and "uBlurAmount".
QString labelFor(QString name)
{
    static const QRegularExpression prefix("^(u_|[ui](?=[A-Z]))"), hump("(?<=[a-z])(?=[A-Z0-9])|_+");
    const QString words = name.remove(prefix).replace(hump, " ").simplified().toLower();
    return words.left(1).toUpper() + words.mid(1);
}

} // namespace

QString Translation::add(const QString &name, QJsonObject parameter)
{
    static const QRegularExpression start("^(_+|pk_)");
    QString id = QString(name).remove(start).left(60);
    const auto isTaken = [&] {
        return !isUsableName(id)
               || std::ranges::any_of(parameters, [&](const QJsonValue &other) { return other["id"] == id; });
    };
    if (id.isEmpty() || !id.front().isLetter())
        id.prepend(u'p');
    for (int tries = 0; isTaken() && tries < 3; ++tries)
        id += u'_';
    parameter["id"] = id;
    if (parameter["label"].toString().isEmpty())
        parameter["label"] = labelFor(name);
    parameters << parameter;
    return "k." + id;
}

QString Translation::addNumber(const QString &name, const QString &type, double usual, std::optional<double> low,
                               std::optional<double> high, QJsonObject more)
{
    const bool isWhole = type == u"int";
    const auto rounded = [=](double value) {
        return isWhole ? std::round(std::clamp(value, -1e9, 1e9)) : std::clamp(value, -1e30, 1e30);
    };
    const double from = rounded(low.value_or(std::min(0., 2 * usual))),
                 to = rounded(high.value_or(std::max({isWhole ? 10. : 1., 2 * usual, from + 1})));
    const auto [softMin, softMax] = std::minmax({from, to, rounded(usual)});
    more["type"] = type;
    more["default"] = rounded(usual);
    more["softMin"] = softMin;
    more["softMax"] = softMax;
    more["min"] = low ? softMin : std::min(softMin, -1e6);
    more["max"] = high ? softMax : std::max(softMax, 1e6);
    return add(name, more);
}

QString Translation::addChoice(const QString &name, const QList<int> &values, const QStringList &labels, int usual,
                               QJsonObject more)
{
    QJsonArray choices;
    QList<int> listed;
    const auto idOf = [](int value) { return QString::number(value).replace(u'-', "minus-"); };
    for (qsizetype index = 0; index < values.size(); ++index) {
        if (!listed.contains(values[index])) {
            listed << values[index];
            choices << QJsonObject{{"id", idOf(values[index])},
                                   {"label", labels.value(index, QString::number(values[index]))}};
        }
    }
    more["type"] = "choice";
    more["choices"] = choices;
    more["default"] = idOf(listed.contains(usual) ? usual : listed.value(0));
    const QString chosen = add(name, more);
    QString expression = u'(' + chosen;
    for (qsizetype index = 0; index < listed.size(); ++index) {
        if (listed[index] != index)
            expression += QString(" + (%1 == %2) * %3").arg(chosen).arg(index).arg(listed[index] - index);
    }
    return expression + u')';
}

QString Translation::addTime()
{
    if (m_time.isEmpty())
        m_time = addNumber("time", "float", 1, {}, {},
                           {{"unit", "s"}, {"tooltip", Text::tr("The moment of the shader's animation.")}});
    return m_time;
}

// A parameter may hide the name "scale", so the lets hold the size at the scale being rendered.
QStringList Translation::sizeOf(const QString &picture)
{
    QStringList reads;
    for (const char *side : {"width", "height"}) {
        const QString name = QString("shader_%1_%2").arg(picture, side);
        lets[name] = picture + u'.' + side;
        reads << "round(k." + name + " / at.scale)";
    }
    return reads;
}

QString builtInText(const QString &path)
{
    QFile file(":/translation/" + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString withoutComments(QString text)
{
    static const QRegularExpression comment(R"(//[^\n]*|/\*(?s:.*?)\*/)");
    for (const QRegularExpressionMatch &match : comment.globalMatch(QString(text))) {
        std::replace_if(
            text.begin() + match.capturedStart(), text.begin() + match.capturedEnd(),
            [](QChar letter) { return letter != u'\n'; }, u' ');
    }
    return text;
}

QString colorText(const QList<double> &channels)
{
    QString text = "#";
    for (int index = 0; index < 4; ++index)
        text += QString("%1").arg(qRound(255 * qBound(0., channels.value(index, 1), 1.)), 2, 16, QChar('0'));
    return text;
}

} // namespace pixkiln::shaders
