#include "core/base/text.h"

#include <QLocale>
#include <QStringDecoder>

#include <algorithm>
#include <numeric>
#include <vector>

namespace pixkiln {
namespace {

qsizetype editDistance(const QString &a, const QString &b)
{
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= b.size(); ++j)
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
    return row.back();
}

/// The edit distance, except that a substring, such as "blur" for "box-blur", counts as closer than two typos.
double distanceBetween(const QString &name, const QString &candidate)
{
    const QString typed = name.left(64).toLower();
    const auto edits = double(editDistance(typed, candidate.toLower()));
    return typed.size() > 2 && candidate.contains(typed, Qt::CaseInsensitive) ? std::min(edits, 1.5 + edits / 1000)
                                                                              : edits;
}

} // namespace

QString decodeText(const QByteArray &bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    QString text = decoder(bytes);
    return text.replace(QLatin1String("\r\n"), QLatin1String("\n")).replace('\r', '\n');
}

QString nearestName(const QString &name, const QStringList &known)
{
    const auto distance = [&](const QString &candidate) { return distanceBetween(name, candidate); };
    QStringList sorted = known;
    sorted.sort();
    return sorted.isEmpty() ? QString() : *std::ranges::min_element(sorted, {}, distance);
}

QString unknownName(const QString &what, const QString &name, const QStringList &known)
{
    if (known.isEmpty())
        return Text::tr("unknown %1 \"%2\"; there are none").arg(what, name);
    const QString nearest = nearestName(name, known);
    if (distanceBetween(name, nearest) <= std::max(1.0, double(name.size()) / 2))
        return Text::tr("unknown %1 \"%2\"; did you mean \"%3\"?").arg(what, name, nearest);
    constexpr qsizetype mostListed = 20;
    if (known.size() <= mostListed)
        return Text::tr("unknown %1 \"%2\"; the choice is %3").arg(what, name, known.join(", "));
    return Text::tr("unknown %1 \"%2\"; none is like it, and the nearest is \"%3\"").arg(what, name, nearest);
}

QString numberText(double value)
{
    const bool plain = value == 0 || (std::abs(value) >= 1e-6 && std::abs(value) < 1e15);
    return QString::number(value, plain ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString sizeText(QSize size)
{
    return Text::tr("%1 × %2").arg(size.width()).arg(size.height());
}

} // namespace pixkiln
