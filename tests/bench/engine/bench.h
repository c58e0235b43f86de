#pragma once

#include "stopwatch.h"
#include "support/rig.h"

namespace pixkiln::bench {

/// A device, a photo of 24 MP, and a copy to measure against.
struct Bench {
    Bench(const QString &choice, const QString &picture, int roundCount);

    /// On a CPU, the whole call. On a GPU, the kernels' events, since the peers there leave their result on the device.
    Timed engine(const RenderRequest &request);
    /// From the request to the pixels in this process.
    Timed wholeCall(const RenderRequest &request);

    test::Rig rig;
    DeviceInfo device;
    Image source;
    int rounds;
    Timed hostCopy;
    Timed copy; ///< On the device.
};

/// `image` repeated to fill `size`.
Image repeated(const Image &image, QSize size);

// Each prints a table. `wanted` holds parts of the names of its rows; empty for all.

/// Returns whether all outputs agree.
bool compareWithPeers(Bench &bench, const QStringList &wanted, bool variants);
void listFilters(Bench &bench, const QStringList &wanted);
/// What a plain plugin gains from the schedules, how time and memory grow, and what transfers cost.
void probeEngine(Bench &bench, const QStringList &wanted);
void timeCompiles(Bench &bench, const QStringList &wanted);
/// Prints a row of probeEngine().
void timeFrames(Bench &bench);

bool isWanted(const QString &name, const QStringList &wanted);

} // namespace pixkiln::bench
