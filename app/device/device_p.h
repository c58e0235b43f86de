#pragma once

#include "device/device.h"
#include "device/opencl.h"

#include <list>

namespace pixkiln {

struct Buffer {
    std::shared_ptr<SharedMemory> host; ///< What a wrapped buffer is made of.
    cl::Buffer memory;
    qint64 bytes = 0;
    std::shared_ptr<void> tally; ///< Counts it in the device's use for as long as it lives.
    /// What `memory` is a part of, and where. PoCL 3.1 crashes on copies of rectangles and images that name a part.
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

    /// The event to give to a command that is queued now.
    cl::Event *track(Timing what)
    {
        what.startNs = nowNs();
        const std::lock_guard lock(tracking);
        return &pending.emplace_back(std::move(what), cl::Event()).second;
    }

    Buffer counted(Buffer buffer);
    Result<> transfer(bool up, Image image, const QRect &part, const Buffer &buffer, const Timing &what);

    std::shared_ptr<const DeviceContext> context;
    cl::CommandQueue queue;
    ProgramCache programs;
    DeviceUse use;
    /// Idle buffers, oldest first. The queue runs in order, so one can be handed out while work on it is still queued.
    std::list<Buffer> pool;
    std::mutex tracking;
    std::list<std::pair<Timing, cl::Event>> pending;

    /// Pinned host memory that transfers pass through, and where it is mapped.
    cl::Buffer staging;
    uchar *staged = nullptr;
};

} // namespace pixkiln
