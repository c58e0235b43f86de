#include "core/image/capture.h"

#include <algorithm>

namespace pixkiln {

const QMap<QString, double> &captureDefaults()
{
    static const QMap<QString, double> defaults = [] {
        QMap<QString, double> all{{"shot.white_x", 0.3127}, {"shot.white_y", 0.3290}};
        const auto add = [&](const char *names, double value) {
            for (const QString &name : QString(names).split(' '))
                all[name] = value;
        };
        add("light.peak light.limit shot.red shot.blue sensor.matrix0 sensor.matrix4 sensor.matrix8 "
            "lens.scale0 lens.red lens.blue",
            1);
        add("light.sensor light.flat shot.raw shot.iso shot.shutter shot.aperture shot.focal_length "
            "sensor.bayer sensor.red_x sensor.red_y sensor.black sensor.baseline "
            "sensor.matrix1 sensor.matrix2 sensor.matrix3 sensor.matrix5 sensor.matrix6 sensor.matrix7 "
            "lens.scale1 lens.scale2 lens.scale3 lens.shift lens.falloff1 lens.falloff2 lens.falloff3",
            0);
        return all;
    }();
    return defaults;
}

QJsonObject captureValues(const Capture &capture, double headroom)
{
    if (!capture.hasHighlights())
        return {};
    const double isSensor = capture.kind == Capture::Kind::Sensor;
    QJsonObject values{
        {"light.peak", capture.peak}, {"light.limit", headroom}, {"light.sensor", isSensor}, {"shot.raw", isSensor}};
    for (const auto &[name, value] : capture.values.asKeyValueRange())
        values[name] = value;
    return values;
}

QJsonObject toJson(const Capture &capture)
{
    QJsonObject values;
    for (const auto &[name, value] : capture.values.asKeyValueRange())
        values[name] = value;
    return {{"kind", int(capture.kind)}, {"peak", capture.peak},   {"values", values},
            {"make", capture.make},      {"model", capture.model}, {"lens", capture.lens}};
}

Capture captureFromJson(const QJsonValue &json)
{
    constexpr double largest = 1e6;
    const auto text = [&](const char *key) { return json[key].toString().left(200); };
    Capture capture{Capture::Kind(std::clamp(json["kind"].toInt(), 0, int(Capture::Kind::Sensor))),
                    std::clamp(json["peak"].toDouble(), 1., largest),
                    {},
                    text("make"),
                    text("model"),
                    text("lens")};
    const QJsonObject values = json["values"].toObject();
    for (const QString &name : values.keys()) {
        if (captureDefaults().contains(name))
            capture.values[name] = std::clamp(values[name].toDouble(), -largest, largest);
    }
    return capture;
}

} // namespace pixkiln
