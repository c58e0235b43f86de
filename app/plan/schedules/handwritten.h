#pragma once

#include "plan/kernelcall.h"
#include "plan/operations.h"

namespace pixkiln {

/// Runs a plugin's own kernel. `inputs` are the kernel's, and then any picture that its output starts as. The kernel is
/// given buffers that hold exactly its region, in the form that it asks for.
NodeId addHandWritten(const Operations &operations, const KernelCall &call, QSize size,
                      const std::vector<NodeId> &inputs, const Footprint &footprint);

} // namespace pixkiln
