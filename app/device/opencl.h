#pragma once

// This header is private to app/device. Other code uses only device.h and programcache.h.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include "core/request/deviceinfo.h"
#include "platform/drivers.h"

namespace pixkiln {

struct FoundDevice {
    DeviceInfo info;
    cl::Device device; ///< Null for a platform that has no devices.
};

/// Every device of every platform, and then a rejected entry for each of `drivers` that offers no platform. One
/// platform's failure does not hide the others.
std::vector<FoundDevice> findDevices(const QList<InstalledDriver> &drivers);

struct DeviceContext {
    DeviceInfo info;
    cl::Device device;
    cl::Context context;
};

/// The image formats that a kernel can both read and write, such as "RGBA FLOAT".
QStringList imageFormatsOf(const DeviceContext &context);

struct Kernel {
    struct Entry {
        cl::Kernel kernel;
        size_t arguments = 0;
        int mostInGroup = 1;
    };
    std::vector<Entry> entries;
};

/// Such as "CL_OUT_OF_RESOURCES".
QString errorName(cl_int code);
Error toError(const cl::Error &error);

/// Runs `work`, which returns a Result, and turns OpenCL's exceptions into its error.
template <typename Work>
auto guarded(Work &&work) -> decltype(work())
{
    try {
        return work();
    } catch (const cl::Error &error) {
        return fail(toError(error));
    }
}

} // namespace pixkiln
