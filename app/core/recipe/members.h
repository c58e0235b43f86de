#pragma once

#include "core/base/jsonreader.h"
#include "core/image/color.h"

#include <QJsonObject>
#include <QRectF>

// A struct of a recipe lists its members once, in a function `members(value, visit)`, for both the MemberReader and the
// MemberWriter. A call passes the key, the member and, for a number, its range. For an enum, it passes the names.

namespace pixkiln {

/// How far outside the picture a place may lie, as a multiple of the picture's size.
constexpr double farthestPlace = 100;

/// Members that are absent keep their values.
struct MemberReader {
    const JsonReader &json;
    QStringList keys; ///< Those that may be in `json`.

    JsonReader at(const char *key);
    void operator()(const char *key, double &value, double min, double max);
    void operator()(const char *key, QList<double> &values, double min, double max);
    void operator()(const char *key, bool &value);
    void operator()(const char *key, QString &value);
    void operator()(const char *key, QPointF &value);
    void operator()(const char *key, QRectF &value);
    void operator()(const char *key, Color &value);
    void operator()(const char *key, std::optional<Color> &value);
    void operator()(const char *key, QList<QPointF> &points);
    template <typename Enum>
    void operator()(const char *key, Enum &value, const QStringList &names)
    {
        value = at(key).oneOf(names, value);
    }
};

struct MemberWriter {
    QJsonObject json;

    void operator()(const char *key, double value, double min, double max);
    void operator()(const char *key, const QList<double> &values, double min, double max);
    void operator()(const char *key, bool value);
    void operator()(const char *key, const QString &value);
    void operator()(const char *key, QPointF value);
    void operator()(const char *key, const QRectF &value);
    void operator()(const char *key, const Color &value);
    void operator()(const char *key, const std::optional<Color> &value);
    void operator()(const char *key, const QList<QPointF> &points);
    template <typename Enum>
    void operator()(const char *key, Enum value, const QStringList &names)
    {
        json[key] = names.at(int(value));
    }
};

} // namespace pixkiln
