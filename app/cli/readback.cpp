#include "cli/readback.h"

#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <charconv>

namespace pixkiln::cli {
namespace {

/// Removes the spurious digits of a float that was widened to double: 0.1 rather than 0.10000000149011612.
double shortest(double value)
{
    if (!std::isfinite(value) || value == std::floor(value) || value != float(value))
        return value;
    std::array<char, 32> text{};
    std::to_chars(text.data(), &text.back(), float(value));
    return QByteArray(text.data()).toDouble();
}

QJsonArray elementsOf(const Readback &readback)
{
    QJsonArray elements, lanes;
    for (const double value : readback.values) {
        (readback.lanes > 1 ? lanes : elements).append(shortest(value));
        if (lanes.size() == readback.lanes)
            elements.append(std::exchange(lanes, {}));
    }
    return elements;
}

} // namespace

QString readbackLine(const Readback &readback, const QString &input)
{
    if (readback.asJson) {
        QJsonObject object{{"name", readback.name}, {"values", elementsOf(readback)}};
        if (!input.isEmpty())
            object["input"] = input;
        return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
    }
    QString line = (input.isEmpty() ? input : input + ": ") + readback.name + ':';
    for (const double value : readback.values)
        line += ' ' + numberText(shortest(value));
    return line;
}

} // namespace pixkiln::cli
