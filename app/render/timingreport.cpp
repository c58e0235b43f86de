#include "render/timingreport.h"

#include "core/recipe/steptree.h"

namespace pixkiln {
namespace {

using Category = Timing::Category;

QString csvText(QString text)
{
    if (!text.isEmpty() && !text.front().isLetter())
        text.prepend('\'');
    return '"' + text.replace('"', "\"\"") + '"';
}

} // namespace

QList<ProfileRow> profileRows(const Timings &timings, double copyRate)
{
    QList<ProfileRow> rows;
    for (const Timing &timing : summarized(timings, true)) {
        ProfileRow row{timing, double(timing.durationNs) / 1e6};
        const double bytesPerNs = double(timing.bytes) / double(std::max<qint64>(timing.durationNs, 1));
        if (timing.durationNs > 0) {
            row.megapixelsPerSecond = double(timing.pixels) / row.ms / 1e3;
            row.gigabytesPerSecond = bytesPerNs;
            row.shareOfCopyRate = copyRate > 0 ? 1e9 * bytesPerNs / copyRate : 0;
        }
        rows << row;
    }
    return rows;
}

QStringList stepNumbers(const Timing &timing, const Recipe &recipe)
{
    QStringList numbers;
    for (const int index : stepIndexes(recipe, timing.steps))
        numbers << QString::number(index + 1);
    return numbers;
}

QByteArray profileCsv(const QList<ProfileRow> &rows, const Recipe &recipe)
{
    QString text = "category,name,steps,ms,MP/s,GB/s,share of copy rate,group width,group height\r\n";
    const auto number = [](double value) { return value > 0 ? QString::number(value, 'f', 4) : QString(); };
    for (const ProfileRow &row : rows) {
        const QSize group = row.timing.group;
        const QStringList cells{categoryName(row.timing.category),
                                csvText(row.timing.name),
                                stepNumbers(row.timing, recipe).join(' '),
                                QString::number(row.ms, 'f', 4),
                                number(row.megapixelsPerSecond),
                                number(row.gigabytesPerSecond),
                                number(row.shareOfCopyRate),
                                group.isEmpty() ? QString() : QString::number(group.width()),
                                group.isEmpty() ? QString() : QString::number(group.height())};
        text += cells.join(',') + "\r\n";
    }
    return text.toUtf8();
}

Result<Measurement> measure(Renderer &renderer, RenderRequest request, int rounds, const std::stop_token &stop)
{
    Q_ASSERT(rounds > 0);
    request.interactive = false;
    Measurement made;
    std::vector<std::pair<double, Timings>> later;
    for (int round = 0; round <= rounds; ++round) {
        const qint64 start = nowNs();
        PK_TRY(rendering, renderer.render(request, stop));
        const double ms = double(nowNs() - start) / 1e6;
        made.use = rendering.use;
        if (round > 0) {
            later.emplace_back(ms, rendering.timings);
            continue;
        }
        made.firstMs = ms;
        made.timings = rendering.timings;
    }
    std::ranges::sort(later, {}, [](const auto &round) { return round.first; });
    const auto &median = later[later.size() / 2];
    made.medianMs = median.first;
    // A picture that does not fit the device is uploaded in every round.
    made.timings.removeIf([&](const Timing &timing) {
        return std::ranges::count(median.second, timing.category, &Timing::category) > 0;
    });
    made.timings << median.second;
    PK_TRY(device, renderer.device());
    PK_TRY(rate, renderer.copyRate());
    made.device = device;
    made.copyRate = rate;
    return made;
}

Result<QList<RaceEntry>> raceDevices(RendererOptions options, const RenderRequest &request, int rounds,
                                     const std::stop_token &stop)
{
    options.device.clear();
    PK_TRY(devices, Renderer(options).devices());
    PK_CHECK(chooseDevice(devices, {}));
    QList<RaceEntry> entries;
    for (const DeviceInfo &device : devices) {
        if (!device.rejection.isEmpty())
            continue;
        options.device = QString::number(device.index);
        Renderer renderer(options);
        entries << RaceEntry{device, measure(renderer, request, rounds, stop)};
        if (stop.stop_requested())
            return fail(Error::Kind::Canceled, {});
    }
    std::ranges::stable_sort(
        entries, {}, [](const RaceEntry &entry) { return entry.measurement ? entry.measurement->medianMs : INFINITY; });
    return entries;
}

} // namespace pixkiln
