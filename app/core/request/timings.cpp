#include "core/request/timings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <chrono>

namespace pixkiln {

qint64 nowNs()
{
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

QString categoryName(Timing::Category category)
{
    return std::array{"decode", "compile", "upload", "kernel", "download", "encode"}.at(int(category));
}

double totalMs(const Timings &timings, Timing::Category category)
{
    qint64 total = 0;
    for (const Timing &timing : timings)
        total += timing.category == category ? timing.durationNs : 0;
    return double(total) / 1e6;
}

Timings summarized(const Timings &timings)
{
    Timings summary;
    for (const Timing &timing : timings) {
        const auto same = std::ranges::find_if(summary, [&](const Timing &other) {
            return other.category == timing.category && other.steps == timing.steps && other.name == timing.name;
        });
        if (same == summary.end()) {
            summary << timing;
        } else {
            same->durationNs += timing.durationNs;
            same->pixels += timing.pixels;
            same->bytes += timing.bytes;
        }
    }
    return summary;
}

QByteArray chromeTrace(const Timings &timings)
{
    const qint64 origin = timings.isEmpty() ? 0 : std::ranges::min(timings, {}, &Timing::startNs).startNs;
    QJsonArray events;
    for (const Timing &timing : timings) {
        QJsonArray steps;
        std::ranges::copy(timing.steps, std::back_inserter(steps));
        // A row for each category, since those of different files overlap in a batch.
        events << QJsonObject{
            {"name", timing.name},
            {"cat", categoryName(timing.category)},
            {"ph", "X"},
            {"ts", double(timing.startNs - origin) / 1e3},
            {"dur", double(timing.durationNs) / 1e3},
            {"pid", 1},
            {"tid", int(timing.category) + 1},
            {"args", QJsonObject{{"steps", steps}, {"pixels", timing.pixels}, {"bytes", timing.bytes}}}};
    }
    return QJsonDocument(QJsonObject{{"traceEvents", events}, {"displayTimeUnit", "ms"}})
        .toJson(QJsonDocument::Compact);
}

} // namespace pixkiln
