#include "core/plugin/scope.h"

#include "core/base/limits.h"
#include "core/image/capture.h"

#include <QJsonArray>
#include <QtMath>

namespace pixkiln {
namespace {

using Type = Parameter::Type;

/// The names that can follow `id.` in an expression, in the order of the value's components.
QStringList partsOf(const Parameter &parameter)
{
    QStringList parts;
    switch (parameter.type) {
    case Type::Point: return {"x", "y"};
    case Type::Rect: return {"x", "y", "width", "height"};
    case Type::Color: return {"r", "g", "b", "a"};
    case Type::Image: return {"width", "height"};
    case Type::Spots: return {"count"};
    case Type::Vector:
    case Type::Range: return parameter.entryNames();
    case Type::Text: return {"length"};
    case Type::Choice:
        for (const Parameter::Choice &choice : parameter.choices)
            parts << QString(choice.id).replace('-', '_');
        break;
    default: break;
    }
    return parts;
}

} // namespace

Scope::Scope(const Filter &filter, QJsonObject values, QHash<QString, QSize> sizes, double scale)
    : m_filter(filter), m_values(std::move(values)), m_sizes(std::move(sizes)), m_scale(scale)
{
}

double Scope::value(const QString &name) const
{
    if (const auto known = m_known.constFind(name); known != m_known.cend())
        return *known;
    const double found = lookUp(name);
    m_known.insert(name, found);
    return found;
}

double Scope::evaluate(const Expression &expression) const
{
    return expression.evaluate([this](const QString &name) { return value(name); });
}

std::vector<double> Scope::array(const QString &name) const
{
    const ComputedArray array = m_filter.arrays.value(name);
    const double count = std::round(evaluate(array.count));
    std::vector<double> entries(count > 1 ? size_t(std::min<double>(count, limits::arrayEntries)) : 1);
    for (size_t index = 0; index < entries.size(); ++index) {
        entries[index] =
            array.entry.evaluate([&](const QString &used) { return used == "index" ? double(index) : value(used); });
    }
    return entries;
}

double Scope::lookUp(const QString &name) const
{
    if (m_filter.counters.contains(name))
        return m_values.value(name).toDouble();
    if (name == "scale" && !m_filter.parameter(name) && !m_filter.lets.contains(name))
        return m_scale;
    if (m_filter.lets.contains(name))
        return evaluate(m_filter.lets.value(name));
    const QString owner = name.section('.', 0, 0), part = name.section('.', 1);
    const Parameter *parameter = m_filter.parameter(owner);
    if (captureDefaults().contains(name) && !(parameter && partsOf(*parameter).contains(part)))
        return m_values.value(name).toDouble(captureDefaults().value(name));
    if (owner == u"mask" || (parameter && parameter->type == Type::Spots))
        return m_values.value(name).toDouble();
    if (!parameter || parameter->type == Type::Image) {
        const QSize size = m_sizes.value(owner, {1, 1});
        return std::max(1, qRound((part == "width" ? size.width() : size.height()) * m_scale));
    }

    const QJsonValue given = m_values.contains(owner) ? m_values.value(owner) : parameter->defaultValue;
    const qsizetype index = partsOf(*parameter).indexOf(part);
    switch (parameter->type) {
    case Type::Bool: return given.toBool();
    case Type::Angle: return qDegreesToRadians(given.toDouble());
    case Type::Length: return given.toDouble() * m_scale;
    case Type::Point:
    case Type::Vector:
    case Type::Range:
    case Type::Rect: return given[index].toDouble();
    case Type::Text: return double(given.toString().toUcs4().size());
    case Type::Color: {
        const Color color = toColor(given);
        return std::array{color.r, color.g, color.b, color.a}.at(index);
    }
    case Type::Choice: {
        const auto &choices = parameter->choices;
        const auto chosen = std::ranges::find(choices, given.toString(), &Parameter::Choice::id) - choices.begin();
        return double(part.isEmpty() ? chosen : chosen == index);
    }
    default: return given.toDouble();
    }
}

QStringList Scope::namesOf(const Parameter &parameter)
{
    QStringList names;
    if (parameter.isNumber() || parameter.type == Type::Bool || parameter.type == Type::Choice)
        names << parameter.id;
    for (const QString &part : partsOf(parameter))
        names << parameter.id + '.' + part;
    return names;
}

bool isVisible(const Parameter &parameter, const Filter &filter, const QJsonObject &values)
{
    return parameter.visibleIf.isNull() || Scope(filter, values).evaluate(parameter.visibleIf) != 0;
}

} // namespace pixkiln
