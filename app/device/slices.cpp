// A graphics card cannot draw the screen while it runs a kernel, and the system resets it after a few seconds of that.
// So on such a card a launch is cut into slices of whole work-groups, each short enough not to be noticed. Nobody knows
// beforehand how long a work-item takes, so the first slice is small, and each later one is sized by the time of the
// one before it. kernels/engine/slices.cl hides the slices from the kernel.

#include "device/device_p.h"

namespace pixkiln {
namespace {

constexpr qint64 sliceNs = 20'000'000;
/// Limits the harm when the rows ahead cost much more than those behind.
constexpr size_t mostGrowth = 4;

size_t largestDivisor(size_t number, size_t most)
{
    size_t divisor = std::min(number, most);
    while (number % divisor != 0)
        --divisor;
    return divisor;
}

} // namespace

void Device::Private::launchInSlices(const Kernel::Entry &entry, const WorkItems &items, const Timing &what)
{
    // Slices run along the last axis. All of them must use the same work-groups, so the driver may not choose those.
    const size_t axis = items.all.size() - 1, length = items.all[axis];
    Triple all{1, 1, 1}, group{1, 1, 1};
    std::ranges::copy(items.all, all.begin());
    std::ranges::copy(items.group, group.begin());
    for (size_t i = 0, room = std::min(entry.mostInGroup, 256); i <= axis && items.group.empty(); room /= group[i++])
        group[i] = largestDivisor(all[i], std::min<size_t>(room, 64));

    const size_t itemsInRow = all[0] * all[1] * all[2] / length * group[axis];
    size_t rows = std::max<size_t>(256 * size_t(context->info.computeUnits) / itemsInRow, 1);
    for (size_t done = 0; done < length;) {
        // The offset of the unused third axis tells the kernel the axis and the length of the whole launch.
        Triple offset{0, 0, 0}, slice = all;
        offset[axis] = done;
        offset[2] = 2 * length + axis;
        slice[axis] = std::min(rows * group[axis], length - done);
        const auto share = [&](qint64 total) {
            return total * qint64(done + slice[axis]) / qint64(length) - total * qint64(done) / qint64(length);
        };
        Timing timing = what;
        timing.pixels = share(what.pixels), timing.bytes = share(what.bytes);
        const auto range = [](const Triple &sizes) { return cl::NDRange(sizes[0], sizes[1], sizes[2]); };
        const qint64 start = nowNs();
        queue.enqueueNDRangeKernel(entry.kernel, range(offset), range(slice), range(group), nullptr, track(timing));
        done += slice[axis];
        if (done == length)
            break;
        queue.finish();
        rows = std::clamp<size_t>(rows * sliceNs / std::max<qint64>(nowNs() - start, 1), 1, rows * mostGrowth);
    }
}

} // namespace pixkiln
