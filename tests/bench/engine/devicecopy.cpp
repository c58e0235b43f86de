#include "devicecopy.h"

#include "device/opencl.h"

namespace pixkiln::bench {
namespace {

/// This process may list the devices in another order than the worker does.
cl::Device deviceLike(const DeviceInfo &device)
{
    for (const FoundDevice &found : findDevices({}))
        if (found.info.identity() == device.identity())
            return found.device;
    qFatal("the OpenCL loader does not list %s", qPrintable(device.name));
}

double millisecondsOf(const cl::Event &event)
{
    event.wait();
    return double(event.getProfilingInfo<CL_PROFILING_COMMAND_END>()
                  - event.getProfilingInfo<CL_PROFILING_COMMAND_START>())
           / 1e6;
}

} // namespace

std::function<double()> deviceCopy(const DeviceInfo &device, size_t bytes)
{
    const cl::Device found = deviceLike(device);
    const cl::Context context(found);
    cl::CommandQueue queue(context, found, CL_QUEUE_PROFILING_ENABLE);
    cl::Buffer from(context, CL_MEM_READ_WRITE, bytes), to(context, CL_MEM_READ_WRITE, bytes);
    queue.enqueueFillBuffer(from, cl_uint(0x12345678), 0, bytes);
    return [queue, from, to, bytes] {
        cl::Event event;
        queue.enqueueCopyBuffer(from, to, 0, 0, bytes, nullptr, &event);
        return millisecondsOf(event);
    };
}

std::function<double()> pinnedRoundTrip(const DeviceInfo &device, size_t bytes)
{
    const cl::Device found = deviceLike(device);
    const cl::Context context(found);
    cl::CommandQueue queue(context, found, CL_QUEUE_PROFILING_ENABLE);
    cl::Buffer pinned(context, CL_MEM_ALLOC_HOST_PTR, bytes), resident(context, CL_MEM_READ_WRITE, bytes);
    void *host = queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
    return [queue, pinned, resident, host, bytes] {
        cl::Event up, down;
        queue.enqueueWriteBuffer(resident, CL_FALSE, 0, bytes, host, nullptr, &up);
        queue.enqueueReadBuffer(resident, CL_FALSE, 0, bytes, host, nullptr, &down);
        return millisecondsOf(up) + millisecondsOf(down);
    };
}

} // namespace pixkiln::bench
