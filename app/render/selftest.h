#pragma once

#include "core/request/deviceinfo.h"
#include "core/request/request.h"

// A driver that computes a wrong picture says nothing about it. So the first time that a device is used with a version
// of its driver, it renders a few small plugins whose results we know. They are in the folder selftest.

namespace pixkiln {

/// Renders on the device under test, avoiding what the second argument lists. An error means that the render had no
/// result, as when it was canceled, or the device was too busy or too full. A fault of the device is the inner error.
using TrialRender = std::function<Result<Result<Rendering>>(const RenderRequest &, const SelfTestResult &)>;

/// Finds the fewest features that `device` must avoid to pass all checks. An error is one of `render`'s own.
Result<SelfTestResult> runSelfTest(const DeviceInfo &device, const TrialRender &render);

} // namespace pixkiln
