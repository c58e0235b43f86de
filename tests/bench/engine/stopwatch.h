#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <functional>

// Timing, and tables in Markdown.

namespace pixkiln::bench {

/// Does something once, and returns its milliseconds.
using Timed = std::function<double()>;

Timed byTheClock(const std::function<void()> &work);

/// The median time of each. They take turns, so that a change in the machine's mood touches all alike.
std::vector<double> race(const std::vector<Timed> &runners, int rounds);

QString figure(double value);
void printRow(const QStringList &cells);
void printHeader(const QStringList &cells);

[[noreturn]] void exitWith(const Error &error);

template <typename T>
T orExit(Result<T> result)
{
    if (!result)
        exitWith(result.error());
    return std::move(*result);
}

} // namespace pixkiln::bench
