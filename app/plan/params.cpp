#include "plan/params.h"

#include "core/plugin/curve.h"

#include <QJsonArray>

#include <cmath>

namespace pixkiln {
namespace {

using Type = Parameter::Type;

/// Must match PK_TABLE_STEPS in kernels/header/parameters.cl.
constexpr int tableSteps = 1024;
/// Must match PK_MOST_PIECES in the same file.
constexpr int mostPieces = 7;

/// The OpenCL type of a parameter's member in Params. Null if this kind of parameter has no such member.
const char *typeName(Type type)
{
    switch (type) {
    case Type::Int:
    case Type::Bool:
    case Type::Choice:
    case Type::Seed: return "int";
    case Type::Float:
    case Type::Angle:
    case Type::Length: return "float";
    case Type::Color: return "Pixel";
    case Type::Point: return "Point";
    case Type::Rect: return "Rect";
    case Type::Curve: return "Curve";
    case Type::Gradient: return "Gradient";
    case Type::Matrix: return "Matrix";
    case Type::Lut: return "Lut";
    case Type::Spots: return "Spots";
    case Type::Vector: return "PkVector";
    case Type::Range: return "PkRange";
    case Type::Text: return "PkText";
    case Type::Image:
    case Type::ImageList:
    case Type::Lens: break;
    }
    return nullptr;
}

QStringList pictureNames(const Filter &filter)
{
    QStringList names;
    for (const Pass &pass : filter.passes)
        if (pass.kind != Pass::Kind::Kernel)
            std::ranges::transform(pass.pictures, std::back_inserter(names), withoutSubscript);
    names.removeDuplicates();
    return names;
}

/// Appends values to the constants, and returns the OpenCL that reads them back.
class Packer
{
public:
    Packer(Constants &constants, const Pass &pass, const ParamsContext &context)
        : m_constants(constants), m_pass(pass), m_context(context), m_nextPicture(pass.pictures.size() + 1)
    {
    }

    bool isFixed(const QString &name) const
    {
        if (!m_context.specialize || !m_pass.specialize.contains(name)
            || (m_context.keepsLoops && m_pass.specializesByDefault))
            return false;
        const double value = m_context.scope.value(name);
        return value == std::floor(value) && std::abs(value) < 1e6;
    }

    QString scalar(const QString &name, bool isInt)
    {
        if (isFixed(name))
            return QString::number(int(m_context.scope.value(name)));
        const double value = m_context.dropsUnread && m_pass.unread.contains(name) ? 0 : m_context.scope.value(name);
        m_constants.push_back(isInt ? intBits(qint64(value)) : float(value));
        return QString(isInt ? "as_int($0[%1])" : "$0[%1]").arg(m_constants.size() - 1);
    }

    QString array(const QString &name)
    {
        const size_t start = m_constants.size();
        for (const double entry : m_context.scope.array(name))
            m_constants.push_back(float(entry));
        return "$0 + " + QString::number(start);
    }

    QString member(const Parameter &parameter)
    {
        const QJsonValue value = m_context.step.values[parameter.id];
        const size_t start = m_constants.size();
        const QString table = "$0 + " + QString::number(start);
        switch (parameter.type) {
        case Type::Color: appendColor(toColor(value)); return structFrom(start);
        case Type::Point:
        case Type::Vector:
        case Type::Range:
        case Type::Rect: appendNumbers(value); return structFrom(start);
        case Type::Text: {
            // Every text takes the same room, so that typing compiles nothing.
            const QList<uint> letters = value.toString().toUcs4();
            m_constants.push_back(float(letters.size()));
            for (int i = 0; i < mostLetters; ++i)
                m_constants.push_back(float(letters.value(i)));
            return QString("{(int)$0[%1], $0 + %2}").arg(start).arg(start + 1);
        }
        case Type::Curve: return '{' + table + ", " + QString::number(appendCurve(toPoints(value))) + '}';
        case Type::Gradient: {
            const QList<GradientStop> stops = toGradient(value);
            for (int i = 0; i <= tableSteps; ++i)
                appendColor(gradientColor(stops, double(i) / tableSteps));
            return '{' + table + '}';
        }
        case Type::Matrix:
            for (const auto &row : value.toArray())
                appendNumbers(row);
            return QString("{%1, %2, %3}").arg(parameter.rows).arg(parameter.columns).arg(table);
        case Type::Lut: return QString("pk_lut($%1, ").arg(m_nextPicture++) + lutParts(value.toString()) + ')';
        case Type::Spots: return QString("pk_spots($%1)").arg(m_nextPicture++);
        default: return scalar(parameter.id, qstrcmp(typeName(parameter.type), "int") == 0);
        }
    }

private:
    /// Returns the curve's pk_pieces.
    qsizetype appendCurve(const QList<QPointF> &points)
    {
        const qsizetype pieces = points.size() - 1;
        if (m_context.specialize && points == QList<QPointF>{{0, 0}, {1, 1}})
            return -1;
        const auto isNarrow = [](QPointF a, QPointF b) { return b.x() - a.x() < 1. / 64; };
        if (!m_context.specialize || !m_context.forCpu || pieces > mostPieces
            || std::ranges::adjacent_find(points, isNarrow) != points.end()) {
            for (const double sample : sampleCurve(points, tableSteps + 1))
                m_constants.push_back(float(sample));
            return 0;
        }
        const std::vector<double> slopes = curveSlopes(points);
        const auto append = [&](std::initializer_list<double> values) {
            std::ranges::transform(values, std::back_inserter(m_constants), [](double value) { return float(value); });
        };
        append({points.last().x(), points.first().x() > 0 ? 0 : slopes.front(),
                points.last().x() < 1 ? 0 : slopes.back()});
        for (qsizetype i = 0; i < pieces; ++i) {
            const double width = points[i + 1].x() - points[i].x(),
                         secant = (points[i + 1].y() - points[i].y()) / width;
            append({points[i].x(), points[i].y(), slopes[i], (3 * secant - 2 * slopes[i] - slopes[i + 1]) / width,
                    (slopes[i] + slopes[i + 1] - 2 * secant) / (width * width)});
        }
        return pieces;
    }

