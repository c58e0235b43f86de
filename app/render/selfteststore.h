#pragma once

#include "core/request/deviceinfo.h"

#include <stop_token>

namespace pixkiln {

/// The results of self-tests. They are kept in the user's cache folder, where no worker can write, and hold for one
/// version of Pixkiln.
class SelfTestStore
{
public:
    SelfTestResults all() const;
    void forgetAll();

    /// Runs `test` and stores its result, unless the device has been tested by the time that no other thread or process
    /// is testing. Returns the result if this call made it.
    Result<std::optional<SelfTestResult>> testOnce(const DeviceInfo &device,
                                                   const std::function<Result<SelfTestResult>()> &test,
                                                   const std::stop_token &stop);

private:
    /// Our own results, in case the cache cannot be written.
    SelfTestResults m_made;
};

} // namespace pixkiln
