#include "core/request/timings.h"

#include "core/recipe/steptree.h"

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

Timings summarized(const Timings &timings, bool byPass)
{
    Timings summary;
    for (const Timing &timing : timings) {
        const auto same = std::ranges::find_if(summary, [&](const Timing &other) {
            return other.category == timing.category && other.steps == timing.steps && other.name == timing.name
                   && (!byPass || other.stage == timing.stage);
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

QJsonObject stepsJson(const Timing &timing, const Recipe &recipe)
{
    QJsonArray indexes, ids;
    for (const int index : stepIndexes(recipe, timing.steps)) {
        indexes << index;
        ids << stepAt(recipe, index).text();
    }
    return {{"steps", indexes}, {"stepIds", ids}};
}

QByteArray chromeTrace(const Timings &timings, const Recipe &recipe)
{
    const qint64 origin = timings.isEmpty() ? 0 : std::ranges::min(timings, {}, &Timing::startNs).startNs;
    QJsonArray events;
    for (const Timing &timing : timings) {
        QJsonObject arguments = stepsJson(timing, recipe);
        arguments["pixels"] = timing.pixels;
        arguments["bytes"] = timing.bytes;
        // Each category gets its own row, since in a batch one file's decoding overlaps another's kernels.
        events << QJsonObject{{"name", timing.name},
                              {"cat", categoryName(timing.category)},
                              {"ph", "X"},
                              {"ts", double(timing.startNs - origin) / 1e3},
                              {"dur", double(timing.durationNs) / 1e3},
                              {"pid", 1},
                              {"tid", int(timing.category) + 1},
                              {"args", arguments}};
    }
    return QJsonDocument(QJsonObject{{"traceEvents", events}, {"displayTimeUnit", "ms"}})
        .toJson(QJsonDocument::Compact);
}

} // namespace pixkiln