    /// The has_shaper and has_cube arguments of pk_lut(), read from the header that packLut() wrote.
    QString lutParts(const QString &path) const
    {
        const Image packed = m_context.specialize && m_context.assets ? m_context.assets->value(path) : Image();
        if (packed.width() < 3)
            return "-1, -1";
        return QString("%1, %2").arg(packed.pixel(0, 0).a > 0).arg(packed.pixel(2, 0).a > 0);
    }

    void appendNumbers(const QJsonValue &list)
    {
        for (const auto &number : list.toArray())
            m_constants.push_back(float(number.toDouble()));
    }

    /// Appends a color, converted to match the pass's pixels: the same color space, linear or not, premultiplied or
    /// not.
    void appendColor(const Color &srgb)
    {
        const Color color = m_context.space.fromSrgb(srgb);
        for (const double channel : {color.r, color.g, color.b}) {
            const double value = m_pass.linear ? m_context.space.curve.toLinear(channel) : channel;
            m_constants.push_back(float(m_pass.premultiplied ? value * color.a : value));
        }
        m_constants.push_back(float(color.a));
    }

    QString structFrom(size_t start) const
    {
        QStringList reads;
        for (size_t i = start; i < m_constants.size(); ++i)
            reads << QString("$0[%1]").arg(i);
        return '{' + reads.join(", ") + '}';
    }

    Constants &m_constants;
    const Pass &m_pass;
    const ParamsContext &m_context;
    qsizetype m_nextPicture;
};

} // namespace

QString paramsDeclaration(const Filter &filter)
{
    QString members, choices;
    for (const Parameter &parameter : filter.parameters) {
        if (const char *type = typeName(parameter.type))
            members += QString(" %1 %2;").arg(type, parameter.id);
        QStringList names;
        for (const Parameter::Choice &choice : parameter.choices)
            names << (parameter.id + '_' + choice.id).toUpper().replace('-', '_');
        if (!names.isEmpty())
            choices += "enum { " + names.join(", ") + " };\n";
    }
    for (const QString &name : filter.lets.keys())
        members += " float " + name + ';';
    for (const QString &name : filter.counters)
        members += " int " + name + ';';
    for (const QString &name : filter.arrays.keys())
        members += " pk_array " + name + ';';
    for (const QString &name : pictureNames(filter))
        members += " Picture " + name + ';';
    return choices + "typedef struct {" + members + " int pk_end; } Params;\n";
}

Function bindFunction(const FilterPtr &filter, const Pass &pass, const ParamsContext &context)
{
    Function function{.name = pass.function, .filter = filter, .pass = &pass};
    Packer packer(function.constants, pass, context);
    QStringList members;
    for (const Parameter &parameter : filter->parameters)
        if (typeName(parameter.type))
            members << packer.member(parameter);
    for (const QString &name : filter->lets.keys())
        members << packer.scalar(name, false);
    for (const QString &name : filter->counters)
        members << packer.scalar(name, true);
    for (const QString &name : filter->arrays.keys())
        members << packer.array(name);
    // All passes share one Params type. A picture that only other passes list gets a one-pixel dummy with arbitrary
    // contents.
    for (const QString &name : pictureNames(*filter)) {
        const auto listed = std::ranges::find(pass.pictures, name, withoutSubscript);
        members << (listed == pass.pictures.end() ? "pk_nothing"
                                                  : '$' + QString::number(listed - pass.pictures.begin() + 1));
    }
    function.params = '{' + (members << "0").join(", ") + '}';
    function.fixedReach = std::ranges::all_of(pass.reach[0].names() + pass.reach[1].names(), [&](const QString &name) {
        return (filter->parameter(name) || filter->lets.contains(name)) && packer.isFixed(name);
    });
    return function;
}

} // namespace pixkiln
