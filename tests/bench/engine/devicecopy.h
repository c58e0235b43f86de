#pragma once

#include "core/request/deviceinfo.h"

#include <functional>

namespace pixkiln::bench {

/// A function that copies `bytes` from one buffer of `device` to another, and returns the milliseconds of its event.
std::function<double()> deviceCopy(const DeviceInfo &device, size_t bytes);

/// The same for sending `bytes` of pinned host memory to the device and back.
std::function<double()> pinnedRoundTrip(const DeviceInfo &device, size_t bytes);

} // namespace pixkiln::bench
