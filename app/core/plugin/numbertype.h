#pragma once

#include <QStringList>

#include <optional>

namespace pixkiln {

/// One of OpenCL's scalar or vector types, such as `uchar` or `float4`.
struct NumberType {
    enum class Lane { Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong, Float, Double };

    Lane lane = Lane::Float;
    int lanes = 1;

    static std::optional<NumberType> named(const QString &name);
    static const QStringList &names();

    bool isWhole() const { return lane < Lane::Float; }
    int laneBytes() const;
    /// The size, which is also the alignment. A three-lane vector is as large as a four-lane one.
    int bytes() const { return laneBytes() * (lanes == 3 ? 4 : lanes); }
    /// The least and the greatest value of a lane.
    std::pair<double, double> range() const;

    /// The bytes of `value` as one lane. For integer types, the value is rounded and clamped to the type's range.
    QByteArray encode(double value) const;
    double decode(const char *bytes) const;
};

} // namespace pixkiln
