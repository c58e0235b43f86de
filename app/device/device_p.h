#pragma once

#include "device/device.h"
#include "device/opencl.h"

#include <list>

namespace pixkiln {

struct Buffer {
    std::shared_ptr<SharedMemory> host; ///< The memory behind a wrapped buffer.
    cl::Buffer memory;
    qint64 bytes = 0;
    std::shared_ptr<void> tally; ///< Counts this buffer in DeviceUse for as long as it exists.
    /// If `memory` is a sub-buffer, its parent and its offset there. Copies use these, because PoCL
    /// 3.1 crashes if such a copy is given a sub-buffer.
    cl::Buffer whole = memory;
    size_t offset = 0;
};

using Triple = cl::array<cl::size_type, 3>;

inline Triple extent(QSize size, int bytesPerPixel = 1)
{
    return {size_t(size.width()) * bytesPerPixel, size_t(size.height()), 1};
}

inline Triple origin(QPoint point = {}, int bytesPerPixel = 1)
{
    return {size_t(point.x()) * bytesPerPixel, size_t(point.y()), 0};
}

struct Device::Private {
    Private(const std::shared_ptr<const DeviceContext> &opened, const QString &cacheFolder)
        : context(opened), queue(opened->context, opened->device, CL_QUEUE_PROFILING_ENABLE),
          programs(opened, cacheFolder)
    {
    }

    /// Returns the event to pass to the next queued command, so that finish() can time it.
    cl::Event *track(Timing what)
    {
        what.startNs = nowNs();
        const std::lock_guard lock(tracking);
        return &pending.emplace_back(std::move(what), cl::Event()).second;
    }

    Buffer counted(Buffer buffer);
    Result<> transfer(bool up, Image image, const QRect &part, const Buffer &buffer, const Timing &what);
    /// Runs a launch as a series of short ones. It must have one or two dimensions. Defined in slices.cpp.
    void launchInSlices(const Kernel::Entry &entry, const WorkItems &items, const Timing &what);

    std::shared_ptr<const DeviceContext> context;
    cl::CommandQueue queue;
    ProgramCache programs;
    DeviceUse use;
    /// Idle buffers, oldest first. The queue is in-order, so a buffer can be reused while earlier work on it is still
    /// queued.
    std::list<Buffer> pool;
    std::mutex tracking;
    std::list<std::pair<Timing, cl::Event>> pending;

    /// The pinned staging buffer for transfers, and its mapped address.
    cl::Buffer staging;
    uchar *staged = nullptr;
};

} // namespace pixkiln
