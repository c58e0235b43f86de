#include "stopwatch.h"

#include "core/request/timings.h"

#include <cstdio>

namespace pixkiln::bench {

Timed byTheClock(const std::function<void()> &work)
{
    return [=] {
        const qint64 start = nowNs();
        work();
        return double(nowNs() - start) / 1e6;
    };
}

std::vector<double> race(const std::vector<Timed> &runners, int rounds)
{
    std::vector<std::vector<double>> times(runners.size());
    for (int round = 0; round <= rounds; ++round)
        for (size_t i = 0; i < runners.size(); ++i)
            if (const double ms = runners[i](); round > 0)
                times[i].push_back(ms);
    std::vector<double> medians;
    for (std::vector<double> &list : times) {
        std::ranges::sort(list);
        medians.push_back(list[list.size() / 2]);
    }
    return medians;
}

QString figure(double value)
{
    return QString::number(value, 'f', value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0);
}

void printRow(const QStringList &cells)
{
    std::printf("| %s |\n", qPrintable(cells.join(" | ")));
    std::fflush(stdout);
}

void printHeader(const QStringList &cells)
{
    printRow(cells);
    printRow(QStringList(cells.size(), "---"));
}

void exitWith(const Error &error)
{
    std::fprintf(stderr, "%s\n%s\n", qPrintable(error.message), qPrintable(error.details));
    std::exit(1);
}

} // namespace pixkiln::bench
