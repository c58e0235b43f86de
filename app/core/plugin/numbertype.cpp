#include "core/plugin/numbertype.h"

#include <cmath>
#include <cstring>

namespace pixkiln {
namespace {

constexpr std::array widths{1, 2, 3, 4, 8, 16};

/// Calls `use` with a zero of the lane's C++ type.
template <typename Use>
auto withType(NumberType::Lane lane, Use use)
{
    using Lane = NumberType::Lane;
    switch (lane) {
    case Lane::Char: return use(qint8(0));
    case Lane::Uchar: return use(quint8(0));
    case Lane::Short: return use(qint16(0));
    case Lane::Ushort: return use(quint16(0));
    case Lane::Int: return use(qint32(0));
    case Lane::Uint: return use(quint32(0));
    case Lane::Long: return use(qint64(0));
    case Lane::Ulong: return use(quint64(0));
    case Lane::Float: return use(float(0));
    case Lane::Double: break;
    }
    return use(double(0));
}

} // namespace

const QStringList &NumberType::names()
{
    static const QStringList all = [] {
        QStringList list;
        for (const QString &lane : QString("char uchar short ushort int uint long ulong float double").split(' '))
            for (const int width : widths)
                list << (width == 1 ? lane : lane + QString::number(width));
        return list;
    }();
    return all;
}

std::optional<NumberType> NumberType::named(const QString &name)
{
    const qsizetype index = names().indexOf(name);
    if (index < 0)
        return std::nullopt;
    return NumberType{Lane(index / std::ssize(widths)), widths[index % std::ssize(widths)]};
}

int NumberType::laneBytes() const
{
    return withType(lane, [](auto zero) { return int(sizeof zero); });
}

std::pair<double, double> NumberType::range() const
{
    return withType(lane, []<typename T>(T) {
        // The maximum of a 64-bit integer rounds up to a double that is out of the integer's range.
        const auto most = double(std::numeric_limits<T>::max());
        return std::pair(double(std::numeric_limits<T>::lowest()), sizeof(T) == 8 ? std::nextafter(most, 0) : most);
    });
}

QByteArray NumberType::encode(double value) const
{
    if (isWhole())
        value = std::isnan(value) ? 0 : std::clamp(std::round(value), range().first, range().second);
    return withType(lane, [&]<typename T>(T) {
        const auto number = T(value);
        return QByteArray(reinterpret_cast<const char *>(&number), sizeof number);
    });
}

double NumberType::decode(const char *bytes) const
{
    return withType(lane, [&](auto number) {
        std::memcpy(&number, bytes, sizeof number);
        return double(number);
    });
}

} // namespace pixkiln
