#include "cli/arguments.h"

#include "cli/command.h"
#include "core/image/image.h"

#include <QCommandLineParser>
#include <QRegularExpression>

namespace pixkiln::cli {

Result<Arguments> Arguments::parse(const QStringList &words, const QList<Option> &options)
{
    QCommandLineParser parser;
    QStringList known;
    for (const Option &option : options) {
        QStringList names{option.name};
        if (option.letter)
            names.append(QChar(option.letter));
        parser.addOption({names, option.help, option.valueName});
        known.append("--" + option.name);
    }
    if (!parser.parse(QStringList(QString("pixkiln")) + words)) {
        const QString unknown = parser.unknownOptionNames().value(0);
        if (unknown.isEmpty())
            return wrongUsage(parser.errorText());
        // Short options can be combined, so the parser reports "-quality" as "q". Recover the word that was typed.
        const QString typed = unknown.size() > 1
                                  ? "--" + unknown
                                  : words.filter(QRegularExpression("^-[^-]")).filter(unknown).value(0, '-' + unknown);
        return wrongUsage(unknownName(Text::tr("option"), typed, known));
    }

    Arguments arguments;
    arguments.m_positional = parser.positionalArguments();
    for (const Option &option : options) {
        if (!parser.isSet(option.name))
            continue;
        const QStringList values = option.valueName.isEmpty() ? QStringList() : parser.values(option.name);
        if (values.size() > 1 && !option.repeats)
            return wrongUsage(Text::tr("--%1 is given more than once").arg(option.name));
        if (values.contains(QString()))
            return wrongUsage(Text::tr("--%1 has an empty value").arg(option.name));
        arguments.m_values.insert(option.name, values);
    }
    return arguments;
}

Result<int> Arguments::wholeNumber(const QString &name, int min, int max, int fallback) const
{
    bool isNumber = false;
    const int number = value(name).toInt(&isNumber);
    if (has(name) && (!isNumber || number < min || number > max))
        return wrongUsage(Text::tr("--%1 takes a whole number from %2 to %3, not \"%4\"")
                              .arg(name, QString::number(min), QString::number(max), value(name)));
    return has(name) ? number : fallback;
}

Result<double> Arguments::number(const QString &name, double min, double max, double fallback) const
{
    bool isNumber = false;
    const double number = value(name).toDouble(&isNumber);
    if (has(name) && !(isNumber && number >= min && number <= max))
        return wrongUsage(Text::tr("--%1 takes a number from %2 to %3, not \"%4\"")
                              .arg(name, numberText(min), numberText(max), value(name)));
    return has(name) ? number : fallback;
}

Result<int> Arguments::choice(const QString &name, const QStringList &choices, int fallback) const
{
    if (has(name) && !choices.contains(value(name)))
        return wrongUsage(Text::tr("--%1 takes one of %2, not \"%3\"").arg(name, choices.join(", "), value(name)));
    return has(name) ? int(choices.indexOf(value(name))) : fallback;
}

Result<QSize> parsePictureSize(const QString &text)
{
    static const QRegularExpression form("^(\\d{1,9})[xX×](\\d{1,9})$");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return wrongUsage(Text::tr("\"%1\" is not a size such as 1920x1080").arg(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (const Result<> fits = checkPictureSize(size.width(), size.height()); !fits)
        return wrongUsage(fits.error().message);
    return size;
}

} // namespace pixkiln::cli
